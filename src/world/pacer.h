// Finds how many agents a machine can show at a smooth rate. It is no part of a run's state.
#pragma once

#include "base/base.h"

typedef struct Window {
    double seconds, work; // in all
    double longest;       // of the frames
    int frames;
} Window;

typedef struct Pacer {
    double count;  // that the window's frames were shown with
    bool changing; // another has just been suggested
    Window window;
    double display_rate;          // if the display is too slow to reach the usual rates; else 0
    double fits, too_many;        // the answer is between these; 0 if not known
    double work_that_fits;        // seconds a frame
    double slow_count, slow_rate; // where the rate last rose, in the present run of slow windows if there is one
    int strikes;                  // slow windows in a row, at a count that has fitted
} Pacer;

double dv_pacer_suggest(Pacer *pacer, double count, double frame_seconds, double work_seconds);
