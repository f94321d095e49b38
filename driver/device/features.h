/* driver/device/features.h: -fdevice-features, which takes from a language what clef's own device lacks. */
#ifndef CLEF_DRIVER_DEVICE_FEATURES_H
#define CLEF_DRIVER_DEVICE_FEATURES_H

#include "support/config/language.h"

void device_restrict_language(Language *language);

#endif
