#include "view/show.h"

#include "formats/number.h"
#include "sinks/sink.h"
#include "values.h"

static bool keep(Show *show, Cue cue, Fault *fault) {
    Cue *changes = arena_extend(&show->scenario.arena, show->changes, show->change_count, sizeof cue);
    if (!changes) return FAIL_MEMORY(fault);
    cue.step = drove_world_clock(show->play.world);
    cue.until = MAX_STEP;
    (show->changes = changes)[show->change_count++] = cue;
    return true;
}

bool show_step(Show *show, Fault *fault) {
    uint64_t next = drove_world_clock(show->play.world) + 1;
    show->paused |= next == show->pause_at;
    return play_advance(&show->play, next, fault) && trails_check(&show->trails, show->play.world, fault) &&
           trails_record(&show->trails, show->play.world, fault);
}

bool show_add(Show *show, const double position[3], Fault *fault) {
    static const char *const names[] = {"x", "y", "z"};
    struct {
        Settings row;
        Setting columns[3];
        char texts[3][NUMBER_SIZE];
    } *agent = arena_array(&show->scenario.arena, 1, sizeof *agent);
    if (!agent) return FAIL_MEMORY(fault);
    agent->row = (Settings){agent->columns, world_dims(show->play.world)};
    for (size_t axis = 0; axis < agent->row.count; axis++) {
        number_print(agent->texts[axis], position[axis]);
        agent->columns[axis] = (Setting){names[axis], agent->texts[axis]};
    }
    return values_add_agents(show->play.world, &agent->row, 1, fault) &&
           keep(show, (Cue){.action = ACTION_ADD, .add = {&agent->row, 1}}, fault);
}

bool show_set_population(Show *show, size_t count, Fault *fault) {
    drove_error error;
    if (count == drove_agents_count(show->play.world)) return true;
    if (drove_population_set(show->play.world, count, &error)) return FAIL_CORE(fault, NOWHERE, error);
    return keep(show, (Cue){.action = ACTION_POPULATION, .population = count}, fault);
}

// At any one step the scenario's own cues came first, as they do in the file.
bool show_write(Show *show, FILE *out, const char *path, Fault *fault) {
    Scenario played = scenario_as_played(&show->play);
    size_t planned = played.cue_count;
    played.steps = drove_world_clock(show->play.world);
    played.cue_count += show->change_count;
    played.timeline = arena_array(&show->scenario.arena, played.cue_count + 1, sizeof(Cue));
    if (!played.timeline) return FAIL_MEMORY(fault);
    for (size_t i = 0; i < played.cue_count; i++)
        played.timeline[i] = i < planned ? show->scenario.timeline[i] : show->changes[i - planned];
    return scenario_write(&played, out, path, fault);
}

void show_release(Show *show) {
    trails_release(&show->trails);
    play_release(&show->play);
    scenario_release(&show->scenario);
}
