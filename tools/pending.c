/* tools/pending.c: lets clef link while the phases that it calls are missing. A real definition takes precedence. */
#include <stdlib.h>

#define PENDING(name)                                                                                                  \
    int name(void);                                                                                                    \
    __attribute__((weak)) int name(void)                                                                               \
    {                                                                                                                  \
        abort();                                                                                                       \
    }

PENDING(ir_write_module)
