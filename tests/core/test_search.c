// The grid finds what all pairs find, under every kernel, and the state stays finite and inside the world.
// DROVE_TRIALS=1000 in the environment searches further.
#include "support.h"

static void pick_topology(drove_world *world) {
    if (can_be_3d(world) && pick(2)) set(world, "dims", 3);
    set(world, "margin", 0);
    choose(world, "edges", pick_choice(drove_parameter_find(world, "edges", NULL)));
    choose(world, "update", pick(2) ? "together" : pick_choice(drove_parameter_find(world, "update", NULL)));
}

static void scale_sides(drove_world *world, double low, double high) {
    for (int axis = 0; axis < dims_of(world); axis++)
        set(world, SIDES[axis], side_of(world, axis) * log_uniform(low, high));
}

static void add_at(drove_world *world, const double *position) {
    OK(drove_agents_add(world, 1, POSITIONS, dims_of(world), position, &error));
}

static void ordinary(drove_world *world) {
    scale_sides(world, 0.1, 1);
    add(world, pick(150));
}

static void thin(drove_world *world) {
    set(world, SIDES[pick(dims_of(world))], log_uniform(1e-3, 1));
    add(world, pick(100));
}

// Every radius reaches beyond the world, and so do most moves.
static void tiny(drove_world *world) {
    for (int axis = 0; axis < dims_of(world); axis++) set(world, SIDES[axis], log_uniform(1e-3, 1));
    add(world, pick(60));
}

static void nearly_empty(drove_world *world) { add(world, pick(3)); }

static void one_spot(drove_world *world) {
    double position[3] = {0};
    for (int axis = 0; axis < dims_of(world); axis++) position[axis] = side_of(world, axis) * (double)pick(3) / 3;
    for (size_t left = 2 + pick(50); left > 0; left--) add_at(world, position);
}

// Whole-number places give ties, distances of exactly a radius, and offsets of exactly half the world.
static void lattice(drove_world *world) {
    double position[3] = {0}, pitch = (double[]){1, 5, 50}[pick(3)];
    size_t points = 2 + pick(8);
    for (int axis = 0; axis < dims_of(world); axis++) set(world, SIDES[axis], pitch * (double)points);
    for (size_t left = pick(100); left > 0; left--) {
        for (int axis = 0; axis < 3; axis++) position[axis] = pitch * (double)pick(points);
        add_at(world, position);
    }
}

// A few knots in a vast world, some of them across its corners.
static void knots(drove_world *world) {
    double spread = get(world, "width") / 20, position[3] = {0};
    scale_sides(world, 1, 1e5);
    for (size_t left = pick(120); left > 0; left--) {
        double along = (double)pick(3) / 3 + 1;
        for (int axis = 0; axis < dims_of(world); axis++)
            position[axis] = fmod(side_of(world, axis) * along + uniform(-spread, spread), side_of(world, axis));
        add_at(world, position);
    }
}

typedef struct shape {
    const char *name;
    void (*fill)(drove_world *world);
    long weight; // trials, in multiples of DROVE_TRIALS
} shape;

static void prepare_shape(drove_world *world, const void *argument) {
    pick_topology(world);
    ((const shape *)argument)->fill(world);
}

static void try_shape(void **state) {
    const shape *s = *state;
    long trials = s->weight * trials_asked();
    for (long m = 0; drove_model_at(m); m++)
        for (long trial = 0; trial < trials; trial++) {
            long seed = 100 * trial + m;
            describe("%s, %s, seed %ld", s->name, drove_model_at(m)->name, seed);
            check_kernels_agree(drove_model_at(m)->name, seed, prepare_shape, s, 4);
        }
}

// All see all, and all are on one side of the first, so no 32-bit sum would hold their offsets.
static void prepare_crush(drove_world *world, const void *argument) {
    double reach = *(const double *)argument;
    set(world, "margin", 0);
    set(world, "width", 2 * reach);
    set(world, "height", 2 * reach);
    add_at(world, (double[]){0, 0});
    for (int i = 0; i < 5000; i++) add_at(world, (double[]){uniform(0.6, 0.7) * reach, uniform(0.6, 0.7) * reach});
}

TEST(five_thousand_neighbors_each) {
    const struct {
        const char *model;
        double reach;
    } crushes[] = {{"mesa-flocking", 15}, {"boids", 4}, {"zoo", 100}};
    for (size_t i = 0; i < COUNT(crushes); i++) {
        describe("%s", crushes[i].model);
        check_kernels_agree(crushes[i].model, 1, prepare_crush, &crushes[i].reach, 1);
    }
}

// Kernels that all wrapped alike would agree. The mean over 5,000 twins must also be that over one.
TEST(large_sums_do_not_wrap) {
    double turned[2];
    for (int many = 0; many < 2; many++) {
        drove_world *world = create("mesa-flocking", 1);
        set(world, "width", 32);
        set(world, "height", 32);
        add_rows(world, 1, NAMES("x", "y", "vx", "vy"), (double[]){1, 1, 0, 1});
        for (int i = 0; i < (many ? 5000 : 1); i++)
            add_rows(world, 1, NAMES("x", "y", "vx", "vy"), (double[]){15, 1, 1, 0});
        step(world, 1);
        turned[many] = cell(world, "vx", 0);
        drove_world_destroy(world);
    }
    NEAR(turned[0], 0.47 / hypot(0.47, 1), 1e-5);
    NEAR(turned[1], turned[0], 1e-6);
}

// Hundreds of neighbors each, so that whole runs of them are summed at once. On the lattice many are on the rim
// exactly.
static void prepare_dense(drove_world *world, const void *radius_key) {
    pick_topology(world);
    choose(world, "update", "together");
    for (int a = 0; a < dims_of(world); a++) set(world, SIDES[a], rint(uniform(60, 100)));
    set(world, radius_key, rint(uniform(25, 34)));
    bool on_lattice = pick(2);
    for (int i = 0; i < 1000 * (2 * dims_of(world) - 2); i++) {
        double place[3] = {0};
        for (int a = 0; a < dims_of(world); a++) place[a] = uniform(0, side_of(world, a) * (i % 3 ? 1 : 0.4));
        for (int a = 0; a < 3 && on_lattice; a++) place[a] = floor(place[a]);
        add_at(world, place);
    }
}

TEST(dense_crowds) {
    for (int seed = 0; seed < 12; seed++) {
        describe("seed %d", seed);
        check_kernels_agree(seed % 2 ? "vicsek" : "mesa-flocking", seed, prepare_dense, seed % 2 ? "radius" : "vision",
                            2);
    }
}

// The grid leaves out the gaps between the flocks, though stragglers are in them.
static void prepare_far_flocks(drove_world *world, const void *unused) {
    (void)unused;
    pick_topology(world);
    choose(world, "edges", "open");
    double side = side_of(world, 0), apart = side * log_uniform(2, 1000), center[3] = {0};
    for (int i = 0; i < 1200; i++) {
        double place[3];
        for (int a = 0; a < 3; a++) {
            if (i % 300 == 0) center[a] = uniform(-apart, apart);
            place[a] = center[a] + uniform(0, side) * (i % 50 ? 0.5 : 5);
        }
        add_at(world, place);
    }
}

TEST(flocks_far_apart) {
    for (size_t m = 0; drove_model_at(m); m++)
        for (int seed = 0; seed < 3; seed++) {
            describe("%s, seed %d", drove_model_at(m)->name, seed);
            check_kernels_agree(drove_model_at(m)->name, 10 * m + seed, prepare_far_flocks, NULL, 3);
        }
}

#define SHAPE(fill, weight)                                                                                            \
    {                                                                                                                  \
#fill, try_shape, NULL, NULL, &(shape) { #fill, fill, weight }                                                 \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        SHAPE(ordinary, 1),
        SHAPE(thin, 1),
        SHAPE(tiny, 1),
        SHAPE(nearly_empty, 1),
        SHAPE(one_spot, 1),
        SHAPE(lattice, 2),
        SHAPE(knots, 1),
        cmocka_unit_test(five_thousand_neighbors_each),
        cmocka_unit_test(dense_crowds),
        cmocka_unit_test(flocks_far_apart),
        cmocka_unit_test(large_sums_do_not_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
