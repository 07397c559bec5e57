// A model's name, then lines of KEY=VALUE, given straight to the core. The line "step" adds agents and steps.
#include "support.h"

static void assign(drove_world *world, char *line) {
    char *text = strchr(line, '='), *end = NULL;
    if (!text) return;
    *text++ = '\0';
    uint64_t before = drove_world_hash(world);
    drove_error error;
    double number = strtod(text, &end);
    drove_status status = *end || end == text ? drove_parameter_set_text(world, line, text, &error)
                                              : drove_parameter_set(world, line, number, &error);
    REQUIRE(status == DROVE_OK || (*error.message && drove_world_hash(world) == before), line);
}

static void populate(drove_world *world) {
    if (drove_agents_count(world) == 0) drove_agents_add(world, FEW_AGENTS, NULL, 0, NULL, NULL);
    exercise(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_with(data, size), *rest = NULL, *line = strtok_r(text, "\n", &rest);
    drove_world *world = NULL;
    if (line && drove_world_create(line, &ONE_THREAD, &world, NULL) == DROVE_OK) {
        bool stepped = false;
        while ((line = strtok_r(NULL, "\n", &rest))) {
            if (strcmp(line, "begin") == 0) drove_parameters_begin(world, NULL);
            if (strcmp(line, "commit") == 0) drove_parameters_commit(world, NULL);
            if (strcmp(line, "step") == 0 && !stepped) {
                drove_parameters_cancel(world);
                populate(world);
                stepped = true;
            }
            assign(world, line);
        }
        drove_parameters_cancel(world);
        populate(world);
    }
    drove_world_destroy(world);
    free(text);
    return 0;
}
