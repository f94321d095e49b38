#!/bin/bash
# package.sh PACKAGE: installs the npm package in an empty folder, and uses its `clef` on real files and streams.
set -euo pipefail
trap 'echo "$0:$LINENO: failed" >&2' ERR
package=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
npm install --global --prefix installed --offline --no-audit --no-fund --no-update-notifier --loglevel=error "$package" > /dev/null
clef=$folder/installed/bin/clef
mkdir 'wörk here' && cd 'wörk here'

refuses() {
    local pattern=$1 status=0
    shift
    "$clef" "$@" 2> ../errors || status=$?
    test $status = 1 && grep -q "$pattern" ../errors
}

# Files, headers, and binary bytes through pipes.
mkdir include
echo '#define FACTOR 10' > include/factor.h
printf '#include "factor.h"\r\nkernel void scale(global int *x) { x[get_global_id(0)] *= FACTOR; }\r\n' > ü.cl
"$clef" -Iinclude ü.cl -o out.spv
spirv-val out.spv
cat ü.cl | "$clef" -Iinclude -xcl --target=spirv64 - -o - | cat > piped.spv
cmp out.spv piped.spv
"$clef" -Iinclude ü.cl -S -emit-llvm -o /dev/null
test "$("$clef" run -Iinclude ü.cl x=1,2,3)" = 'x = 10 20 30'

# An output replaces no input, under any of its names, and a failure leaves the older output.
ln -s include/factor.h link.ll
ln ü.cl hard.ll
refuses 'would replace the input' -Iinclude ü.cl -o link.ll
refuses 'would replace the input' -Iinclude ü.cl -o hard.ll
refuses 'would replace the input' -Iinclude ü.cl -E -o include/../ü.cl
refuses 'would replace the input' -xcl -Iinclude - -o hard.ll < ü.cl
refuses 'file not found' ü.cl -o out.spv
cmp out.spv piped.spv
grep -q FACTOR ü.cl include/factor.h
refuses 'No such file' -Iinclude ü.cl -o absent/out.ll
refuses 'No space left' -Iinclude ü.cl -S -emit-llvm -o /dev/full
test -z "$(find . -name '.clef-*')"

# What needs LLVM says so.
echo 'int main(void) { return 0; }' > empty.c
refuses 'takes LLVM' empty.c
refuses 'takes LLVM' -c empty.c
refuses 'takes LLVM' run --native -Iinclude ü.cl x=1

# A program has its input, its status and Linux's numbers for errors.
cat > add.c <<'END'
#include <errno.h>
#include <math.h>
#include <stdio.h>
int main(void)
{
    int a, b;
    scanf("%d %d", &a, &b);
    printf("%d %d %ld\n", a + b, !fopen("absent", "r") && errno == ENOENT, lround(a * 1e10));
    return 7;
}
END
test "$({ echo 2; sleep 1; echo 3; } | "$clef" run add.c; echo $?)" = $'5 1 20000000000\n7'

# A size that needs more than 32 bits is not cut short.
echo 'char huge[(1UL << 32) + 8] = "text";' > huge.c
"$clef" huge.c -o huge.ll
grep -qF '[4294967300 x i8] zeroinitializer' huge.ll
echo 'int main(void) { return huge[100]; }' >> huge.c
refuses 'memory' run huge.c
echo 'kernel void far(global ulong *x) { *x = get_global_id(0); }' > far.cl
test "$("$clef" run far.cl --global 1 --offset 8589934592 x=0)" = 'x = 8589934592'

# A signal ends an endless program.
echo 'int puts(const char *), fflush(void *); int main(void) { puts("ready"); fflush(0); for (;;); }' > endless.c
mkfifo news
"$clef" run endless.c > news &
read -r < news
kill $!
status=0 && wait $! 2> /dev/null || status=$?
test $status = 143

# Windows's paths.
node --input-type=module -e '
    import assert from "node:assert";
    const { wordsWithSlashes } = await import(process.argv[1]);
    assert.deepEqual(wordsWithSlashes(["C:\\a\\k.cl", "-I..\\b", "-DN=\\n", "-D", "M=\\t", "--", "x\\y"]),
                     ["C:/a/k.cl", "-I../b", "-DN=\\n", "-D", "M=\\t", "--", "x\\y"]);
' "$folder/installed/lib/node_modules/clef/disk_files.js"
echo "the npm package works"
