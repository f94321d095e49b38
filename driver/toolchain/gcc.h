/* driver/toolchain/gcc.h: the target's GCC, which clef runs to assemble and to link. It never compiles C. */
#ifndef CLEF_DRIVER_TOOLCHAIN_GCC_H
#define CLEF_DRIVER_TOOLCHAIN_GCC_H

#include "driver/job.h"

/* These need the job's target to be settled, and leave out the -o. */

/* The program, with the flags that choose its libraries. */
Strings toolchain_command(Job *job);
/* For a .s or .S file. The latter's headers go into `dependency_file`, as a rule for `object`. */
Strings toolchain_assemble_command(Job *job, const Input *input, const char *dependency_file, const char *object);
/* Writes only a rule for make, with every header of a .S file. */
Strings toolchain_list_headers_command(Job *job, const Input *input, const char *rule_file);
/* For the text that llc has written, which has its debug information in it already. */
Strings toolchain_finish_command(Job *job, const char *assembly);
/* `operands` are the files and the linker's flags, in order. */
Strings toolchain_link_command(Job *job, Strings operands);

#endif
