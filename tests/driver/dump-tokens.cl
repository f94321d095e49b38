// --dump-tokens shows what the parser reads.
#define TWO 2.0f
x <<= TWO "\""
// RUN: %clef --dump-tokens %s | FileCheck %s
// CHECK:      dump-tokens.cl:3:1 name x
// CHECK-NEXT: dump-tokens.cl:3:3 punctuator <<=
// CHECK-NEXT: dump-tokens.cl:3:7 number 2.0f from macro TWO
// CHECK-NEXT: dump-tokens.cl:3:11 string "\""
// RUN: %clef --dump-tokens=json %s | python3 -c 'import json, sys; print(*(t["text"] for t in json.load(sys.stdin)))' | \
// RUN:     grep -Fx 'x <<= 2.0f "\""'
