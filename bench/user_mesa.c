// The rule of mesa-flocking, written plainly as a user's model.
#include <drove/model.h>

enum { VISION, SEPARATION, COHERE, SEPARATE, MATCH, SPEED };
static const drove_variable parameters[] = {
    {"vision", 15, 0, 1000},     {"separation", 1, 0, 1000}, {"cohere", 0.03, 0, 100},
    {"separate", 0.015, 0, 100}, {"match", 0.05, 0, 100},    {"speed", 1, 0.001, 100},
};

// Everyone flies at `speed`, so the sum of the headings is that of the velocities over it.
static void flock(drove_agent *self, const drove_neighbor *neighbors, size_t count) {
    const double *p = self->parameters;
    drove_vector offsets = {0}, close = {0}, velocities = {0};
    for (const drove_neighbor *other = neighbors; other < neighbors + count; other++) {
        offsets = drove_plus(offsets, other->offset);
        velocities = drove_plus(velocities, other->velocity);
        if (other->distance <= p[SEPARATION]) close = drove_plus(close, other->offset);
    }
    drove_vector pull = drove_minus(drove_times(offsets, (float)p[COHERE]), drove_times(close, (float)p[SEPARATE]));
    pull = drove_plus(pull, drove_times(velocities, (float)(p[MATCH] / p[SPEED])));
    drove_vector heading = drove_plus(drove_unit(self->velocity), drove_times(pull, count ? 1 / (float)count : 0));
    self->velocity = drove_times(drove_unit(heading), (float)p[SPEED]);
}

static void start(drove_agent *self) { self->velocity = drove_times(self->velocity, (float)self->parameters[SPEED]); }

static const drove_phase phases[] = {{flock, "vision"}};
static const drove_setting world[] = {{"width", 150}, {"height", 150}, {"depth", 150}};
DROVE_MODEL(.name = "user-mesa", .agents = 400, .parameters = DROVE_TABLE(parameters), .phases = DROVE_TABLE(phases),
            .world = DROVE_TABLE(world), .start = start);
