# Freestanding WebAssembly with SIMD: no libc and no threads. An executable is a module with no entry point. It exports
# the functions marked export_name, and must itself define memcpy, memmove, memset and memcmp.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32)
set(CMAKE_C_FLAGS_INIT "-ffreestanding -nostdlibinc -msimd128 -mbulk-memory")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

# GNU ar cannot index WebAssembly objects.
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)

# The linker is called directly, because clang would run wasm-opt on the result wherever that happens to be installed.
# With the stack first in memory, an overflow traps rather than overwrites data.
find_program(WASM_LD wasm-ld REQUIRED)
set(CMAKE_C_LINK_EXECUTABLE
    "\"${WASM_LD}\" --no-entry --stack-first -z stack-size=262144 <LINK_FLAGS> <OBJECTS> <LINK_LIBRARIES> -o <TARGET>")
