// Boids are never inside an obstacle, and seldom touch one.
#include "support.h"
#include <stdio.h>

enum { MOST = 500 };

typedef struct shape {
    const char *kind;
    double center[3], radius, size[3];
    bool container;
} shape;

static void build(drove_world *world, size_t number, const shape *s) {
    static const char *const keys[] = {"x", "y", "z", "radius", "width", "height", "depth", "container"};
    const double values[] = {s->center[0], s->center[1], s->center[2], s->radius,
                             s->size[0],   s->size[1],   s->size[2],   s->container};
    char key[64];
    OK(drove_parameters_begin(world, &error));
    for (size_t i = 0; i < COUNT(keys); i++) {
        snprintf(key, sizeof key, "obstacles.o%zu.%s", number, keys[i]);
        set(world, key, values[i]);
    }
    snprintf(key, sizeof key, "obstacles.o%zu.shape", number);
    choose(world, key, s->kind);
    OK(drove_parameters_commit(world, &error));
}

typedef struct flock {
    int dims;
    size_t count;
    double period[3]; // or 0
    double p[MOST][3], v[MOST][3];
} flock;

static void look(drove_world *world, flock *f) {
    f->dims = dims_of(world), f->count = drove_agents_count(world);
    for (int a = 0; a < f->dims; a++) {
        f->period[a] = is_chosen(world, "edges", "wrap") || is_chosen(world, "edges", "jump") ? side_of(world, a) : 0;
        OK(drove_column_read(world, POSITIONS[a], 0, f->count, &f->p[0][a], sizeof *f->p, &error));
        OK(drove_column_read(world, VELOCITIES[a], 0, f->count, &f->v[0][a], sizeof *f->v, &error));
    }
}

// How far a boid is on the free side.
static double gap(const flock *f, size_t boid, const shape *s) {
    int round = *s->kind == 'b' ? 0 : *s->kind == 's' ? 3 : 2;
    double squared = 0, excess = -INFINITY;
    for (int a = 0; a < f->dims; a++) {
        double offset = f->p[boid][a] - s->center[a];
        if (f->period[a] > 0 && !s->container) offset -= rint(offset / f->period[a]) * f->period[a];
        if (a < round)
            squared += offset * offset;
        else
            excess = fmax(excess, fabs(offset) - s->size[a] / 2);
    }
    if (round) excess = fmax(excess, sqrt(squared) - s->radius);
    return s->container ? -excess : excess;
}

// A touch is a move that the obstacle cut short, or an end within a fifth of a step of it.
TEST(a_flock_crosses_a_field_of_pillars) {
    enum { PILLARS = 24, STEPS = 5000 };
    drove_world *world = create("boids", 1);
    set_all(world, "width=240 height=120 avoidance.weight=1 migration.weight=0.2 migration.toward=direction");
    set(world, "migration.y", 0);
    shape pillars[PILLARS];
    for (int i = 0; i < PILLARS; i++) {
        int column = i / 4, row = i % 4;
        pillars[i] = (shape){"cylinder", {60 + 28 * column, 30 * row + 15 * (column % 2)}, 3 + i % 3};
        build(world, i, &pillars[i]);
    }
    add(world, MOST);
    static flock before, after;
    look(world, &after);
    double touches = 0, travel = 0;
    for (int t = 0; t < STEPS; t++) {
        before = after;
        step(world, 1);
        look(world, &after);
        for (size_t i = 0; i < MOST; i++) {
            double dx = remainder(after.p[i][0] - before.p[i][0], 240),
                   dy = remainder(after.p[i][1] - before.p[i][1], 120);
            double least = INFINITY;
            for (int p = 0; p < PILLARS; p++)
                if (fabs(after.p[i][0] - pillars[p].center[0]) < 6) least = fmin(least, gap(&after, i, &pillars[p]));
            CHECK(least > 0);
            touches += least < 0.1 || hypot(dx - after.v[i][0], dy - after.v[i][1]) > 1e-4;
            travel += dx;
        }
    }
    print_message("%g of agent-steps touch; a boid crosses %g times\n", touches / MOST / STEPS, travel / MOST / 240);
    CHECK(touches < 0.001 * MOST * STEPS && travel / MOST > 5 * 240);
    drove_world_destroy(world);
}

static size_t furnish(drove_world *world, shape *shapes) {
    set(world, "dims", 2 + (double)pick(2));
    choose(world, "edges", pick_choice(drove_parameter_find(world, "edges", NULL)));
    choose(world, "update", pick(3) ? "together" : "shuffled");
    set(world, "margin", pick(2) ? 0 : 5);
    set(world, "max_speed", log_uniform(0.5, 2000));
    set(world, "max_acceleration", get(world, "max_speed") / 10);
    set(world, "avoidance.weight", (double)pick(2));
    add(world, 60);
    size_t count = pick(4) ? 1 + pick(8) : 100;
    for (size_t i = 0; i < count; i++) {
        double size = count < 100 ? 15 : 4;
        shapes[i] = (shape){NAMES("sphere", "box", "cylinder")[pick(3)], .radius = uniform(0, size)};
        for (int a = 0; a < 3; a++) shapes[i].center[a] = uniform(-10, 130), shapes[i].size[a] = uniform(0, 2 * size);
        if (i == 0 && pick(2)) shapes[i] = (shape){shapes[i].kind, {60, 60, 60}, uniform(40, 70), {90, 130, 70}, true};
        build(world, i, &shapes[i]);
    }
    add(world, 40);
    return count;
}

TEST(none_is_ever_inside_at_any_speed) {
    static flock now;
    shape shapes[100];
    for (int seed = 0; seed < 120; seed++) {
        describe("seed %d", seed);
        draws_start(seed);
        drove_world *world = create("boids", seed);
        size_t count = furnish(world, shapes);
        for (int t = 0; t < 25; t++, step(world, 1)) {
            look(world, &now);
            for (size_t i = 0; i < now.count * count; i++) CHECK(gap(&now, i / count, &shapes[i % count]) > 0);
        }
        check_state(world);
        drove_world_destroy(world);
    }
}

TEST(no_speed_passes_through_a_thin_wall) {
    drove_world *world = create("boids", 1);
    set_all(world, "edges=open max_speed=100");
    build(world, 0, &(shape){"box", {60, 0}, 0, {0.001, 1000}});
    add_rows(world, 1, NAMES("x", "y", "vx", "vy"), (double[]){40, 0, 80, 60});
    step(world, 1);
    NEAR(cell(world, "x", 0), 50, 0.001), NEAR(cell(world, "vx", 0), -80, 1e-4), NEAR(cell(world, "vy", 0), 60, 1e-4);
    drove_world_destroy(world);
}

TEST(an_obstacle_put_on_a_boid_moves_it_to_the_nearest_surface) {
    drove_world *world = create("boids", 1);
    add_rows(world, 1, NAMES("x", "y"), (double[]){63, 64});
    build(world, 0, &(shape){"sphere", {60, 60}, 10});
    NEAR(cell(world, "x", 0), 66, 1e-3), NEAR(cell(world, "y", 0), 68, 1e-3);
    drove_world_destroy(world);
}

static void prepare_wild(drove_world *world, const void *unused) {
    (void)unused;
    set_all(world, "groups.a.count=5 groups.b.count=3 groups.c.count=1 groups.c.catches=a,b groups.a.flees=c");
    set_all(world, "groups.b.flocks_with=a groups.c.max_acceleration=0.3 groups.b.steering=desired catch_distance=3");
    set_all(world, "wander.weight=0.2 damping.weight=0.1 migration.weight=0.1 leveling.weight=0.2 banking=0.3");
    set(world, "groups.a.neighbors", (double)pick(9));
    shape shapes[100];
    furnish(world, shapes);
    add(world, 300);
}

TEST(every_kernel_agrees_among_obstacles_and_groups) {
    for (int seed = 0; seed < 40; seed++) {
        describe("seed %d", seed);
        check_kernels_agree("boids", seed, prepare_wild, NULL, 8);
    }
}

// Leveling takes a boid's rate of climb through every small number.
TEST(a_boid_that_hardly_sinks_flies_straight_over_a_box) {
    for (int power = 0; power < 120; power++) {
        double top = power % 2 ? 10 : 1e6, sinking = -1e-8 * pow(0.8, power);
        drove_world *world = create("boids", 1);
        set_all(world, "dims=3 edges=open avoidance.weight=1 avoidance.clearance=0.1");
        set(world, "depth", 2 * top);
        build(world, 0, &(shape){"box", {8, 0, 0}, 0, {10, 10, 2 * top}});
        // The second, far below, makes the box matter to their batch.
        add_rows(world, 2, NAMES("x", "y", "z", "vx", "vy", "vz"),
                 (double[]){0, 0, 1.1 * top, 0.4, 0, sinking, 0, 0, -20, -0.4, 0, 0});
        step(world, 1);
        describe("top %g, vz %g", top, sinking);
        NEAR(cell(world, "vz", 0), 0, 1e-7);
        drove_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flock_crosses_a_field_of_pillars),
        cmocka_unit_test(none_is_ever_inside_at_any_speed),
        cmocka_unit_test(no_speed_passes_through_a_thin_wall),
        cmocka_unit_test(a_boid_that_hardly_sinks_flies_straight_over_a_box),
        cmocka_unit_test(an_obstacle_put_on_a_boid_moves_it_to_the_nearest_surface),
        cmocka_unit_test(every_kernel_agrees_among_obstacles_and_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
