// Making, stepping and hashing worlds.
#include "support.h"

TEST(every_model_runs_with_its_defaults) {
    const drove_model *model;
    size_t count = 0;
    for (; (model = drove_model_at(count)); count++) {
        describe("%s", model->name);
        drove_world *world;
        OK(drove_world_create(model->name, NULL, &world, NULL));
        CHECK(drove_world_model(world) == model && *model->summary && *model->family);
        CHECK(drove_world_clock(world) == 0 && drove_agents_count(world) == 0 && drove_world_threads(world) >= 1);
        add(world, model->agents);
        step(world, 20);
        CHECK(drove_world_clock(world) == 20);
        check_state(world);
        drove_world_destroy(world);
    }
    CHECK(count >= 7);
}

TEST(options_are_reported_back) {
    const char *kernel, *fastest = "";
    for (size_t i = 0; (kernel = drove_kernel_at(i)); i++) {
        drove_world *world = create_with("zoo", (drove_options){.seed = UINT64_MAX, .kernel = kernel, .threads = 3});
        assert_string_equal(drove_world_kernel(world), kernel);
        CHECK(drove_world_seed(world) == UINT64_MAX && drove_world_threads(world) == 3);
        drove_world_destroy(world);
        fastest = kernel;
    }
    drove_world *world = create_with("zoo", (drove_options){.kernel = "auto"});
    assert_string_equal(drove_world_kernel(world), fastest);
    assert_string_equal(drove_version(), DROVE_VERSION);
    drove_world_destroy(world);
}

TEST(bad_models_and_options_are_refused) {
    drove_world *world = (drove_world *)&error;
    size_t size = sizeof(drove_options);
    REFUSED(drove_world_create("biods", NULL, &world, &error), "boids");
    CHECK(world == NULL);
    REFUSED(drove_world_create(NULL, NULL, &world, &error), "model");
    REFUSED(drove_world_create("zoo", &(drove_options){size, .kernel = "z80"}, &world, &error), "scalar");
    REFUSED(drove_world_create("zoo", &(drove_options){size, .threads = 1025}, &world, &error), "1024");
    REFUSED(drove_world_create("zoo", &(drove_options){0}, &world, &error), "size");
    CHECK(drove_world_create("biods", NULL, &world, NULL) == DROVE_INVALID);
    drove_world_destroy(NULL);
}

TEST(a_long_name_does_not_overrun_the_message) {
    char name[3000] = {0};
    memset(name, 'x', sizeof name - 1);
    drove_world *world;
    CHECK(drove_world_create(name, NULL, &world, &error) == DROVE_INVALID);
    CHECK(memchr(error.message, 0, sizeof error.message));
}

TEST(near_names_are_suggested) {
    const char *const *names = NAMES("separation.weight", "separation.radius", "cohesion.weight");
    CHECK(drove_name_suggest("seperation.weight", names) == names[0]);
    CHECK(drove_name_suggest("separation.raduis", names) == names[1]);
    CHECK(drove_name_suggest("banana", names) == NULL);
    CHECK(drove_name_suggest("banana", (const char *const[]){NULL}) == NULL);
}

static uint64_t hash_after(const char *model, uint64_t seed, uint64_t steps) {
    drove_world *world = create(model, seed);
    add(world, 50);
    step(world, steps);
    uint64_t hash = drove_world_hash(world);
    drove_world_destroy(world);
    return hash;
}

TEST(all_of_the_seed_decides_the_run) {
    CHECK(hash_after("zoo", 1, 5) == hash_after("zoo", 1, 5));
    for (int bit = 1; bit < 64; bit++) CHECK(hash_after("zoo", 1, 0) != hash_after("zoo", 1 + (1ULL << bit), 0));
}

TEST(watching_does_not_change_the_run) {
    const drove_model *model;
    for (size_t i = 0; (model = drove_model_at(i)); i++) {
        describe("%s", model->name);
        drove_world *world = create(model->name, 3);
        add(world, 50);
        for (int done = 0; done < 30; done++) {
            step(world, 1);
            step(world, 0);
            check_state(world);
            for (size_t m = 0; drove_measure_at(world, m); m++) measure(world, drove_measure_at(world, m)->name);
            set(world, "width", get(world, "width"));
        }
        CHECK(drove_world_hash(world) == hash_after(model->name, 3, 30));
        drove_world_destroy(world);
    }
}

TEST(the_hash_has_the_clock_but_no_parameters) {
    drove_world *world = create("boids", 1);
    uint64_t empty = drove_world_hash(world);
    step(world, 1);
    CHECK(drove_world_hash(world) != empty);
    add(world, 20);
    uint64_t before = drove_world_hash(world);
    set(world, "cohesion.radius", 17);
    CHECK(drove_world_hash(world) == before);
    drove_world_destroy(world);
}

TEST(the_hash_has_every_column) {
    const char *const *names =
        NAMES("id", "x", "y", "vx", "vy", "speed", "r", "g", "b", "tolerance", "aggression", "mood");
    uint64_t hashes[13];
    for (size_t changed = 0; changed < COUNT(hashes); changed++) {
        double row[13] = {5, 100, 100, 3, 1, 3, 10, 20, 30, 60, 0, 0};
        row[changed] += changed == 10 ? 0.5 : 1;
        drove_world *world = create("zoo", 1);
        add_rows(world, 1, names, row);
        hashes[changed] = drove_world_hash(world);
        drove_world_destroy(world);
        for (size_t other = 0; other < changed; other++) CHECK(hashes[other] != hashes[changed]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_runs_with_its_defaults),
        cmocka_unit_test(options_are_reported_back),
        cmocka_unit_test(bad_models_and_options_are_refused),
        cmocka_unit_test(a_long_name_does_not_overrun_the_message),
        cmocka_unit_test(near_names_are_suggested),
        cmocka_unit_test(all_of_the_seed_decides_the_run),
        cmocka_unit_test(watching_does_not_change_the_run),
        cmocka_unit_test(the_hash_has_the_clock_but_no_parameters),
        cmocka_unit_test(the_hash_has_every_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
