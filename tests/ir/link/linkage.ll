; tests/ir/link/linkage.ll: the strongest definition wins, internals are renamed, lists are appended, and metadata is
; merged.
; RUN: split-file-14 %s %t && %clef link %t/a.ll %t/b.ll -o %t.ll && llvm-as-14 --disable-output %t.ll
; RUN: FileCheck %s < %t.ll

; CHECK:      @overridden = hidden global i32 2
; CHECK-NEXT: @first_weak = weak global i32 1
; CHECK-NEXT: @tentative = common global [4 x i32] zeroinitializer, align 32
; CHECK-NEXT: @optional = external global i32
; CHECK-NEXT: @[[MINE:count\.[0-9]+]] = internal global i32 1
; CHECK-NEXT: @user = global i32* @[[MINE]]
; CHECK-NEXT: @grouped = global i32 1, comdat
; CHECK-NEXT: @llvm.used = appending global [2 x i8*] [i8* bitcast (i32* @[[MINE]] to i8*), i8* bitcast (i32* @count to i8*)]
; CHECK-NEXT: @llvm.global_ctors = appending global [1 x
; CHECK-NEXT: @count = global i32 2
; CHECK:      !llvm.ident = !{![[#]]}
; CHECK-NEXT: !llvm.module.flags = !{![[#]], ![[#]], ![[#]]}
; CHECK:      !{i32 7, !"level", i32 2}
; CHECK:      !{!"x", !"y"}

;--- a.ll
target triple = "x86_64-pc-linux-gnu"
$grouped = comdat any
@overridden = weak hidden global i32 1
@first_weak = weak global i32 1
@tentative = common global i32 0, align 32
@optional = extern_weak global i32
@count = internal global i32 1
@user = global i32* @count
@grouped = global i32 1, comdat
@llvm.used = appending global [1 x i8*] [i8* bitcast (i32* @count to i8*)]
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* null, i8* bitcast (i32* @grouped to i8*) }]
!llvm.ident = !{!{!"compiler"}}
!llvm.module.flags = !{!{i32 1, !"same", i32 4}, !{i32 7, !"level", i32 1}, !{i32 6, !"set", !{!"x"}}}

;--- b.ll
target triple = "x86_64-unknown-linux-gnu"
$grouped = comdat any
@overridden = global i32 2
@first_weak = weak global i32 2
@tentative = common global [4 x i32] zeroinitializer, align 4
@optional = external global i32
@count = global i32 2
@grouped = global i32 2, comdat
@llvm.used = appending global [1 x i8*] [i8* bitcast (i32* @count to i8*)]
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* null, i8* bitcast (i32* @grouped to i8*) }]
!llvm.ident = !{!{!"compiler"}}
!llvm.module.flags = !{!{i32 1, !"same", i32 4}, !{i32 7, !"level", i32 2}, !{i32 6, !"set", !{!"x", !"y"}}}
