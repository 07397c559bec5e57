// The pool, a host's job system, and worlds side by side. These also run under the thread sanitizer.
#include "support.h"

#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LARGE = 5000 }; // enough agents for the pool to start

static drove_world *create_large(const char *model, drove_options options) {
    options.seed = 8;
    drove_world *world = create_with(model, options);
    choose(world, "update", "together");
    crowd(world, LARGE);
    return world;
}

static void check_same_run(drove_world *world, drove_world *alone) {
    step(world, 4);
    step(alone, 4);
    CHECK(drove_world_hash(world) == drove_world_hash(alone));
    const drove_field *field;
    for (size_t i = 0; (field = drove_measure_at(world, i)); i++)
        EXACTLY(measure(world, field->name), measure(alone, field->name));
    drove_world_destroy(world);
    drove_world_destroy(alone);
}

TEST(the_thread_count_changes_nothing) {
    const drove_model *model;
    for (size_t m = 0; (model = drove_model_at(m)); m++)
        for (uint32_t threads = 2; threads <= 7; threads += 5) {
            describe("%s, %u threads", model->name, threads);
            check_same_run(create_large(model->name, (drove_options){.threads = threads}),
                           create_large(model->name, (drove_options){.threads = 1}));
        }
}

static void run_backward(void *context, drove_task_fn *task, void *job, size_t count) {
    *(size_t *)context += count;
    while (count > 0) task(job, --count);
}

TEST(a_host_may_run_tasks_in_any_order) {
    const drove_model *model;
    for (size_t m = 0; (model = drove_model_at(m)); m++) {
        describe("%s", model->name);
        size_t tasks = 0;
        check_same_run(
            create_large(model->name, (drove_options){.threads = 5, .parallel = run_backward, .context = &tasks}),
            create_large(model->name, (drove_options){.threads = 1}));
        CHECK(tasks > 4);
    }
}

TEST(a_sleeping_pool_wakes) {
    drove_world *world = create_large("boids", (drove_options){.threads = 3});
    drove_world *alone = create_large("boids", (drove_options){.threads = 1});
    for (long pause = 1000; pause < 50000000; pause *= 3) {
        step(world, 1);
        step(alone, 1);
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
    }
    check_same_run(world, alone);
}

// The child has the pool's memory but none of its threads. It takes `steps` steps and must then have `wanted`.
static void check_child(drove_world *world, uint64_t steps, uint64_t wanted) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(60);
        bool same = drove_world_step(world, steps, NULL) == DROVE_OK && drove_world_hash(world) == wanted;
        drove_world_destroy(world);
        _exit(same ? 0 : 1);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

TEST(a_forked_child_carries_on) {
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
    skip(); // it does not support starting threads in the child of a process that has some
#endif
#endif
    drove_world *world = create_large("boids", (drove_options){.threads = 3});
    drove_world *alone = create_large("boids", (drove_options){.threads = 1});
    step(world, 2);
    step(alone, 5);
    check_child(world, 0, drove_world_hash(world));
    check_child(world, 3, drove_world_hash(alone));
    step(world, 3);
    check_same_run(world, alone);
}

static void *step_elsewhere(void *world) { return drove_world_step(world, 5, NULL) == DROVE_OK ? world : NULL; }

TEST(worlds_share_nothing) {
    drove_world *worlds[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = create_large("zoo", (drove_options){.threads = 2});
        CHECK(pthread_create(&threads[i], NULL, step_elsewhere, worlds[i]) == 0);
    }
    for (int i = 0; i < 2; i++) {
        void *result;
        CHECK(pthread_join(threads[i], &result) == 0 && result);
    }
    check_same_run(worlds[0], worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_thread_count_changes_nothing),
        cmocka_unit_test(a_host_may_run_tasks_in_any_order),
        cmocka_unit_test(a_sleeping_pool_wakes),
        cmocka_unit_test(a_forked_child_carries_on),
        cmocka_unit_test(worlds_share_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
