// A run that someone watches and changes. It keeps each change, so that it is still a scenario.
#ifndef CLI_VIEW_SHOW_H
#define CLI_VIEW_SHOW_H

#include "draw/trails.h"
#include "play.h"

#define NO_WINDOW_ADVICE "'drove run ... --out run.html' writes a page that plays the run in any browser"

// Starts as {0}.
typedef struct Show {
    Scenario scenario;
    Play play;
    Trails trails;
    uint64_t pause_at; // a step, or 0
    bool paused;
    bool auto_population;
    Cue *changes; // in the scenario's arena
    size_t change_count;
} Show;

bool show_step(Show *show, Fault *fault);
bool show_add(Show *show, const double position[3], Fault *fault); // one agent
bool show_set_population(Show *show, size_t count, Fault *fault);
bool show_write(Show *show, FILE *out, const char *path, Fault *fault); // as a scenario that ends at the present step
void show_release(Show *show);

// Plays the show in a window until that is closed.
bool window_run(Show *show, Fault *fault);

#endif
