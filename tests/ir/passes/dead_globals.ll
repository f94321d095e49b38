; tests/ir/passes/dead_globals.ll: a symbol goes if nothing here uses it and no other unit can need it.
; RUN: %S/run.sh %clef dead-globals %s; not grep unused after.ll
$pair = comdat any
@unused_cycle = internal global i8* bitcast (i8** @unused_cycle to i8*)
; CHECK: @marked =
; CHECK: @partner =
; CHECK: @aliased =
@marked = internal global i8 0
@llvm.used = appending global [1 x i8*] [i8* @marked], section "llvm.metadata"
@partner = linkonce_odr global i8 0, comdat($pair)
@aliased = internal global i8 0
@other_name = alias i8, i8* @aliased

declare void @unused_declaration()
define internal void @unused_function() { call void @unused_declaration() ret void }
define linkonce_odr void @unused_inline() { ret void }
; CHECK: @pair()
; CHECK: @replaceable()
define linkonce_odr void @pair() comdat { ret void }
define weak void @replaceable() { call void @pair() ret void }
