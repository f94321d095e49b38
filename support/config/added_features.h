/* support/config/added_features.h: the features of a language, with those that a file of rows has added. */
#ifndef CLEF_SUPPORT_CONFIG_ADDED_FEATURES_H
#define CLEF_SUPPORT_CONFIG_ADDED_FEATURES_H

#include "support/arena.h"
#include "support/config/language.h"

/* Declares a feature and turns it on, if the version can have it. One that exists already keeps its first version.
 * False if there are too many. */
bool language_add_feature(Language *language, Arena *arena, const char *macro, ClVersion since);
/* As language_switch_feature(), for the added features as well. */
bool language_switch_any_feature(Language *language, const char *macro, bool on);

/* One more than the last feature. */
Feature language_feature_end(const Language *language);
/* NO_FEATURE if no feature has this macro. */
Feature language_find_feature(const Language *language, const char *macro);
/* `language` may be NULL if the feature is one of features.def. */
const char *language_feature_macro(const Language *language, Feature feature);
ClVersion language_feature_version(const Language *language, Feature feature);

#endif
