// The population by frame rate, on simulated machines.
#include "support.h"

typedef struct machine {
    const char *name;
    double hertz;        // of the display
    double per_agent;    // seconds of stepping and drawing
    double gpu_share;    // the same again, times this, which the controller is not told of
    bool strict;         // a late frame waits for the next refresh
    double noise;        // each frame's work varies by up to this share
    double hiccup_every; // seconds between frames that take a tenth of a second more
} machine;

typedef struct trial {
    drove_world *world;
    size_t count;
    double seconds, next_hiccup;
    // Of the latest stretch:
    size_t fewest, most;
    double rate;
} trial;

static double frame_length(const machine *m, double busy) {
    double refresh = 1 / m->hertz, length = m->strict ? ceil(busy / refresh) * refresh : fmax(busy, refresh);
    return fmax(length, 1.0 / 60); // a front end steps at most 60 times a second
}

static void run_for(trial *t, const machine *m, double seconds) {
    double frames = 0, start = t->seconds;
    t->fewest = t->most = t->count;
    while (t->seconds < start + seconds) {
        double work = (0.001 + m->per_agent * (double)t->count) * (1 + uniform(-m->noise, m->noise));
        double frame = frame_length(m, work * fmax(1, m->gpu_share));
        if (m->hiccup_every > 0 && t->seconds > t->next_hiccup)
            frame += 0.1, t->next_hiccup = t->seconds + m->hiccup_every;
        t->seconds += frame, frames++;
        size_t wanted = drove_population_suggest(t->world, frame, work);
        if (wanted != t->count) OK(drove_population_set(t->world, t->count = wanted, &error));
        if (t->count < t->fewest) t->fewest = t->count;
        if (t->count > t->most) t->most = t->count;
    }
    t->rate = frames / (t->seconds - start);
}

static trial start(size_t count) {
    trial t = {create("boids", 1), count};
    draws_start(1);
    add(t.world, count);
    return t;
}

// Within ten seconds the count stands still, at a smooth rate and near the most that allows one.
static void check_settles(trial *t, const machine *m) {
    run_for(t, m, 10);
    run_for(t, m, 30);
    describe("%s: %zu to %zu agents, %.1f frames a second", m->name, t->fewest, t->most, t->rate);
    double scale = fmin(m->hertz / 60, 1), longest = m->strict || scale < 1 ? 1.0 / 60 : 1.0 / 50;
    double capacity = (longest / fmax(1, m->gpu_share) / (1 + m->noise) - 0.001) / m->per_agent;
    CHECK(t->rate >= 40 * scale);
    CHECK((double)t->fewest >= 0.75 * capacity);
    CHECK((double)t->most <= (m->noise > 0 ? 1.15 : 1) * (double)t->fewest);
}

static const machine MACHINES[] = {
    {"fast", 60, 1e-7},
    {"slow", 60, 1e-4},
    {"very slow", 60, 5e-4},
    {"strict", 60, 1e-6, .strict = true},
    {"bound by its GPU", 60, 2e-7, .gpu_share = 5},
    {"bound by its GPU, strict", 60, 2e-7, .gpu_share = 5, .strict = true},
    {"bound by its GPU from the start", 60, 1e-5, .gpu_share = 8},
    {"30 Hz", 30, 1e-6},
    {"30 Hz, strict", 30, 1e-6, .strict = true},
    {"30 Hz and slow", 30, 6e-5, .strict = true},
    {"50 Hz", 50, 1e-6, .strict = true},
    {"144 Hz", 144, 1e-6, .strict = true},
    {"noisy", 60, 1e-6, .noise = 0.4},
    {"noisy, strict", 60, 1e-6, .strict = true, .noise = 0.3},
    {"with hiccups", 60, 1e-6, .noise = 0.1, .hiccup_every = 1.3},
};

TEST(it_settles_on_every_machine) {
    for (size_t i = 0; i < COUNT(MACHINES); i++) {
        trial t = start(400);
        check_settles(&t, &MACHINES[i]);
        drove_world_destroy(t.world);
    }
}

TEST(it_follows_a_machine_that_changes) {
    static const machine phases[] = {
        {"at first", 60, 1e-6, .strict = true},
        {"capped at 30 Hz", 30, 1e-6, .strict = true},
        {"uncapped", 60, 1e-6, .strict = true},
        {"busy", 60, 4e-6},
        {"idle again", 60, 1e-6},
    };
    trial t = start(400);
    for (size_t i = 0; i < COUNT(phases); i++) check_settles(&t, &phases[i]);
    drove_world_destroy(t.world);
}

TEST(a_cap_of_30_hz_never_empties_the_world) {
    trial t = start(400);
    run_for(&t, &(machine){"at first", 60, 1e-6}, 10);
    size_t before = t.count;
    run_for(&t, &(machine){"capped", 30, 1e-6, .strict = true}, 20);
    CHECK(t.fewest > before / 5);
    drove_world_destroy(t.world);
}

TEST(a_page_that_crawls_for_other_reasons_keeps_its_agents) {
    trial t = start(400);
    for (int frame = 0; frame < 500; frame++)
        CHECK(drove_population_suggest(t.world, uniform(0.08, 0.3), 0.001) == 400);
    drove_world_destroy(t.world);
}

TEST(nonsense_times_change_nothing) {
    trial t = start(400);
    static const double times[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < 400; i++) CHECK(drove_population_suggest(t.world, times[i % 4], times[i / 4 % 4]) == 400);
    drove_world_destroy(t.world);
}

TEST(the_density_is_kept_and_the_newest_go_first) {
    trial t = start(400);
    OK(drove_population_set(t.world, 1600, &error));
    NEAR(get(t.world, "width"), 240, 1e-6);
    OK(drove_population_set(t.world, 100, &error));
    NEAR(get(t.world, "height"), 60, 1e-6);
    CHECK(drove_agents_count(t.world) == 100 && cell(t.world, "id", 99) == 99);
    check_state(t.world);
    REFUSED(drove_population_set(t.world, 0, &error), "from 1");
    drove_world_destroy(t.world);
}

TEST(deaths_do_not_stall_the_growth) {
    drove_world *world = create("zoo", 1);
    add(world, 100);
    for (int frame = 0; frame < 200; frame++, step(world, 1)) {
        size_t wanted = drove_population_suggest(world, 1.0 / 60, 0.001);
        if (wanted != drove_agents_count(world)) OK(drove_population_set(world, wanted, &error));
    }
    CHECK(drove_agents_count(world) > 20000 && measure(world, "deaths") > 100);
    drove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deaths_do_not_stall_the_growth),
        cmocka_unit_test(it_settles_on_every_machine),
        cmocka_unit_test(it_follows_a_machine_that_changes),
        cmocka_unit_test(a_cap_of_30_hz_never_empties_the_world),
        cmocka_unit_test(a_page_that_crawls_for_other_reasons_keeps_its_agents),
        cmocka_unit_test(nonsense_times_change_nothing),
        cmocka_unit_test(the_density_is_kept_and_the_newest_go_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
