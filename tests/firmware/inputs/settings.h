/* -imacros keeps the macro, and drops the text. */
#define WORD_COUNT 100
this is no C;
