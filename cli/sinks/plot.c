// The sink that plots the measures over time.
#include "sinks/sink.h"

#include "draw/canvas_file.h"
#include "draw/history.h"
#include <inttypes.h>
#include <stdlib.h>

static bool prepare(Output *output, const Play *play, Fault *fault) {
    if (!canvas_check(output->path, fault) || !columns_list(&output->columns, play->world, drove_measure_at, fault))
        return false;
    output->state = history_create(&output->columns);
    if (!output->state) return FAIL_MEMORY(fault);
    return !output->earlier || history_load(output->state, output->earlier->state) || FAIL_STATE(fault, output);
}

static bool add_frame(Output *output, const Play *play, Fault *fault) {
    double row[MAX_COLUMNS];
    if (!row_of_measures(play->world, &output->columns, row, fault)) return false;
    history_add(output->state, (double)drove_world_clock(play->world), row);
    return true;
}

static bool draw(Output *output, const Play *play, Fault *fault) {
    char title[128];
    snprintf(title, sizeof title, "%s · seed %" PRIu64, drove_world_model(play->world)->name,
             drove_world_seed(play->world));
    Canvas canvas;
    if (!canvas_open(&canvas, output->path, (unsigned)output->style->size, output->stream, fault)) return false;
    history_draw(output->state, &canvas, title);
    return canvas_close(&canvas, output->path, fault);
}

static void save(const Output *output, FILE *note) { history_save(output->state, note); }

static void release(Output *output) { free(output->state); }

const Sink plot_sink = {.prepare = prepare, .frame = add_frame, .end = draw, .release = release, .save = save};
