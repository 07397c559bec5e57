# A libFuzzer program for each reader. The "fuzz" preset instruments everything; tests/fuzz/run runs them.
get_target_property(sources drove_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "^main\\.c$|/cli/(view|sweep)/")
list(APPEND sources sweep/digest.c sweep/journal.c sweep/stamp.c sweep/trial.c sweep/plan.c sweep/variable.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/cli/ REGEX "^[^/]")

add_library(fuzz_support STATIC support.c ${sources})
target_include_directories(fuzz_support PUBLIC $<TARGET_PROPERTY:drove_cli,INCLUDE_DIRECTORIES>)
target_compile_definitions(fuzz_support PUBLIC $<TARGET_PROPERTY:drove_cli,COMPILE_DEFINITIONS>)
set_source_files_properties(${PROJECT_SOURCE_DIR}/cli/user/module.c ${PROJECT_SOURCE_DIR}/cli/user/tool.c
                            PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
get_target_property(libraries drove_cli LINK_LIBRARIES)
list(FILTER libraries EXCLUDE REGEX "^::@")
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(fuzz_support PUBLIC ${libraries})

add_custom_target(fuzzers)
foreach(reader checkpoint journal npy parameters scenario state tracks)
  add_executable(fuzz_${reader} ${reader}.c)
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_support)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
