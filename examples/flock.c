// The least that a program needs. It prints the hash that this gives too:
//
//     drove run boids --seed 7 --agents 400 --steps 200 --set cohesion.weight=0.5
#include <drove/drove.h>
#include <inttypes.h>
#include <stdio.h>

int main(void) {
    drove_options options = {.size = sizeof options, .seed = 7};
    drove_world *world;
    drove_error error;
    double polarization;
    if (drove_world_create("boids", &options, &world, &error) ||
        drove_parameter_set(world, "cohesion.weight", 0.5, &error) ||
        drove_agents_add(world, 400, NULL, 0, NULL, &error) || drove_world_step(world, 200, &error) ||
        drove_measure_take(world, "polarization", &polarization, &error)) {
        fprintf(stderr, "%s\n", error.message);
        drove_world_destroy(world);
        return 1;
    }
    printf("polarization %.3f\nhash %016" PRIx64 "\n", polarization, drove_world_hash(world));
    drove_world_destroy(world);
    return 0;
}
