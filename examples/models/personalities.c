// Boids with the zoo's personalities: each flocks with those of a like color, and flees those of a very unlike one.
#include <drove/model.h>

enum { SIGHT, LIKES, FEARS };
static const drove_variable parameters[] = {{"sight", 60, 0, 200, "How far one sees."},
                                            {"likes", 90, 0, 442, "Colors closer than this are friends."},
                                            {"fears", 150, 0, 442, "Colors farther than this are feared."}};
static const drove_variable fields[] = {{"r", 0, 0, 255}, {"g", 0, 0, 255}, {"b", 0, 0, 255}};

static void start(drove_agent *self) {
    for (int i = 0; i < 3; i++) self->fields[i] = 255 * drove_random(self);
}

static void steer(drove_agent *self, const drove_neighbor *neighbors, size_t count) {
    drove_vector wish = {0};
    for (const drove_neighbor *other = neighbors; other < neighbors + count; other++) {
        const float *mine = self->fields, *its = other->fields;
        float unlike = drove_length((drove_vector){mine[0] - its[0], mine[1] - its[1], mine[2] - its[2]});
        if (other->distance < 14 || unlike > self->parameters[FEARS])
            wish = drove_minus(wish, drove_times(drove_unit(other->offset), 60 / (other->distance + 1)));
        else if (unlike < self->parameters[LIKES])
            wish = drove_plus(wish, drove_plus(other->velocity, drove_unit(other->offset)));
    }
    self->velocity = drove_times(drove_unit(drove_plus(self->velocity, drove_clip(wish, 0.3F))), 2);
}

static const drove_phase phases[] = {{steer, "sight"}};
static const drove_setting world[] = {{"width", 1000}, {"height", 600}, {"cluster_distance", 30}};
DROVE_MODEL(.name = "personalities", .agents = 400, .parameters = DROVE_TABLE(parameters),
            .fields = DROVE_TABLE(fields), .phases = DROVE_TABLE(phases), .world = DROVE_TABLE(world), .start = start);
