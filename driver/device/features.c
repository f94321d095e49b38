/* driver/device/features.c: a feature that runtime/device.h does not list has no macro, and its builtins are errors. */
#include "driver/device/features.h"

#include "runtime/device.h"
#include "support/text.h"

#define MACRO_TEXT(name) #name,

static const char offered[][64] = {DEVICE_EXTENSIONS(MACRO_TEXT) DEVICE_FEATURES(MACRO_TEXT)};

bool device_list_starts(const char *const *items, size_t count)
{
    bool is_list = count > COUNT_OF(offered) && text_is(items[0], "-all");
    for (size_t i = 0; is_list && i < COUNT_OF(offered); i++)
        is_list = text_is(items[i + 1] + (*items[i + 1] == '+'), offered[i]);
    return is_list;
}

void device_restrict_language(Language *language)
{
    for (Feature feature = 1; feature < FEATURE_COUNT; feature++) {
        const char *macro = feature_macro(feature);
        bool is_present = text_starts_with(macro, "__cl_clang_"); /* these lift rules, and need nothing of a device */
        for (size_t i = 0; i < COUNT_OF(offered); i++)
            is_present |= text_is(macro, offered[i]);
        language->is_absent_from_device[feature] = !is_present;
        if (!is_present)
            language_switch_feature(language, macro, false);
    }
}
