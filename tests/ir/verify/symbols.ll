; tests/ir/verify/symbols.ll: linkage, initialisers and aliases.
; RUN: %clef verify -verify %s
; RUN: not %clef verify - < %s 2>&1 | grep "<stdin>:5:1: error: invalid IR"

@busy = common global i32 1                     ; expected-error {{'busy': a common variable must be zero}}
@list = appending global i32 0                  ; expected-error {{cannot have this linkage}}
@cast = global i64 bitcast (i32* @busy to i64)  ; expected-error {{between a pointer and anything else}}
@llvm.global_ctors = appending global [1 x i8] zeroinitializer ; expected-error {{the list must be an array}}
@ring = alias i32, i32* @ring                   ; expected-error {{the aliases form a cycle}}
@away = alias void (), void ()* @hidden         ; expected-error {{the target is not a definition}}
declare internal void @hidden()                 ; expected-error {{a declaration must be external}}
declare spir_kernel i32 @kernel()               ; expected-error {{a kernel must return void}}
declare fastcc void @many(...)                  ; expected-error {{does not allow '...'}}
