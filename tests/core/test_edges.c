// The five kinds of edge.
#include "support.h"

// A flock in 100 x 100 whose agents fly straight when alone.
static drove_world *create_box(const char *edges, double speed) {
    drove_world *world = create("mesa-flocking", 1);
    set(world, "width", 100);
    set(world, "height", 100);
    set(world, "speed", speed);
    choose(world, "edges", edges);
    return world;
}

static void launch(drove_world *world, double x, double y, double vx, double vy) {
    add_rows(world, 1, NAMES("x", "y", "vx", "vy"), (double[]){x, y, vx, vy});
}

TEST(a_crossing_ends_where_the_edge_says) {
    const struct {
        const char *edges;
        double speed, x, vx;
    } crossings[] = {
        {"wrap", 4, 3, 4}, {"jump", 4, 3, 4},        {"bounce", 4, 97, -4},      {"open", 4, 103, 4},
        {"wrap", 1, 0, 1}, {"wrap", 1024, 23, 1024}, {"open", 1024, 1123, 1024},
    };
    for (size_t i = 0; i < COUNT(crossings); i++) {
        describe("%s at speed %g", crossings[i].edges, crossings[i].speed);
        drove_world *world = create_box(crossings[i].edges, crossings[i].speed);
        launch(world, 99, 50, crossings[i].speed, 0);
        step(world, 1);
        EXACTLY(cell(world, "x", 0), crossings[i].x);
        EXACTLY(cell(world, "vx", 0), crossings[i].vx);
        drove_world_destroy(world);
    }
}

TEST(only_a_torus_sees_across_the_edge) {
    for (const char *const *edges = NAMES("wrap", "jump", "bounce", "redraw", "open"); *edges; edges++) {
        drove_world *world = create_box(*edges, 1);
        launch(world, 2, 50, 0, 1);
        launch(world, 98, 50, 0, 1);
        step(world, 1);
        CHECK((cell(world, "vx", 0) != 0) == (strcmp(*edges, "wrap") == 0));
        drove_world_destroy(world);
    }
}

TEST(nobody_passes_the_walls_at_any_speed) {
    for (int trial = 0; trial < 16; trial++) {
        describe("trial %d", trial);
        drove_world *world = create_box(trial % 2 ? "bounce" : "redraw", 0.5 * pow(1.7, trial));
        set(world, "margin", 12);
        add(world, 30);
        for (int done = 0; done < 30; done++, step(world, 1))
            for (size_t i = 0; i < 60; i++) NEAR(cell(world, POSITIONS[i % 2], i / 2), 50, 38);
        drove_world_destroy(world);
    }
}

TEST(redraw_stays_put_when_no_heading_fits) {
    drove_world *world = create_box("redraw", 200);
    launch(world, 40, 60, 200, 0);
    step(world, 3);
    CHECK(cell(world, "x", 0) == 40 && cell(world, "y", 0) == 60);
    drove_world_destroy(world);
}

TEST(an_open_world_carries_a_flock_for_a_million_steps) {
    drove_world *world = create_box("open", 1);
    launch(world, 50, 10, -1, 0);
    launch(world, 50, 90, -1, 0);
    step(world, 1000000);
    for (size_t row = 0; row < 2; row++) EXACTLY(cell(world, "x", row), 50 - 1e6);
    EXACTLY(measure(world, "nearest_distance"), 80);
    drove_world_destroy(world);
}

TEST(an_open_world_takes_agents_outside_its_box) {
    drove_world *world = create_box("open", 1);
    launch(world, -300.5, 700, 1, 0);
    CHECK(cell(world, "x", 0) == -300.5 && cell(world, "y", 0) == 700);
    drove_world_destroy(world);
}

TEST(leaving_an_open_world_is_an_error_and_never_a_wrap) {
    drove_world *world = create_box("open", 512);
    launch(world, 0, 10, -512, 0);
    launch(world, 0, 90, 512, 0);
    CHECK(drove_world_step(world, 10000000, &error) == DROVE_OUT_OF_RANGE && *error.message);
    double flown = 512 * (double)drove_world_clock(world);
    CHECK(flown > 0);
    EXACTLY(cell(world, "x", 0), -flown);
    EXACTLY(cell(world, "x", 1), flown);
    uint64_t before = drove_world_hash(world);
    CHECK(drove_world_step(world, 1, &error) == DROVE_OUT_OF_RANGE && drove_world_hash(world) == before);
    drove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_ends_where_the_edge_says),
        cmocka_unit_test(only_a_torus_sees_across_the_edge),
        cmocka_unit_test(nobody_passes_the_walls_at_any_speed),
        cmocka_unit_test(redraw_stays_put_when_no_heading_fits),
        cmocka_unit_test(an_open_world_carries_a_flock_for_a_million_steps),
        cmocka_unit_test(an_open_world_takes_agents_outside_its_box),
        cmocka_unit_test(leaving_an_open_world_is_an_error_and_never_a_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
