/* frontend/cxx/rules.y: the grammar of clef's subset of C++ (C++17 Annex A), as far as it differs from that of C.
 * tools/join_grammar.awk puts the head of frontend/parser.y before it, with its tokens and its `%expect 0`, and copies
 * in the rules that a `%borrow` names. So C++ has a parser of its own, and C pays nothing for it.
 *
 *     %borrow a b                  C's rules for a and b
 *     %borrow a without X y        those alternatives of a that have neither X nor y among their symbols
 *     %borrow a only X y           those that have X or y
 *     %borrow a calling cxx_f      C's rule, with cxx_f in place of sema_f in its actions
 *
 * A rule of the same name in this file adds its alternatives to the borrowed ones. One that looks like C's is written
 * out only if its action differs by more than the function's name.
 * Where C++ needs more than a token of lookahead, frontend/cxx/tokens.c scans ahead and sends a marker: a token that
 * stands for no text, and tells the parser what was found. */
%code requires {
#include "frontend/cxx/source.h"
#define yyparse cxx_parse
#define yylex cxx_next_token
}

%token IS_CAST    /* after NAME: a type that starts an expression, as in T(x) and T{x} */
%token IS_SPECIAL /* after NAME: a constructor, destructor or conversion that is being declared */
%token <const Type *> CAST_TYPE /* likewise for a keyword, as in int(x) */
%token INITIALIZER_OPEN         /* a `(` after a declarator that does not start parameters */
%token BODY                     /* comes before the `{` or `:` that follows a function's declarator */
%token FUNCTION_IS              /* the `=` there */
%token <int> FINALITY           /* `final` or `override`, where they are more than names */
%token <Name *> NAMESPACE_NAME
%token LINKAGE REFUSED COLON_COLON "::"
%token START_BODY START_INITIALIZER START_TYPE /* of tokens that were put aside */

%nterm <Name *> any_name asm_operand_name
%nterm <Path *> path type_path value_path cast_path special_path
%nterm <Expr *> postfix prefixed expr expression optional_expression string offsetof_member enumerator_value member_access
%nterm <Expr *> test selector condition optional_test assertion_message alignment argument braces brace_items
%nterm <ExprList> arguments argument_list placement new_lengths
%nterm <Spellings *> string_pieces
%nterm <const Type *> type_name parenthesized_type named_type cast_type enumeration_base new_element
%nterm <Specifiers *> specifiers modifiers optional_modifiers word_specifiers named_specifiers type_words
%nterm <AttributeSet *> class_attributes attribute attributes attribute_list attribute_list_head
%nterm <AttributeArguments *> attribute_arguments attribute_argument_list
%nterm <AttributeArgument> attribute_argument
%nterm <TagDefinition *> members all_members bases enumerators enumeration_head enumeration_start
%nterm <Declarator *> declarator direct special_declarator special_name first_declarator full_declarator declared declarators
%nterm <Declarator *> parameter parameter_declarator parameter_other parameter_direct parameter_named abstract abstract_direct
%nterm <Declarator *> member_declarator member_declarators new_pointers
%nterm <Derivation> pointer suffix array_suffix function_suffix
%nterm <Parameters *> parameters parameter_list function_tail
%nterm <Initialization> initialization direct_initialization new_initialization
%nterm <MemberInitializers *> member_initializers
%nterm <NewType> new_type
%nterm <FunctionBody> function_is
%nterm <Stmt *> statement substatement keyword_statement label switch_head loop_head do_head round
%nterm <IfChain> if_chain
%nterm <Asm *> asm_text asm_outputs asm_inputs asm_clobbers asm_output_list asm_input_list asm_clobber_list asm_sections
%nterm <bool> end enumeration_key
%nterm <int> measure base_protection namespace_head namespace_names

%%

start
    : externals
    | START_BODY body
    | START_INITIALIZER initialization          { cxx_source(source)->initialization = $initialization; }
    | START_TYPE type_name                      { cxx_source(source)->type = $type_name; }
    ;

externals
    : %empty
    | externals external                        { cxx_end_external(sema); }
    | externals error                           { RECOVER(RESUME_AT_ITEM); }
    ;

%borrow external only declaration ASM
external
    : function_head body
    | bodiless_function end
    | namespace_head[count] externals "}"       { while ($count-- > 0) sema_close_scope(sema); }
    | linkage_head externals "}"                { sema_close_scope(sema); }
    | linkage external                          { sema_close_scope(sema); }
    | ";"
    ;

/* Its value is the number of namespaces that it enters. */
namespace_head
    : NAMESPACE[is_inline] attributes "{"       { $$ = 1; cxx_enter_namespace(sema, @$, NULL, $is_inline); tokens_open_items(source); }
    | namespace_names[count] attributes "{"     { $$ = $count; tokens_open_items(source); }
    ;

namespace_names
    : NAMESPACE[is_inline] NAMESPACE_NAME[name] { $$ = 1; cxx_enter_namespace(sema, @name, $name, $is_inline); }
    | namespace_names[count] "::" NAMESPACE_NAME[name] { $$ = $count + 1; cxx_enter_namespace(sema, @name, $name, false); }
    ;

linkage: LINKAGE string                         { cxx_enter_linkage(sema, $string, false); } ;
linkage_head: LINKAGE string "{"                { cxx_enter_linkage(sema, $string, true); tokens_open_items(source); } ;

function_head: first_declarator[function] BODY  { cxx_declare(sema, $function, BODY_WRITTEN); cxx_begin_function(sema, $function, cxx_region(sema)); } ;

bodiless_function: first_declarator[function] FUNCTION_IS function_is { cxx_declare(sema, $function, $function_is); } ;

function_is
    : NUMBER                                    { $$ = cxx_pure_specifier(sema, $NUMBER); }
    | DEFAULT                                   { $$ = BODY_DEFAULT; }
    | DELETE                                    { $$ = BODY_DELETE; }
    ;

body: body_open items "}"[close]                { cxx_end_function(sema, @close); } ;

body_open
    : "{"                                       { cxx_start_body(sema, NULL); tokens_open_items(source); }
    | ":" member_initializers[list] "{"         { cxx_start_body(sema, $list); tokens_open_items(source); }
    ;

member_initializers
    : path direct_initialization[value]         { $$ = cxx_add_member_initializer(sema, NULL, (MemberInitializer){$path, $value, false}); }
    | member_initializers[list] "," path direct_initialization[value]
        { $$ = cxx_add_member_initializer(sema, $list, (MemberInitializer){$path, $value, false}); }
    ;

%borrow end optional_comma

/* Names. The token source reads all of `a::b::operator+` between the two tokens, and looks it up. */

type_path: NAME IS_TYPE                         { $$ = source->path; } ;
value_path: NAME IS_VALUE                       { $$ = source->path; } ;
cast_path: NAME IS_CAST                         { $$ = source->path; } ;
special_path: NAME IS_SPECIAL                   { $$ = source->path; } ;
path: type_path | value_path | cast_path ;
any_name: path                                  { $$ = $path->name; } ;
expect_type: %empty                             { cxx_source(source)->expectation = EXPECT_TYPE; } ;

/* Expressions (C++17 [expr]) */

%borrow postfix only NUMBER CHARACTER TRUTH string FUNCTION_NAME VA_ARG OFFSETOF calling cxx_character
%borrow postfix only expression arguments "++" "--" calling cxx_subscript cxx_call cxx_step
postfix
    : value_path                                { $$ = cxx_name(sema, $value_path); WRITTEN($$, @$); }
    | NULL_POINTER                              { $$ = cxx_null(sema, @$, $NULL_POINTER); WRITTEN($$, @$); }
    | THIS                                      { $$ = cxx_this(sema, @$); WRITTEN($$, @$); }
    | postfix[base] "["[open] braces "]"[close] { $$ = cxx_subscript(sema, @open, $base, $braces, @close); WRITTEN($$, @$); }
    | member_access[object] path                { $$ = cxx_member(sema, $object, $path); WRITTEN($$, @$); }
    | cast_type[type] direct_initialization[value] { $$ = cxx_make_value(sema, @$, $type, $value); WRITTEN($$, @$); }
    | parenthesized_type[type] braces           { $$ = cxx_make_value(sema, @$, $type, cxx_initialization(sema, STYLE_BRACES, $braces)); WRITTEN($$, @$); }
    | NAMED_CAST[kind] "<" expect_type type_name ">" "(" expression ")"[close] { $$ = cxx_cast(sema, @$, (CastKind)$kind, $type_name, $expression, @close); WRITTEN($$, @$); }
    | "["                                       { $$ = cxx_refuse(sema, @$, "lambdas"); cxx_skip_lambda(source); }
    | "(" "{"                                   { $$ = cxx_refuse(sema, @$, "statement expressions"); YYERROR; }
    | REFUSED                                   { $$ = expr_error(sema, @$); }
    ;

member_access
    : postfix[object] "."                       { $$ = cxx_before_member(source, $object); }
    | postfix[pointer] "->"[op]                 { $$ = cxx_before_member(source, cxx_arrow(sema, @op, $pointer)); }
    ;

cast_type: CAST_TYPE | cast_path { $$ = cxx_named_type(sema, $cast_path); } ;

measure: MEASURE                                { $$ = $MEASURE; cxx_begin_unevaluated(sema); } ;

%borrow prefixed without PART "&&" extension MEASURE calling cxx_step cxx_address cxx_dereference cxx_unary
prefixed
    : measure postfix[operand]                  { $$ = cxx_measure(sema, @$, (Measure)$measure, $operand); WRITTEN($$, @$); }
    | measure prefixed[operand]                 { $$ = cxx_measure(sema, @$, (Measure)$measure, $operand); WRITTEN($$, @$); }
    | measure parenthesized_type[type]          { $$ = cxx_measure_type(sema, @$, (Measure)$measure, $type); WRITTEN($$, @$); }
    | NEW[is_global] new_type new_initialization[value]           { $$ = cxx_new(sema, @$, $is_global, (ExprList){0}, $new_type, $value); WRITTEN($$, @$); }
    | NEW[is_global] placement new_type new_initialization[value] { $$ = cxx_new(sema, @$, $is_global, $placement, $new_type, $value); WRITTEN($$, @$); }
    | DELETE[is_global] expr[operand] %prec PREFIX       { $$ = cxx_delete(sema, @$, $is_global, false, $operand); WRITTEN($$, @$); }
    | DELETE_ARRAY[is_global] expr[operand] %prec PREFIX { $$ = cxx_delete(sema, @$, $is_global, true, $operand); WRITTEN($$, @$); }
    ;

%borrow expr without parenthesized_type "?" calling cxx_binary cxx_assign cxx_compound_assign
expr
    : parenthesized_type[type] expr[operand] %prec PREFIX { $$ = cxx_cast(sema, @$, CAST_ANY, $type, $operand, $operand->range.last); WRITTEN($$, @$); }
    | expr[test] "?"[op] expression[yes] ":" expr[no] %prec "=" { $$ = cxx_conditional(sema, @op, $test, $yes, $no); WRITTEN($$, @$); }
    | expr[target] "="[op] braces               { $$ = cxx_assign(sema, @op, $target, $braces); WRITTEN($$, @$); }
    | expr[target] UPDATE[op] braces            { $$ = cxx_compound_assign(sema, @op, $op, $target, $braces); WRITTEN($$, @$); }
    ;

%borrow expression calling cxx_comma

%borrow optional_expression parenthesized_type arguments string_pieces offsetof_member

argument: expr | braces ;

argument_list
    : argument                                  { $$ = sema_add_argument(sema, (ExprList){0}, $argument); }
    | argument_list[list] "," argument          { $$ = sema_add_argument(sema, $list, $argument); }
    ;

%borrow string calling cxx_string

placement: "(" argument_list ")"                { $$ = $argument_list; cxx_source(source)->expectation = EXPECT_TYPE; } ;

new_type
    : new_element[element] new_lengths[lengths] { $$ = cxx_new_array(sema, $element, $lengths); }
    | parenthesized_type[type]                  { $$ = (NewType){$type, NULL}; }
    ;

/* In `new int * x`, the star belongs to the type. */
new_element
    : specifiers %prec SHORTEST                 { $$ = sema_type_name(sema, $specifiers, NULL); }
    | specifiers new_pointers                   { $$ = sema_type_name(sema, $specifiers, $new_pointers); }
    ;

new_pointers
    : pointer %prec SHORTEST                    { $$ = sema_derive(sema, NULL, $pointer); }
    | pointer new_pointers[inner]               { $$ = sema_derive(sema, $inner, $pointer); }
    ;

new_lengths
    : %empty                                    { $$ = (ExprList){0}; }
    | new_lengths[list] "[" expression "]"      { $$ = sema_add_argument(sema, $list, $expression); }
    ;

new_initialization: %empty { $$ = (Initialization){0}; } | direct_initialization ;

/* Initialisers (C++17 [dcl.init]) */

initialization
    : "=" argument                              { $$ = cxx_initialization(sema, STYLE_EQUAL, $argument); }
    | INITIALIZER_OPEN argument_list[list] ")"[close] { $$ = (Initialization){STYLE_PARENTHESES, @$, $list, @close}; }
    | braces                                    { $$ = cxx_initialization(sema, STYLE_BRACES, $braces); }
    ;

direct_initialization
    : "(" arguments ")"[close]                  { $$ = (Initialization){STYLE_PARENTHESES, @$, $arguments, @close}; }
    | braces                                    { $$ = cxx_initialization(sema, STYLE_BRACES, $braces); }
    ;

braces
    : "{" "}"[close]                            { $$ = cxx_close_braces(sema, NULL, @$, @close); }
    | "{" brace_items[list] optional_comma "}"[close] { $$ = cxx_close_braces(sema, $list, @$, @close); }
    ;

brace_items
    : argument                                  { $$ = cxx_add_to_braces(sema, NULL, NULL, $argument); }
    | "." any_name[name] "=" argument           { $$ = cxx_add_to_braces(sema, NULL, $name, $argument); }
    | brace_items[list] "," argument            { $$ = cxx_add_to_braces(sema, $list, NULL, $argument); }
    | brace_items[list] "," "." any_name[name] "=" argument { $$ = cxx_add_to_braces(sema, $list, $name, $argument); }
    ;

/* Declarations (C++17 [dcl.dcl]) */

declaration
    : declarators end
    | plain_declaration
    | USING NAMESPACE path end                  { cxx_use_namespace(sema, $path); }
    | NAMESPACE path[alias] "=" path[target] end { cxx_alias_namespace(sema, $alias, $target); }
    ;

/* Those that a class may hold too. */
plain_declaration
    : specifiers end                            { if ($end) cxx_declare_nothing(sema, $specifiers); }
    | static_assertion
    | USING used_names end
    | USING path "=" expect_type type_name end  { cxx_declare_alias(sema, $path, $type_name); }
    | enumeration_key[is_scoped] path enumeration_base[base] ";"
        { cxx_declare_enumeration(sema, @$, $path, $is_scoped, $base); }
    ;

used_names: used_name | used_names "," used_name ;
used_name: path { cxx_use_name(sema, $path); } | special_path { cxx_use_name(sema, $special_path); } ;

declarators
    : declared                                  { cxx_end_declarator(sema, $$ = $declared, (Initialization){0}); }
    | declared initialization                   { cxx_end_declarator(sema, $$ = $declared, $initialization); }
    ;

declared
    : first_declarator[first]                   { $$ = cxx_declare(sema, $first, BODY_NONE); }
    | declarators[list] "," full_declarator[next] { $$ = cxx_declare(sema, sema_specify(sema, $list->specifiers, $next), BODY_NONE); }
    ;

%borrow first_declarator only specifiers
first_declarator
    : special_declarator[next]                  { $$ = cxx_specify_special(sema, NULL, $next); }
    | modifiers special_declarator[next]        { $$ = cxx_specify_special(sema, $modifiers, $next); }
    ;

%borrow full_declarator static_assertion assertion_message alignment
%borrow specifiers modifiers optional_modifiers word_specifiers named_specifiers
%borrow attributes attribute attribute_list attribute_list_head attribute_arguments attribute_argument_list attribute_argument

decltype: DECLTYPE "("                          { cxx_begin_unevaluated(sema); } ;

%borrow named_type only TYPEOF
named_type
    : type_path                                 { $$ = cxx_named_type(sema, $type_path); }
    | KEYWORD_TYPE                              { $$ = cxx_keyword_type(sema, (KeywordType)$KEYWORD_TYPE); }
    | decltype expression ")"                   { $$ = cxx_decltype(sema, $expression); }
    | RECORD class_attributes[attributes] path %prec SHORTEST     { $$ = cxx_tag_reference(sema, $RECORD, $path, yychar == P_SEMICOLON && !cxx_source(source)->was_friend); }
    | enumeration_key[is_scoped] path %prec SHORTEST
        { $$ = $is_scoped ? cxx_declare_enumeration(sema, @$, $path, true, NULL) : cxx_tag_reference(sema, TAG_ENUM, $path, false); }
    | all_members[tag] attributes %prec SHORTEST { $$ = cxx_end_class(sema, $tag, $attributes); cxx_read_deferred(source); }
    | enumeration_head[tag] "}" attributes %prec SHORTEST           { $$ = cxx_end_enumeration(sema, $tag, $attributes); }
    | enumerators[tag] optional_comma "}" attributes %prec SHORTEST { $$ = cxx_end_enumeration(sema, $tag, $attributes); }
    ;

enumeration_key
    : ENUM attributes                           { $$ = false; cxx_source(source)->enum_attributes = $attributes; }
    | ENUM RECORD attributes                    { $$ = true; cxx_source(source)->enum_attributes = $attributes; }
    ;

enumeration_base
    : ":" expect_type type_words[words]         { $$ = sema_specified_type(sema, $words); }
    | ":" expect_type type_path                 { $$ = cxx_named_type(sema, $type_path); }
    ;

/* Not word_specifiers, since no qualifier or attribute may stand here. */
type_words
    : TYPE_WORD                                 { $$ = sema_add_word(sema, NULL, @$, $TYPE_WORD); }
    | type_words[list] TYPE_WORD                { $$ = sema_add_word(sema, $list, @TYPE_WORD, $TYPE_WORD); }
    ;

enumeration_head
    : enumeration_start[started]                { $$ = $started; $$->attributes = cxx_source(source)->enum_attributes; }
    ;

enumeration_start
    : enumeration_key[is_scoped] "{"                        { $$ = cxx_begin_enumeration(sema, @$, NULL, $is_scoped, NULL); }
    | enumeration_key[is_scoped] enumeration_base[base] "{" { $$ = cxx_begin_enumeration(sema, @$, NULL, $is_scoped, $base); }
    | enumeration_key[is_scoped] path "{"                   { $$ = cxx_begin_enumeration(sema, @$, $path, $is_scoped, NULL); }
    | enumeration_key[is_scoped] path enumeration_base[base] "{" { $$ = cxx_begin_enumeration(sema, @$, $path, $is_scoped, $base); }
    ;

enumerators
    : enumeration_head[tag] any_name[name] attributes enumerator_value[value] { cxx_add_enumerator(sema, $$ = $tag, @name, $name, $value); }
    | enumerators[tag] "," any_name[name] attributes enumerator_value[value]  { cxx_add_enumerator(sema, $$ = $tag, @name, $name, $value); }
    ;

%borrow enumerator_value

/* Classes (C++17 [class]). A member's body, initialiser and default arguments are put aside until the class ends. */

%borrow all_members without member_declarators

%borrow members only error
members
    : RECORD class_attributes[attributes] "{"                     { $$ = cxx_begin_class(sema, @$, $RECORD, NULL, $attributes, false); tokens_open_items(source); }
    | RECORD class_attributes[attributes] path "{"                { $$ = cxx_begin_class(sema, @path, $RECORD, $path, $attributes, false); tokens_open_items(source); }
    | RECORD class_attributes[attributes] path FINALITY "{"       { $$ = cxx_begin_class(sema, @path, $RECORD, $path, $attributes, true); tokens_open_items(source); }
    | bases[tag] base "{"                       { $$ = $tag; tokens_open_items(source); }
    | members member_declarators end
    | members[tag] first_declarator[function] BODY { $$ = $tag; cxx_defer_body(source, cxx_declare(sema, $function, BODY_WRITTEN)); }
    | members bodiless_function end
    | members[tag] ACCESS ":"                   { $$ = $tag; $tag->tag->region->next_protection = (Protection)$ACCESS; }
    | members plain_declaration
    | members ";"
    ;

class_attributes
    : attributes
    | class_attributes[list] alignment attributes { $$ = sema_join_attributes(sema, cxx_add_alignment(sema, $list, $alignment), $attributes); }
    ;

bases
    : RECORD class_attributes[attributes] ":"                     { $$ = cxx_begin_class(sema, @$, $RECORD, NULL, $attributes, false); }
    | RECORD class_attributes[attributes] path ":"                { $$ = cxx_begin_class(sema, @path, $RECORD, $path, $attributes, false); }
    | RECORD class_attributes[attributes] path FINALITY ":"       { $$ = cxx_begin_class(sema, @path, $RECORD, $path, $attributes, true); }
    | bases base ","
    ;

base: base_protection path                      { cxx_add_base(sema, $path, $base_protection); } ;

base_protection
    : %empty                                    { $$ = -1; }
    | base_protection ACCESS                    { $$ = $ACCESS; }
    | base_protection[earlier] MODIFIER         { $$ = $earlier; cxx_refuse(sema, @MODIFIER, "virtual inheritance and virtual bases"); }
    ;

member_declarators
    : member_declarator[next]                   { cxx_end_declarator(sema, $$ = cxx_declare(sema, $next, BODY_NONE), (Initialization){0}); }
    | member_declarator[next] "="               { cxx_defer_initializer(source, $$ = cxx_declare(sema, $next, BODY_NONE)); }
    | member_declarator[next] "{"               { cxx_defer_initializer(source, $$ = cxx_declare(sema, $next, BODY_NONE)); }
    | member_declarator[next] ":" expr          { $$ = cxx_declare_field(sema, $next, $expr); }
    | specifiers ":" expr                       { $$ = cxx_declare_field(sema, sema_specify(sema, $specifiers, NULL), $expr); }
    | member_declarators[list] "," ":" expr     { $$ = cxx_declare_field(sema, sema_specify(sema, $list->specifiers, NULL), $expr); }
    ;

member_declarator
    : first_declarator
    | member_declarators[list] "," full_declarator[next] { $$ = sema_specify(sema, $list->specifiers, $next); }
    ;

/* Declarators (C++17 [dcl.decl]) */

declarator
    : direct
    | pointer declarator[inner]                 { $$ = sema_derive(sema, $inner, $pointer); }
    ;

direct
    : path                                      { $$ = cxx_after_declarator(source, cxx_declarator(sema, $path, true)); }
    | "(" declarator ")"                        { $$ = cxx_after_declarator(source, $declarator); }
    | direct[inner] suffix                      { $$ = sema_derive(sema, $inner, $suffix); }
    ;

special_name: special_path                      { $$ = cxx_after_declarator(source, cxx_declarator(sema, $special_path, true)); } ;

special_declarator
    : special_name[inner] function_suffix[suffix] { $$ = sema_derive(sema, $inner, $suffix); }
    | special_declarator[inner] attribute       { $$ = sema_add_declarator_attributes(sema, $inner, $attribute); }
    ;

%borrow pointer only "*"
pointer
    : "&" optional_modifiers[list]              { $$ = (Derivation){.kind = DERIVE_REFERENCE, .loc = @$, .qualifiers = $list}; }
    | "&&"                                      { $$ = (Derivation){.kind = DERIVE_RVALUE_REFERENCE, .loc = @$}; }
    ;

%borrow suffix without parameter_names
%borrow array_suffix without "*"

function_suffix
    : function_tail[list] %prec SHORTEST        { $$ = (Derivation){.kind = DERIVE_FUNCTION, .loc = @$, .parameters = $list}; }
    ;

function_tail
    : open parameters ")"                       { $$ = $parameters; }
    | function_tail[list] MODIFIER[word]        { $$ = cxx_add_trait(sema, $list, @word, (Word)$word); }
    | function_tail[list] FINALITY[word]        { $$ = cxx_add_trait(sema, $list, @word, (Word)$word); }
    | function_tail[list] NOEXCEPT              { $$ = cxx_add_noexcept(sema, $list, NULL); }
    | function_tail[list] NOEXCEPT_IF "(" expr ")" { $$ = cxx_add_noexcept(sema, $list, $expr); }
    | function_tail[list] "->"                  { $$ = cxx_read_trailing_result(source, $list); }
    ;

%borrow open abstract
%borrow type_name without modifiers

%borrow parameters
parameters
    : "..."                                     { $$ = sema_close_prototype(sema, NULL, true); }
    ;

%borrow parameter_list
parameter_list
    : parameter "="                             { $$ = cxx_defer_default(source, sema_add_parameter(sema, NULL, $parameter)); }
    | parameter_list[list] "," parameter "="    { $$ = cxx_defer_default(source, sema_add_parameter(sema, $list, $parameter)); }
    ;

%borrow parameter without modifiers

/* In a parameter, a type's name after a `(` is a type, never the declared name ([dcl.ambig.res]p3). */
parameter_declarator: parameter_named | parameter_other ;

parameter_named
    : type_path                                 { $$ = cxx_declarator(sema, $type_path, false); }
    | parameter_named[inner] suffix             { $$ = sema_derive(sema, $inner, $suffix); }
    ;

%borrow parameter_other

%borrow parameter_direct without NAME modifiers
parameter_direct
    : value_path                                { $$ = cxx_declarator(sema, $value_path, false); }
    ;

%borrow abstract_direct

/* Statements (C++17 [stmt.stmt]) */

%borrow block_open local_labels control
%borrow label without LABEL_ATTRIBUTE

/* C counts a block's items, to object to a declaration after a statement or a label. C++ allows both. */
items
    : %empty
    | items statement                           { sema_append(sema, $statement); }
    | items label                               { sema_append(sema, $label); }
    | items declaration
    | items local_labels end
    | items error                               { RECOVER(RESUME_AT_ITEM); }
    ;

/* It is a scope of its own, even if it is only a declaration. */
substatement: scope labeled                     { $$ = cxx_close_substatement(sema, @labeled); } ;

scope: %empty                                   { sema_open_scope(sema); } ;

labeled
    : statement                                 { sema_append(sema, $statement); }
    | declaration
    | label { sema_append(sema, $label); } labeled
    ;

%borrow statement calling cxx_expression_statement

%borrow keyword_statement without block_open do_head "*" calling cxx_close_if cxx_close_switch cxx_close_loop cxx_return
keyword_statement
    : block_open items "}"                      { $$ = sema_close_compound(sema, @$); }
    | do_head substatement[body] WHILE "(" expression ")" end { $$ = sema_close_do(sema, $do_head, $body, cxx_test(sema, $expression)); }
    | RETURN braces end                         { $$ = cxx_return(sema, @$, $braces); }
    ;

test: expression | declarators { $$ = cxx_declared_value(sema, $declarators); } ;

selector
    : "(" test ")"                              { $$ = $test; }
    | "(" first_clause ";" test ")"             { $$ = $test; }
    | "(" error                                 { $$ = expr_error(sema, @$); RECOVER(RESUME_AFTER_CONDITION); }
    ;

condition: selector                             { $$ = cxx_test(sema, $selector); } ;

optional_test: %empty { $$ = NULL; } | test { $$ = cxx_test(sema, $test); } ;

%borrow if_chain do_head

switch_head: SWITCH control selector            { $$ = cxx_begin_switch(sema, @$, $selector); } ;

/* What a loop's condition declares is made anew each time round, so the loop begins before its condition. */
round: %empty                                   { $$ = cxx_begin_loop(sema, @$); } ;

loop_head
    : WHILE control round condition             { $$ = cxx_set_loop(sema, $round, @$, $condition, NULL); }
    | FOR control "(" first_clause ";" round optional_test[test] ";" optional_expression[step] ")"
        { $$ = cxx_set_loop(sema, $round, @$, $test, $step); }
    | FOR control "(" first_declarator[element] ":" expression[range] ")" { $$ = cxx_begin_range_loop(sema, @$, $element, $range); }
    | FOR control "(" first_declarator[element] ":" braces ")"            { $$ = cxx_begin_range_loop(sema, @$, $element, $braces); }
    ;

%borrow first_clause without declarators calling cxx_expression_statement
first_clause: declarators ;

%borrow asm_text asm_sections asm_outputs asm_inputs asm_clobbers asm_output_list asm_input_list asm_clobber_list asm_operand_name
