# run.sh CLEF TARGET SOURCE [FLAG]...: runs the kernel `test` once on the bytes of standard input, and writes them out.
set -e
clef=$1 target=$2 source=$3
shift 3
"$clef" --target="$target" -fdevice-library "$@" -c "$source" -o kernel.o
"$clef" --target="$target" -static "$(dirname "$0")/host.c" kernel.o -lm -o host
case $target in
arm*) exec qemu-arm ./host ;;
*) exec ./host ;;
esac
