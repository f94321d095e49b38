# What the tests of bare-metal ARM need: GCC and newlib to compare and link with, QEMU's boards, and Csmith.

CC_PACKAGES += gcc-arm-none-eabi libnewlib-arm-none-eabi
TEST_PACKAGES += qemu-system-arm csmith libcsmith-dev
