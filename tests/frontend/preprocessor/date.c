// tests/frontend/preprocessor/date.c: SOURCE_DATE_EPOCH fixes the date and the time.
// RUN: SOURCE_DATE_EPOCH=86461 %clef -E -P %s | FileCheck --strict-whitespace %s
__DATE__ __TIME__ __TIMESTAMP__
// CHECK: "Jan  2 1970" "00:01:01" "Fri Jan  2 00:01:01 1970"
