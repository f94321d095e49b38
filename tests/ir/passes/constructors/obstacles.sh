# tests/ir/passes/constructors/obstacles.sh: at anything that it cannot know, the pass leaves the module as it was and says why.
# RUN: CLEF=%clef bash %s

left() {
    cat > in.ll <<END
@g = global i64 0
@weak = weak global i64 0
@elsewhere = external global i64
@own = thread_local global i64 0
@huge = global [1000000000 x i8] zeroinitializer
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
declare double @sqrt(double)
define weak void @hook() { ret void }
define void @start() {
  store i64 1, ptr @g
  $2
  ret void
}
END
    "$CLEF" opt --passes=evaluate-ctors -v in.ll 2> log | diff - <("$CLEF" opt in.ll) && grep -qF "$1" log && return
    echo "expected '$1', got: $(cat log)"
    exit 1
}

left "a volatile access" 'store volatile i64 2, ptr @g'
left "'hook', whose definition may be replaced" 'call void @hook()'
left "'weak', whose definition may be replaced" 'load i64, ptr @weak'
left "'elsewhere', whose value is not known" 'load i64, ptr @elsewhere'
left "the thread-local 'own'" 'store i64 1, ptr @own'
left "'sqrt', which is outside the module" 'call double @sqrt(double -1.0)'
left "not to be taken for the library's" 'call double @sqrt(double 4.0) nobuiltin'
left "the result of 'sitofp'" 'sitofp i64 ptrtoint (ptr @g to i64) to double'
left "the result of 'sdiv' is undefined" 'sdiv i32 1, 0'
left "the result of 'and' is undefined, or not known" 'and i64 ptrtoint (ptr @g to i64), 7'
left "the bits of an address" 'store ptr @g, ptr @g  load i8, ptr @g'
left "the address of a local variable" '%slot = alloca i8  store ptr %slot, ptr @g'
left "outside an object" 'store i128 0, ptr @g'
left "a pointer to no object" 'store i8 0, ptr null'
left "inline assembly" 'call void asm "", ""()'
left "memory budget" 'store i8 1, ptr @huge'
left "nested more than 1000 deep" 'call void @start()'
left "budget of 20000000 steps" 'br label %again again: br label %again'
