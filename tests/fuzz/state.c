// State tables, as --init reads them.
#include "support.h"

#include "formats/agents.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    drove_world *world = NULL;
    Fault fault = {0};
    REQUIRE(!drove_world_create("zoo", &ONE_THREAD, &world, NULL), "zoo");
    if (accepted(agents_add_from_file(world, file_with("input.csv", data, size), &fault), &fault)) exercise(world);
    drove_world_destroy(world);
    return 0;
}
