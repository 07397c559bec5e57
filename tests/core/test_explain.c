// The facts behind an agent's decision.
#include "support.h"

typedef struct facts {
    char names[64][64];
    double values[64][3];
    size_t count;
} facts;

static void note(void *context, const char *name, const double *values, size_t count) {
    facts *all = context;
    CHECK(all->count < COUNT(all->names) && strlen(name) < sizeof *all->names && count <= 3);
    memcpy(all->names[all->count], name, strlen(name));
    memcpy(all->values[all->count++], values, count * sizeof *values);
}

static facts explain(drove_world *world, uint32_t id) {
    facts all = {0};
    OK(drove_agent_explain(world, id, note, &all, &error));
    return all;
}

// NaN if there is no such fact.
static double told(const facts *all, const char *name, int axis) {
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->names[i], name) == 0) return all->values[i][axis];
    return NAN;
}

TEST(an_animal_tells_its_target_and_thresholds) {
    drove_world *world = create("zoo", 1);
    add_rows(world, 3, NAMES("x", "y", "r", "g", "b", "tolerance"),
             (double[]){100, 100, 0, 0, 0, 60, 130, 140, 30, 40, 0, 60, 800, 500, 0, 0, 0, 60});
    facts near = explain(world, 0), alone = explain(world, 2);
    CHECK(told(&near, "sight", 0) == 100 && told(&near, "touch", 0) == 16 && told(&near, "likes_below", 0) == 60);
    NEAR(told(&near, "loathes_above", 0), 255 * sqrt(3) - 120, 1e-4);
    CHECK(told(&near, "target.id", 0) == 1 && told(&near, "target.color_distance", 0) == 50);
    CHECK(told(&near, "target.offset", 0) == 30 && told(&near, "target.offset", 1) == 40);
    CHECK(isnan(told(&alone, "target.id", 0)) && told(&alone, "mood", 0) == 0);
    step(world, 1);
    EXACTLY(cell(world, "mood", 0), told(&near, "mood", 0));
    drove_world_destroy(world);
}

TEST(what_a_boid_is_granted_is_its_next_acceleration) {
    drove_world *world = create("boids", 2);
    set(world, "min_speed", 0);
    set(world, "budget", 0.6);
    add(world, 600);
    set(world, "max_speed", 100); // so that no step is cut short
    for (uint32_t id = 0; id < 20; id++) {
        facts all = explain(world, id);
        double spent = 0, wanted[2] = {cell(world, "vx", id), cell(world, "vy", id)};
        for (size_t i = 0; i < all.count; i++) {
            if (!strstr(all.names[i], ".granted")) continue;
            spent += hypot(all.values[i][0], all.values[i][1]);
            for (int a = 0; a < 2; a++) wanted[a] += 0.05 * all.values[i][a];
        }
        CHECK(spent <= 0.6 + 1e-6 && told(&all, "separation.radius", 0) == 4);
        step(world, 1);
        for (int a = 0; a < 2; a++) NEAR(cell(world, VELOCITIES[a], id), wanted[a], 1e-6);
    }
    drove_world_destroy(world);
}

TEST(asking_never_changes_a_run) {
    for (size_t m = 0; drove_model_at(m); m++) {
        describe("%s", drove_model_at(m)->name);
        drove_world *asked = create(drove_model_at(m)->name, 3), *left = create(drove_model_at(m)->name, 3);
        add(asked, 100), add(left, 100);
        for (size_t row = 0; row < 20; row++) {
            explain(asked, (uint32_t)cell(asked, "id", row));
            CHECK(drove_world_hash(asked) == drove_world_hash(left));
            step(asked, 1), step(left, 1);
        }
        CHECK(drove_world_hash(asked) == drove_world_hash(left));
        REFUSED(drove_agent_explain(asked, 100, note, NULL, &error), "no agent");
        drove_world_destroy(asked), drove_world_destroy(left);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animal_tells_its_target_and_thresholds),
        cmocka_unit_test(what_a_boid_is_granted_is_its_next_acceleration),
        cmocka_unit_test(asking_never_changes_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
