// The boids' rules on cases small enough to work by hand. In `boids`, V = 0.5 and F = 0.05.
#include "support.h"

static drove_world *create_bare(int dims) {
    drove_world *world = create("boids", 1);
    set_all(world, "separation.weight=0 alignment.weight=0 cohesion.weight=0 min_speed=0");
    set(world, "dims", dims);
    return world;
}

static void add_boid(drove_world *world, double x, double y, double vx, double vy) {
    add_rows(world, 1, NAMES("x", "y", "vx", "vy"), (double[]){x, y, vx, vy});
}

static void add_to(drove_world *world, double group, double x, double y, double vx, double vy) {
    add_rows(world, 1, NAMES("group", "x", "y", "vx", "vy"), (double[]){group, x, y, vx, vy});
}

#define FACT(world, id, name, x, y) NEAR(fact(world, id, name, 0), x, 1e-5), NEAR(fact(world, id, name, 1), y, 1e-5)

TEST(avoidance_steers_past_the_nearest_edge) {
    static const struct {
        const char *settings;
        double y, side;
    } cases[] = {
        {"obstacles.a.shape=circle obstacles.a.x=60", 61, 1},
        {"obstacles.a.shape=circle obstacles.a.x=60", 59, -1},
        {"obstacles.a.shape=circle obstacles.a.x=60", 66.5, 0}, // clear by more than the clearance
        {"obstacles.a.shape=circle obstacles.a.x=65", 61, 0},   // beyond the 20 steps of 0.4
        {"obstacles.a.shape=circle obstacles.a.x=43", 61, 0},   // behind
        {"obstacles.a.shape=box obstacles.a.x=60", 62, 1},
        {"obstacles.a.shape=box obstacles.a.x=60", 57, -1},
        {"obstacles.a.shape=none obstacles.a.x=60", 61, 0},
        {"obstacles.a.container=true obstacles.a.x=40 obstacles.a.radius=15", 62, -1},
        {"obstacles.a.shape=none edges=bounce width=55", 70, -1},
        {"obstacles.a.shape=circle obstacles.a.x=6 width=54", 61, 1}, // across the seam
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        describe("%s, at y = %g", cases[i].settings, cases[i].y);
        drove_world *world = create_bare(2);
        set_all(world, "avoidance.weight=1 obstacles.a.y=60");
        set_all(world, cases[i].settings);
        add_boid(world, 50, cases[i].y, 0.4, 0);
        FACT(world, 0, "avoidance.request", 0, cases[i].side);
        step(world, 1);
        NEAR(cell(world, "vy", 0), 0.05 * cases[i].side, 1e-6);
        drove_world_destroy(world);
    }
}

TEST(a_path_over_a_short_cylinder_is_free) {
    for (int high = 0; high < 2; high++) {
        drove_world *world = create_bare(3);
        set_all(world, "avoidance.weight=1 obstacles.a.shape=cylinder obstacles.a.x=60 obstacles.a.y=60");
        set(world, "obstacles.a.depth", 40);
        add_rows(world, 1, NAMES("x", "y", "z", "vx", "vy", "vz"), (double[]){50, 63, high ? 22 : 0, 0.4, 0, 0});
        FACT(world, 0, "avoidance.request", 0, high ? 0 : 1);
        drove_world_destroy(world);
    }
}

TEST(migration_heads_for_a_point_or_along_a_direction) {
    drove_world *world = create_bare(2);
    set_all(world, "migration.weight=0.5 migration.x=10 migration.y=50");
    add_boid(world, 10, 10, 0.375, 0);
    FACT(world, 0, "migration.request", -0.3, 0.4); // (0, 0.5) - (0.375, 0) is 0.625 long
    set(world, "migration.y", 100);
    FACT(world, 0, "migration.request", -0.3, -0.4); // the short way round the torus
    set_all(world, "migration.toward=direction migration.y=0");
    FACT(world, 0, "migration.request", 0.5, 0);
    drove_world_destroy(world);
}

TEST(the_goal_goes_round_the_waypoints) {
    drove_world *world = create_bare(2);
    set_all(world, "migration.weight=1 migration.speed=2 waypoints.a.x=0 waypoints.b.x=30 waypoints.c.x=30");
    set(world, "waypoints.c.y", 40);
    add(world, 1);
    static const double stops[][3] = {{0, 0, 0}, {10, 20, 0}, {25, 30, 20}, {40, 24, 32}, {65, 10, 0}};
    for (size_t i = 0; i < COUNT(stops); i++) {
        step(world, (uint64_t)stops[i][0] - drove_world_clock(world));
        FACT(world, 0, "migration.goal", stops[i][1], stops[i][2]);
    }
    drove_world_destroy(world);
}

TEST(leveling_opposes_a_climb) {
    drove_world *world = create_bare(3);
    set(world, "leveling.weight", 0.5);
    add_rows(world, 1, NAMES("vx", "vy", "vz"), (double[]){0.32, 0, 0.24});
    step(world, 1);
    NEAR(cell(world, "vx", 0), 0.32, 1e-6);
    NEAR(cell(world, "vz", 0), 0.24 - 0.05 * 0.5 * 0.6, 1e-6);
    drove_world_destroy(world);
}

TEST(damping_takes_back_part_of_the_last_turn) {
    drove_world *world = create_bare(2);
    set_all(world, "damping.weight=0.5 migration.weight=1 migration.toward=direction migration.x=0");
    add_boid(world, 10, 10, 0.375, 0);
    step(world, 1); // asks for (-0.6, 0.8), of which only the second is a change of course
    NEAR(cell(world, "turn_x", 0), 0, 1e-7);
    NEAR(cell(world, "turn_y", 0), 0.04, 1e-7);
    FACT(world, 0, "damping.request", 0, -0.4);
    drove_world_destroy(world);
}

TEST(a_boid_banks_into_its_turn_and_flies_the_same) {
    double vy[2];
    for (int banks = 0; banks < 2; banks++) {
        drove_world *world = create_bare(3);
        set_all(world, "migration.weight=1 migration.toward=direction migration.x=0 migration.z=0");
        set(world, "banking", 0.5 * banks);
        add_rows(world, 1, NAMES("vx", "vy", "vz"), (double[]){0.375, 0, 0});
        step(world, 1);
        vy[banks] = cell(world, "vy", 0);
        CHECK(banks == (drove_column_find(world, "up_y", NULL) != NULL));
        // Half way from (0, 0, 1) to unit(0, 0.04, 0.03) is (0, 0.4, 0.8).
        if (banks) NEAR(cell(world, "up_y", 0), 1 / sqrt(5), 1e-6), NEAR(cell(world, "up_z", 0), 2 / sqrt(5), 1e-6);
        drove_world_destroy(world);
    }
    EXACTLY(vy[0], vy[1]);
}

TEST(wander_is_across_the_heading_smooth_and_even) {
    drove_world *world = create_bare(2);
    set_all(world, "wander.weight=1 budget=0");
    add_boid(world, 10, 10, 0.4, 0);
    double sum = 0, squares = 0, last = fact(world, 0, "wander.request", 1);
    for (int i = 0; i < 8000; i++, step(world, 1)) {
        double now = fact(world, 0, "wander.request", 1);
        CHECK(fact(world, 0, "wander.request", 0) == 0 && fabs(now - last) <= 2.0 / 20);
        sum += now, squares += now * now, last = now;
    }
    NEAR(sum / 8000, 0, 0.1);
    NEAR(squares / 8000, 2.0 / 9, 0.04); // a third, times the mean of t^2 + (1 - t)^2
    drove_world_destroy(world);
}

// Frozen, every boid keeps its heading and its place among the others.
TEST(wander_keeps_a_flock_from_freezing) {
    double disorder[2];
    for (int wanders = 0; wanders < 2; wanders++) {
        drove_world *world = create("boids", 1);
        set(world, "wander.weight", 0.4 * wanders);
        add(world, 400);
        step(world, 10000);
        disorder[wanders] = 1 - measure(world, "polarization");
        drove_world_destroy(world);
    }
    CHECK(disorder[0] < 0.001 && disorder[1] > 5 * disorder[0]);
}

TEST(the_order_decides_who_is_paid_first) {
    drove_world *world = create("boids", 1);
    set_all(world, "budget=1 alignment.weight=0 cohesion.weight=1");
    add_boid(world, 50, 50, 0.4, 0);
    add_boid(world, 50, 52, 0.4, 0);
    FACT(world, 0, "separation.granted", 0, -1), FACT(world, 0, "cohesion.granted", 0, 0);
    choose(world, "order", "cohesion");
    FACT(world, 0, "cohesion.granted", 0, 0.8), FACT(world, 0, "separation.granted", 0, -0.2);
    REFUSED(drove_parameter_set_text(world, "order", "seperation", &error), "'separation'");
    REFUSED(drove_parameter_set_text(world, "order", "wander, wander", &error), "twice");
    CHECK(is_chosen(world, "order", "cohesion"));
    drove_world_destroy(world);
}

static void add_length(void *spent, const char *name, const double *values, size_t count) {
    if (strstr(name, ".granted")) *(double *)spent += hypot(hypot(values[0], values[1]), count == 3 ? values[2] : 0);
}

TEST(no_boid_spends_more_than_the_budget) {
    static const char *const rules[] = {"avoidance.weight", "separation.weight", "alignment.weight", "cohesion.weight",
                                        "migration.weight", "leveling.weight",   "damping.weight",   "wander.weight"};
    int exhausted = 0;
    for (int seed = 0; seed < 20; seed++) {
        draws_start(seed);
        drove_world *world = create("boids-3d", seed);
        for (size_t i = 0; i < COUNT(rules); i++) set(world, rules[i], log_uniform(0.05, 5));
        set(world, "budget", log_uniform(0.1, 3));
        choose(world, "order", seed % 2 ? "wander,damping,cohesion" : "");
        add(world, 200);
        step(world, 50);
        for (uint32_t id = 0; id < 200; id += 5) {
            double spent = 0;
            OK(drove_agent_explain(world, id, add_length, &spent, &error));
            CHECK(spent <= get(world, "budget") * (1 + 1e-6));
            exhausted += spent > get(world, "budget") * (1 - 1e-6);
        }
        drove_world_destroy(world);
    }
    CHECK(exhausted > 200);
}

TEST(the_nearest_count_whatever_their_distance) {
    drove_world *world = create_bare(2);
    set_all(world, "edges=open neighbors=2 cohesion.weight=1 cohesion.radius=200");
    add_boid(world, 0, 0, 0.4, 0);
    add_boid(world, 0, 30, 0.4, 0);
    FACT(world, 0, "cohesion.request", 0, 0.3); // fewer than asked for
    add_boid(world, 50, 0, 0.4, 0);
    add_boid(world, -50, 0, 0.4, 0); // loses the tie
    FACT(world, 0, "cohesion.request", 0.25, 0.15);
    set(world, "cohesion.radius", 1);
    FACT(world, 0, "cohesion.request", 5 / sqrt(34), 3 / sqrt(34));
    drove_world_destroy(world);
}

TEST(groups_flock_only_with_their_mates) {
    drove_world *world = create_bare(2);
    set_all(world, "cohesion.weight=1 groups.a.count=1 groups.b.cohesion.weight=0.5 groups.b.flocks_with=a");
    add_to(world, 0, 50, 50, 0.4, 0);
    add_to(world, 0, 51, 50, 0.4, 0);
    add_to(world, 1, 50, 52, 0.4, 0);
    FACT(world, 0, "cohesion.request", 0.4, 0), FACT(world, 2, "cohesion.request", 0.1, -0.4);
    set_all(world, "groups.a.ignores=a groups.a.flocks_with=b");
    FACT(world, 0, "cohesion.request", 0, 0.8);
    drove_world_destroy(world);
}

static void keep_death(void *kept, const drove_death *death) { *(drove_death *)kept = *death; }

TEST(a_hawk_leads_its_prey_which_flees_and_is_caught) {
    drove_world *world = create_bare(2);
    set_all(world, "groups.dove.count=1 groups.hawk.catches=dove groups.dove.flees=hawk max_acceleration=1");
    add_to(world, 0, 54, 50, 0, 0.375);
    add_to(world, 1, 50, 50, 0, 0);
    FACT(world, 1, "pursuit.request", 0.4, 0.3); // 8 steps away, so toward (4, 3)
    FACT(world, 0, "evasion.request", 0.5, -0.375);
    set(world, "groups.hawk.catch_distance", 4);
    drove_death death = {0};
    drove_deaths_listen(world, keep_death, &death);
    step(world, 1);
    CHECK(death.step == 1 && death.victim == 0 && death.killer == 1 && death.position[0] == 54);
    CHECK(drove_agents_count(world) == 1 && measure(world, "deaths") == 1);
    drove_world_destroy(world);
}

TEST(couzin_obeys_its_zones_and_its_widest_turn) {
    static const struct {
        double x, y, max_turn, degrees;
    } cases[] = {
        {0, 0.5, 180, -90}, {0, 1.5, 180, 180}, {0, 5, 180, 90}, {0, 5, 4, 4}, {-5, 0.1, 180, 0}, {0, 15, 180, 0},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        describe("a neighbor at %g, %g", cases[i].x, cases[i].y);
        drove_world *world = create("couzin", 1);
        set_all(world, "dims=2 noise=0");
        set(world, "max_turn", cases[i].max_turn);
        add_boid(world, 0, 0, 0.3, 0);
        add_boid(world, cases[i].x, cases[i].y, -0.3, 0);
        step(world, 1);
        NEAR(cell(world, "x", 0), 0.3 * cos(cases[i].degrees * PI / 180), 1e-5);
        NEAR(cell(world, "y", 0), 0.3 * sin(cases[i].degrees * PI / 180), 1e-5);
        drove_world_destroy(world);
    }
}

TEST(couzins_noise_is_gaussian) {
    enum { FISH = 20000 };
    drove_world *world = create("couzin", 1);
    set_all(world, "repulsion.radius=0 orientation.radius=0 attraction.radius=0 max_turn=180 noise=0.2");
    static double headings[FISH][3];
    for (int i = 0; i < FISH; i++) headings[i][0] = 1;
    add_rows(world, FISH, NAMES("vx", "vy", "vz"), *headings);
    step(world, 1);
    double second = 0, fourth = 0, sideways = 0;
    for (int i = 0; i < FISH; i++) {
        double angle = acos(fmin(cell(world, "vx", i) / 0.3, 1)) / 0.2;
        second += angle * angle / FISH, fourth += pow(angle, 4) / FISH;
        sideways += (pow(cell(world, "vy", i), 2) - pow(cell(world, "vz", i), 2)) / FISH;
    }
    NEAR(second, 1, 0.03), NEAR(fourth, 3, 0.25), NEAR(sideways, 0, 1e-4);
    drove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(avoidance_steers_past_the_nearest_edge),
        cmocka_unit_test(a_path_over_a_short_cylinder_is_free),
        cmocka_unit_test(migration_heads_for_a_point_or_along_a_direction),
        cmocka_unit_test(the_goal_goes_round_the_waypoints),
        cmocka_unit_test(leveling_opposes_a_climb),
        cmocka_unit_test(damping_takes_back_part_of_the_last_turn),
        cmocka_unit_test(a_boid_banks_into_its_turn_and_flies_the_same),
        cmocka_unit_test(wander_is_across_the_heading_smooth_and_even),
        cmocka_unit_test(wander_keeps_a_flock_from_freezing),
        cmocka_unit_test(the_order_decides_who_is_paid_first),
        cmocka_unit_test(no_boid_spends_more_than_the_budget),
        cmocka_unit_test(the_nearest_count_whatever_their_distance),
        cmocka_unit_test(groups_flock_only_with_their_mates),
        cmocka_unit_test(a_hawk_leads_its_prey_which_flees_and_is_caught),
        cmocka_unit_test(couzin_obeys_its_zones_and_its_widest_turn),
        cmocka_unit_test(couzins_noise_is_gaussian),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
