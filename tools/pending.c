/* tools/pending.c: lets clef link while the phases that it calls are missing. A real definition takes precedence. */
#include <stdlib.h>

#define PENDING(name)                                                                                                  \
    int name(void);                                                                                                    \
    __attribute__((weak)) int name(void)                                                                               \
    {                                                                                                                  \
        abort();                                                                                                       \
    }

PENDING(pp_new)
PENDING(pp_next)
PENDING(pp_write)
PENDING(pp_files_read)
PENDING(pp_token_length_at)
PENDING(token_length)
PENDING(token_spelling)
PENDING(ir_write_module)
