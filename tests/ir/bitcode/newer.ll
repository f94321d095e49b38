; tests/ir/bitcode/newer.ll: attributes with arguments, flags and debug records, which LLVM 14 does not have.
; RUN: %S/for-newest.sh %s > newer.ll && %S/same.sh newest %clef newer.ll
; RUN: sed 's/DW_ATE_signed/DW_ATE_unheard_of/' %s > unknown.ll && not %clef unknown.ll -o unknown.bc 2> error
; RUN: grep -q "clef cannot write the metadata 'DW_ATE_unheard_of' as bitcode" error && test ! -e unknown.bc
; RUN: sed 's/arg: 1/argument: 1/' %s > unknown.ll && not %clef unknown.ll -o unknown.bc 2> error
; RUN: grep -q "clef cannot write the field 'argument' as bitcode" error
@bytes = global [8 x i8] zeroinitializer
@third = global ptr getelementptr inbounds nuw (i8, ptr @bytes, i64 3)
@least = global i64 -9223372036854775808

declare range(i32 -1, 5) i32 @attributes(ptr captures(address, ret: address, provenance) initializes((0, 4), (8, 12)),
                                         float nofpclass(nan ninf), i64, target("spirv.Image", void, 1, 0)) #0

define i32 @flags(i32 %n, ptr %p) !dbg !3 {
    #dbg_value(!DIArgList(i32 %n, i32 %sum), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
  %sum = or disjoint i32 %n, 1, !dbg !7
  %wide = zext nneg i32 %sum to i64, !dbg !7
  %narrow = trunc nuw nsw i64 %wide to i8
  %less = icmp samesign ult i8 %narrow, 3
  store i32 %sum, ptr %p, align 4, !DIAssignID !8
    #dbg_assign(i32 %sum, !5, !DIExpression(), !8, ptr %p, !DIExpression(DW_OP_deref), !7)
    #dbg_label(!9, !7)
  ret i32 %sum
}

attributes #0 = { allockind("alloc,zeroed") allocsize(2) memory(read, argmem: readwrite, inaccessiblemem: none) uwtable(sync) vscale_range(1,4) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "flags", file: !1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !{!6, null})
!5 = !DILocalVariable(name: "n", arg: 1, scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1234, column: 5, scope: !3)
!8 = distinct !DIAssignID()
!9 = !DILabel(scope: !3, name: "end", file: !1, line: 2, column: 3)
