/* support/config/added_features.c: features that are declared at run time. None depends on another. */
#include "support/config/added_features.h"

#include "support/text.h"

typedef struct AddedFeatures {
    unsigned count;
    const char *macros[MOST_ADDED_FEATURES];
    ClVersion versions[MOST_ADDED_FEATURES];
} AddedFeatures;

Feature language_feature_end(const Language *language)
{
    return FEATURE_COUNT + (language->added_features ? language->added_features->count : 0);
}

const char *language_feature_macro(const Language *language, Feature feature)
{
    return feature < FEATURE_COUNT ? feature_macro(feature) : language->added_features->macros[feature - FEATURE_COUNT];
}

ClVersion language_feature_version(const Language *language, Feature feature)
{
    return feature < FEATURE_COUNT ? feature_first_version(feature)
                                   : language->added_features->versions[feature - FEATURE_COUNT];
}

Feature language_find_feature(const Language *language, const char *macro)
{
    for (Feature feature = FEATURE_COUNT; feature < language_feature_end(language); feature++)
        if (text_is(language_feature_macro(language, feature), macro))
            return feature;
    return feature_from_macro(macro);
}

bool language_switch_any_feature(Language *language, const char *macro, bool on)
{
    bool is_known = language_switch_feature(language, macro, on);
    for (Feature feature = FEATURE_COUNT; feature < language_feature_end(language); feature++) {
        if (!text_is(macro, "all") && !text_is(macro, language_feature_macro(language, feature)))
            continue;
        language->has_feature[feature] = on && language->opencl >= language_feature_version(language, feature);
        is_known = true;
    }
    return is_known;
}

bool language_add_feature(Language *language, Arena *arena, const char *macro, ClVersion since)
{
    Feature feature = language_find_feature(language, macro);
    if (feature == NO_FEATURE) {
        if (!language->added_features)
            language->added_features = ARENA_NEW(arena, AddedFeatures);
        AddedFeatures *added = language->added_features;
        if (added->count == MOST_ADDED_FEATURES)
            return false;
        added->macros[added->count] = macro;
        added->versions[added->count++] = since;
    } else {
        language->is_absent_from_device[feature] = false; /* the file can give it bodies */
    }
    return language_switch_any_feature(language, macro, true);
}
