# A game that fetches Drove, sets no build type, and likes -ffast-math.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)
string(APPEND CMAKE_C_FLAGS " -ffast-math -march=native")

include(FetchContent)
FetchContent_Declare(drove GIT_REPOSITORY ${DROVE_URL} GIT_TAG main)
FetchContent_MakeAvailable(drove)

add_executable(flock ${drove_SOURCE_DIR}/examples/flock.c)
target_link_libraries(flock PRIVATE drove::drove)
