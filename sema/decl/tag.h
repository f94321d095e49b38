/* sema/decl/tag.h: structs, unions and enumerations (C17 6.7.2.1 to 6.7.2.3). */
#ifndef CLEF_SEMA_DECL_TAG_H
#define CLEF_SEMA_DECL_TAG_H

#include "sema/sema.h"
#include "sema/syntax.h"

/* What attributes and pragmas say about a record's layout. */
typedef struct Packing {
    bool is_packed;
    uint32_t least_align; /* of the whole */
    uint32_t most_align;  /* of any member; 0 for no limit */
} Packing;

/* A tag between its braces. */
typedef struct TagDefinition {
    Tag *tag;
    AttributeSet *attributes;
    uint32_t pack_align;
} TagDefinition;

/* sema/decl/tag.c. `stands_alone` is true in `struct s;`, which hides any outer tag of that name. */
const Type *sema_tag_reference(Sema *sema, Loc loc, TagKind kind, Name *name, bool stands_alone);
TagDefinition *sema_begin_tag(Sema *sema, Loc loc, TagKind kind, Name *name, AttributeSet *attributes);
/* `width` is NULL unless it is a bit-field. */
void sema_add_member(Sema *sema, TagDefinition *definition, Declarator *declarator, Expr *width);
/* A member declaration with no declarator. */
void sema_add_anonymous_member(Sema *sema, TagDefinition *definition, Specifiers *specifiers);
const Type *sema_end_record(Sema *sema, TagDefinition *definition, AttributeSet *attributes);

/* sema/type/layout.c: places the members, indexes their names, and completes the type. */
void sema_complete_record(Sema *sema, Tag *tag, const Packing *packing);
/* The size of the largest object on the target. */
uint64_t sema_largest_size(const Sema *sema);

/* sema/decl/enumeration.c. `value` may be NULL. */
void sema_add_enumerator(Sema *sema, TagDefinition *definition, Loc loc, Name *name, Expr *value);
const Type *sema_end_enumeration(Sema *sema, TagDefinition *definition, AttributeSet *attributes);
/* What would follow those that the tag has so far. */
Symbol *sema_next_enumerator(Sema *sema, const Tag *tag, Loc loc, Name *name, Expr *value);
Symbol *sema_new_enumerator(Sema *sema, Name *name, Loc loc, const Type *type, Int128 value);

#endif
