; tests/ir/text/distinct-expression.ll: an expression is printed where it is used, so it cannot stay distinct.
; RUN: %clef opt %s -o %t.ll && %clef verify %t.ll
; RUN: grep -Fx '!0 = !{!DIExpression(DW_OP_deref)}' %t.ll
!list = !{!0}
!0 = !{!1}
!1 = distinct !DIExpression(DW_OP_deref)
