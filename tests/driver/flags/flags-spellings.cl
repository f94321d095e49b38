// Values may be joined or apart, and may come through -Xclang, -Wp, and @files. Flags that change nothing are accepted.
// RUN: echo '-D "B=two words" @inner' > outer
// RUN: echo "-DC='\"c\"' -DD=d\\ d" > inner
// RUN: %clef -cc1 -E -P -finclude-default-header -Xclang -triple -Xclang spir -Xclang -cl-ext=-cl_khr_fp64 -DA @outer \
// RUN:     -Wp,-DE=5,-DF -U F -pipe -fno-strict-aliasing -cl-no-subgroup-ifp -cl-std=cl3.0 -- %s | FileCheck %s
A B C D E F __OPENCL_C_VERSION__ cl_khr_fp64 __SPIR32__
// CHECK: 1 two words "c" d d 5 F 300 cl_khr_fp64 1

// RUN: echo '-D"A' > open; not %clef @open 2>&1 | grep "a quote is not closed in open"
// RUN: echo @loop > loop; not %clef @loop 2>&1 | grep "@files are nested more deeply than the limit of 1000"
// RUN: not %clef @missing 2>&1 | grep "cannot read 'missing': No such file"
