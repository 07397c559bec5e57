// Deaths in the zoo, and their reports.
#include "support.h"

enum { AGENTS = 400 };

typedef struct journal {
    drove_death deaths[AGENTS];
    size_t count;
} journal;

static void record(void *context, const drove_death *death) {
    journal *log = context;
    CHECK(log->count < AGENTS);
    log->deaths[log->count++] = *death;
}

// Animals at y = 300 that head down at speed 2, each with an x, a shade of gray and an aggression.
static drove_world *create_fight(size_t count, const double (*animals)[3], journal *log) {
    drove_world *world = create("zoo", 1);
    for (size_t i = 0; i < count; i++) {
        const double *a = animals[i];
        add_rows(world, 1, NAMES("x", "y", "vx", "vy", "r", "g", "b", "tolerance", "aggression"),
                 (double[]){a[0], 300, 0, 2, a[1], a[1], a[1], 60, a[2]});
    }
    drove_deaths_listen(world, record, log);
    return world;
}

TEST(a_death_is_reported_once_and_the_rest_move_once) {
    journal log = {0};
    drove_world *world = create_fight(3, (const double[][3]){{100, 0, 0.1}, {110, 255, 0.9}, {800, 0, 0.1}}, &log);
    step(world, 1);
    const drove_death *death = &log.deaths[0];
    CHECK(log.count == 1 && death->step == 1 && death->victim == 0 && death->killer == 1);
    CHECK(death->position[0] == 100 && death->position[1] == 300 && death->position[2] == 0);
    CHECK(drove_agents_count(world) == 2 && cell(world, "x", 0) == 108 && cell(world, "y", 1) == 302);
    drove_world_destroy(world);
}

TEST(the_dying_still_kill) {
    journal log = {0};
    drove_world *world = create_fight(3, (const double[][3]){{100, 0, 0.9}, {112, 255, 0.7}, {124, 0, 0.1}}, &log);
    step(world, 1);
    CHECK(log.count == 2 && log.deaths[0].victim == 1 && log.deaths[0].killer == 0);
    CHECK(log.deaths[1].victim == 2 && log.deaths[1].killer == 1);
    drove_world_destroy(world);
}

TEST(a_removal_is_no_death_and_listening_can_stop) {
    journal log = {0};
    drove_world *world = create_fight(3, (const double[][3]){{100, 0, 0.1}, {110, 255, 0.9}, {800, 0, 0.1}}, &log);
    OK(drove_agents_remove(world, (uint32_t[]){2}, 1, &error));
    CHECK(log.count == 0 && measure(world, "deaths") == 0);
    drove_deaths_listen(world, NULL, NULL);
    step(world, 1);
    CHECK(log.count == 0 && measure(world, "deaths") == 1);
    drove_world_destroy(world);
}

static void play_crowded_zoo(const char *kernel, const char *update, journal *log) {
    describe("%s, %s", kernel, update);
    drove_world *world = create_with("zoo", (drove_options){.seed = 4, .kernel = kernel});
    choose(world, "update", update);
    set(world, "max_tolerance", 160);
    add(world, AGENTS);
    double aggression[AGENTS];
    OK(drove_column_read(world, "aggression", 0, AGENTS, aggression, sizeof *aggression, &error));
    drove_deaths_listen(world, record, log);
    step(world, 30);
    CHECK(log->count > 20 && log->count + drove_agents_count(world) == AGENTS);
    EXACTLY(measure(world, "deaths"), (double)log->count);
    for (size_t i = 0; i < log->count; i++) {
        const drove_death *death = &log->deaths[i];
        CHECK(aggression[death->killer] >= 0.5 && aggression[death->killer] > aggression[death->victim]);
        if (i > 0) CHECK(death[-1].step * AGENTS + death[-1].victim < death->step * AGENTS + death->victim);
    }
    drove_world_destroy(world);
}

TEST(every_kernel_reports_the_same_deaths_in_order) {
    for (const char *const *update = NAMES("together", "oldest-first", "newest-first", "shuffled"); *update; update++) {
        journal wanted = {0};
        play_crowded_zoo(drove_kernel_at(0), *update, &wanted);
        for (size_t k = 1; drove_kernel_at(k); k++) {
            journal found = {0};
            play_crowded_zoo(drove_kernel_at(k), *update, &found);
            assert_memory_equal(&found, &wanted, sizeof wanted);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_is_reported_once_and_the_rest_move_once),
        cmocka_unit_test(the_dying_still_kill),
        cmocka_unit_test(a_removal_is_no_death_and_listening_can_stop),
        cmocka_unit_test(every_kernel_reports_the_same_deaths_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
