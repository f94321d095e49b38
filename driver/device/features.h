/* driver/device/features.h: -fdevice-features, which takes from a language what clef's own device lacks. */
#ifndef CLEF_DRIVER_DEVICE_FEATURES_H
#define CLEF_DRIVER_DEVICE_FEATURES_H

#include "support/config/language.h"

void device_restrict_language(Language *language);
/* Whether these items of -cl-ext start with those of DEVICE_FLAGS: "-all", and then each of the device's features. */
bool device_list_starts(const char *const *items, size_t count);

#endif
