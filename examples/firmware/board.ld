/* board.ld: where things go in memory. It suits qemu's microbit (Cortex-M0) and its MPS2 boards (M3, M4, M7). */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset_handler)

SECTIONS
{
    /* The core reads the vector table at address 0. Nothing refers to it, so --gc-sections must be told to keep it. */
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH

    /* Variables live in RAM. Their first values are kept in flash, for reset_handler() to copy. */
    .data : ALIGN(4) { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    data_image = LOADADDR(.data);
    .bss : ALIGN(4) { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > RAM AT > RAM
    .noinit : { *(.noinit*) } > RAM

    stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
