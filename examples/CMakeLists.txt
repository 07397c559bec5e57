# The examples build on their own against an installed Drove, as your project would:
#   cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=WHERE_DROVE_IS && cmake --build build/examples
cmake_minimum_required(VERSION 3.21)
project(drove_examples LANGUAGES C)

if(NOT TARGET drove::drove)
  find_package(drove 0.1 REQUIRED)
endif()

add_executable(flock flock.c)
target_link_libraries(flock PRIVATE drove::drove)

find_package(SDL2 2.0.18 QUIET)
if(SDL2_FOUND)
  add_executable(hawk hawk.c)
  target_link_libraries(hawk PRIVATE drove::drove $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
else()
  message(NOTICE "Without SDL2 (libsdl2-dev), the hawk is left out.")
endif()
