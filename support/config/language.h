/* support/config/language.h: which language a source is in, and which of its optional parts are on. */
#ifndef CLEF_SUPPORT_CONFIG_LANGUAGE_H
#define CLEF_SUPPORT_CONFIG_LANGUAGE_H

#include "support/compiler.h"

/* The values are those of __OPENCL_C_VERSION__. */
typedef enum ClVersion {
    NOT_OPENCL,
    CL_1_0 = 100,
    CL_1_1 = 110,
    CL_1_2 = 120,
    CL_2_0 = 200,
    CL_3_0 = 300,
    CL_3_1 = 310
} ClVersion;

typedef enum CVersion { C_89 = 1989, C_99 = 1999, C_11 = 2011, C_17 = 2017 } CVersion;

typedef enum Feature {
    NO_FEATURE,
#define EXTENSION(name, since) FEATURE_##name,
#define OPTIONAL_FEATURE(name, since) FEATURE_##name,
#include "support/config/features.def"
#undef EXTENSION
#undef OPTIONAL_FEATURE
    FEATURE_COUNT
} Feature;

/* A file of rows can add features. They are numbered from FEATURE_COUNT, and a row keeps each in a byte. */
enum { MOST_ADDED_FEATURES = 64, FEATURE_LIMIT = FEATURE_COUNT + MOST_ADDED_FEATURES };
_Static_assert(FEATURE_LIMIT <= UINT8_MAX + 1, "a feature fits a byte");

typedef struct Language {
    ClVersion opencl;
    CVersion c; /* OpenCL C builds on C99 */
    bool is_gnu, is_cplusplus;
    bool has_feature[FEATURE_LIMIT];
    bool is_absent_from_device[FEATURE_LIMIT]; /* with -fdevice-features; messages then suggest no flag */
    bool is_enabled_by_pragma[FEATURE_LIMIT];  /* changes as the preprocessor reads `#pragma OPENCL EXTENSION` */
    struct AddedFeatures *added_features;      /* NULL if there are none; see added_features.h */
} Language;

/* OpenCL C of that version, with every feature that it can have. */
Language language_opencl(ClVersion version);
/* Applies one item of -cl-ext=, given without its sign. False if the name is unknown. */
bool language_switch_feature(Language *language, const char *macro, bool on);

/* NO_FEATURE if no feature has this macro. */
Feature feature_from_macro(const char *macro);
const char *feature_macro(Feature feature);
ClVersion feature_first_version(Feature feature);

#endif
