// A user's model that uses all of drove/model.h: random draws, the portable functions, births, deaths and measures.
#include <drove/model.h>

enum { SIGHT };
enum { PHASE, AGE };
static const drove_variable parameters[] = {{"sight", 6, 0, 100}};
static const drove_variable fields[] = {{"phase", 0, -4, 4}, {"age", 0, 0, 1e6, .type = DROVE_INTEGER}};

static void start(drove_agent *self) { self->fields[PHASE] = 6 * drove_random(self) - 3; }

// Float sums, which would show any change in the neighbors' order.
static void swarm(drove_agent *self, const drove_neighbor *neighbors, size_t count) {
    float sin = (float)drove_sin(self->fields[PHASE]), cos = (float)drove_cos(self->fields[PHASE]);
    float urge = (float)drove_log(1.5 + drove_random(self));
    drove_vector pull = drove_times(drove_random_direction(self), urge);
    for (const drove_neighbor *other = neighbors; other < neighbors + count; other++) {
        sin += other->fields[PHASE] / (1 + other->distance);
        pull = drove_plus(pull, drove_minus(other->velocity, drove_times(other->offset, 0.1F)));
    }
    self->fields[PHASE] = (float)drove_atan2(sin, cos);
    self->velocity = drove_clip(drove_plus(self->velocity, drove_times(pull, 0.1F)), 1);
}

static void breed(drove_agent *self, const drove_neighbor *neighbors, size_t count) {
    self->fields[AGE]++;
    if (drove_random(self) < 0.01 * drove_exp(-(double)count / 4))
        drove_give_birth(self, drove_random_direction(self))[AGE] = 0;
    if (count > 0 && drove_random(self) < 0.007) drove_die(self, neighbors[0].id);
}

static double phase_of(const drove_agent *agent) { return agent->fields[PHASE] * agent->position[0]; }

static const drove_phase phases[] = {{swarm, "sight"}, {breed, "sight"}};
static const drove_measure measures[] = {{"moment", .mean_of = phase_of}};
DROVE_MODEL(.name = "user", .parameters = DROVE_TABLE(parameters), .fields = DROVE_TABLE(fields),
            .phases = DROVE_TABLE(phases), .measures = DROVE_TABLE(measures), .start = start);
