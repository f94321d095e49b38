/* driver/messages/expectations.h: -verify, which checks a compilation's messages against comments in its source. */
#ifndef CLEF_DRIVER_MESSAGES_EXPECTATIONS_H
#define CLEF_DRIVER_MESSAGES_EXPECTATIONS_H

#include "driver/job.h"

/* Replaces the job's messages with an error for each one that was expected and not given, or given and not expected. */
void expectations_check(Job *job);

#endif
