# Shell functions for the tests of firmware, which use the example's start-up code. Use: . run.sh CLEF ROOT

clef=$1
board=$2/examples/firmware

# Sets `flags` and `machine`.
use_core() {
    case $1 in
    m0) flags='-mcpu=cortex-m0' machine=microbit ;;
    m3) flags='-mcpu=cortex-m3' machine=mps2-an385 ;;
    m4f) flags='-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard' machine=mps2-an386 ;;
    m4-softfp) flags='-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=softfp' machine=mps2-an386 ;;
    m7) flags='-mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard' machine=mps2-an500 ;;
    esac
}

# Makes t.elf from the arguments.
build() {
    "$clef" --target=arm-none-eabi $flags -Wall -Werror -I "$board" "$board/board.c" "$@" \
        -T "$board/board.ld" -nostartfiles -specs=nano.specs -o t.elf
}

run() {
    timeout 60 qemu-system-arm -M $machine -display none -serial none -monitor none -semihosting -kernel "${1:-t.elf}" 2>&1
}
