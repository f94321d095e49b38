// tests/ir/spirv/arrays-of-pointers.cl: a field may be an array of pointers to a struct that has not been met before.
// RUN: %S/run.sh %clef -w -cl-std=CL2.0 %s
#include "../../codegen/check.h"

typedef struct { int value; } Leaf;
typedef struct { Leaf *first; Leaf *all[2]; } Branch;

int through_array(Branch *branch) { return branch->first->value + branch->all[1]->value; }

// The pointee holds the struct that points at it.
typedef struct Owner Owner;
typedef struct { Owner *owner; int value; } Part;
struct Owner { Part part; };
typedef struct { Owner *owners[2][2]; } Register;

int through_owner(Register *list) { return list->owners[1][0]->part.owner->part.value; }

int test(void)
{
    Leaf two = {2}, five = {5};
    Branch branch = {&two, {&two, &five}};
    CHECK(through_array(&branch) == 7);

    Owner owner = {{&owner, 9}};
    Register list = {{{0, 0}, {&owner, 0}}};
    CHECK(through_owner(&list) == 9);
    return 0;
}
