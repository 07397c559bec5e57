// What the commands that run simulations share: their options for a scenario, a fresh seed, and signals to stop.
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "flags.h"
#include "formats/scenario.h"

// clang-format off
#define MODEL_FLAG {"--model", "FILE", "the .c file or shared library of a model of your own that the run names"}
// clang-format on

// Loads the file of --model, if that was given.
bool invocation_load_module(Module *module, const Arguments *arguments, Fault *fault);

// Loads what `operand` names: a built-in model, a scenario, or the file of a user's model. `file` is NULL or the value
// of --model. Always call scenario_release afterwards.
bool invocation_load_named(Scenario *scenario, const char *operand, const char *file, Fault *fault);
bool invocation_load(Scenario *scenario, const Arguments *arguments, Fault *fault); // the same, from the arguments

// Lays --agents, --steps, --seed, --set, --init, --init-frame and --column over the scenario.
bool invocation_override(Scenario *scenario, const Arguments *arguments, Fault *fault);

uint64_t invocation_fresh_seed(void); // below 10^15, so that JavaScript and spreadsheets keep it

// From then on SIGINT, SIGTERM and SIGHUP only ask the command to stop. Any thread may ask whether they have.
void invocation_catch_signals(void);
bool invocation_stopped(void);

#endif
