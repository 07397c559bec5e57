// A user model that calls back into the core.
#include <drove/model.h>

static const drove_variable parameters[] = {{"sight", 5, 0, 100, "How far one sees."}};

static void follow(drove_agent *self, const drove_neighbor *neighbors, size_t count) {
    for (size_t i = 0; i < count; i++) self->velocity = drove_plus(self->velocity, neighbors[i].velocity);
    self->velocity.x += (float)drove_sin(self->velocity.y);
    self->velocity = drove_unit(self->velocity);
}

static const drove_phase phases[] = {{follow, "sight"}};
DROVE_MODEL(.name = "drifters", .parameters = DROVE_TABLE(parameters), .phases = DROVE_TABLE(phases));
