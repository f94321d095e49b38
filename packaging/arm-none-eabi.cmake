# A CMake toolchain file for firmware that clef compiles:
#     cmake -B build --toolchain arm-none-eabi.cmake -DCLEF_CORE="-mcpu=cortex-m4 -mfloat-abi=hard"
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)

set(CLEF_CORE "" CACHE STRING "The flags that choose the core, for compiling and for linking")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CLEF_CORE)
set(CMAKE_C_FLAGS_INIT "${CLEF_CORE}")
set(CMAKE_CXX_FLAGS_INIT "${CLEF_CORE}")
set(CMAKE_ASM_FLAGS_INIT "${CLEF_CORE}")

find_program(CLEF_FOR_ARM arm-none-eabi-clef HINTS "${CMAKE_CURRENT_LIST_DIR}/../../bin" REQUIRED)
set(CMAKE_C_COMPILER "${CLEF_FOR_ARM}")
set(CMAKE_CXX_COMPILER "${CLEF_FOR_ARM}")
set(CMAKE_ASM_COMPILER "${CLEF_FOR_ARM}")
foreach(tool ar ranlib nm objcopy objdump size strip)
    string(TOUPPER ${tool} variable)
    find_program(CMAKE_${variable} arm-none-eabi-${tool})
endforeach()

# A program cannot be linked without the project's own start-up code and linker script.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
