// tests/driver/workbench/explain-builtin.cl: a builtin's call is explained by its row, its arguments and its declared result.
// RUN: %clef explain --builtins=%S/probe.def %s:8:9 | FileCheck %s --check-prefix=PROBE
// RUN: %clef explain --builtins=%S/probe.def %s:9:14 | FileCheck %s --check-prefix=FMAX
// RUN: %clef explain --builtins=%S/probe.def %s:9:14 --json > %t.json
// RUN: python3 -c 'import json, sys; e = json.load(sys.stdin)[0]; print(e["text"], e["type"], e["facts"][3])' \
// RUN:     < %t.json | FileCheck %s --check-prefix=JSON
kernel void k(global float4 *p, char c) {
    if (probe(c))
        *p = fmax(*p, 0);
}
// PROBE:      :8:9: probe(c) is a value of the type 'short'
// PROBE:      row          const short &probe(int)
// PROBE-NEXT: argument 1   'char', promoted to 'int'
// PROBE-NEXT: result       declared as 'const short &'; dropping the reference and 'const' leaves 'short'
// PROBE:      then         compared with zero, giving 'bool'
// PROBE-NEXT: branch       'if' branches on this 'bool', which is an i1 in the IR

// FMAX:      :9:14: fmax(*p, 0) is a value of the type 'float4'
// FMAX:      row          gentype fmax(gentype, sgentype)
// FMAX:      gentype      bound to 'float4'
// FMAX-NEXT: overload     float4 fmax(float4, float)
// FMAX-NEXT: argument 1   'float4', as it is
// FMAX-NEXT: argument 2   'int', converted to 'float'
// FMAX-NEXT: result       declared as 'float4'; nothing is dropped
// FMAX:      symbol       _Z4fmaxDv4_ff
// FMAX:      :9:12: *p = fmax(*p, 0) is a value

// JSON: fmax(*p, 0) float4 {'topic': 'gentype', 'text': "bound to 'float4'"}
