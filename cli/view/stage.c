#include "view/stage.h"

#include "draw/figures.h"
#include "draw/picture.h"
#include "draw/scenery.h"

enum { MARGIN = 12 };
enum { CROWD = 10000 };   // more agents than this are drawn in one plain pass
enum { LARGEST_DOT = 4 }; // pixels; in a crowd, figures shorter than this are dots
static const double LEAST_ZOOM = 0.25, MOST_ZOOM = 4096;

// ---- Zoom and pan ----

void stage_fit(Stage *stage) { stage->zoom = 1, stage->shift = (Point){0, 0}; }

void stage_pan(Stage *stage, Point by) { stage->shift = (Point){stage->shift.x + by.x, stage->shift.y + by.y}; }

void stage_zoom(Stage *stage, double factor, Point about) {
    double zoom = fmin(MOST_ZOOM, fmax(LEAST_ZOOM, stage->zoom * factor)), growth = zoom / stage->zoom - 1;
    Point middle = {stage->mesh.size.x / 2 + stage->shift.x, stage->mesh.size.y / 2 + stage->shift.y};
    stage_pan(stage, (Point){growth * (middle.x - about.x), growth * (middle.y - about.y)});
    stage->zoom = zoom;
}

static bool lay_out(Stage *stage, drove_world *world, Fault *fault) {
    View *view = &stage->view;
    Point size = stage->mesh.size;
    Point room = {stage->zoom * fmax(1, size.x - 2 * MARGIN), stage->zoom * fmax(1, size.y - 2 * MARGIN)};
    if (!view_fit(view, world, room, &stage->camera, fault)) return false;
    view->origin.x += (size.x - view->size.x) / 2 + stage->shift.x;
    view->origin.y += (size.y - view->size.y) / 2 + stage->shift.y;
    return true;
}

bool stage_locate(const Stage *stage, Point point, double position[3]) {
    return stage->view.dims && view_locate(&stage->view, point, position);
}

// ---- A crowd. Setting a pixel costs far less than a triangle, and a dart that small has no shape to show. ----

typedef struct Crowd {
    Cast cast;
    Stage *stage;
    SDL_Point pixels;
    bool has_dots;
} Crowd;

static void draw_dot(const Crowd *crowd, Point at, double length, Color color) {
    double density = crowd->stage->mesh.density;
    int left = (int)(at.x * density), top = (int)(at.y * density), side = length * density < 2.5 ? 1 : 2;
    if (left < 0 || top < 0 || left + side > crowd->pixels.x || top + side > crowd->pixels.y) return;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++)
            crowd->stage->dots[y * crowd->pixels.x + x] = 0xff000000 | (uint32_t)color;
}

static void draw_one_of_many(void *context, const Figure *figure) {
    const Crowd *crowd = context;
    Point at = view_point(crowd->cast.view, figure->position), size = crowd->stage->mesh.size;
    double length = figure->length * crowd->cast.view->scale;
    if (at.x < -length || at.y < -length || at.x > size.x + length || at.y > size.y + length) return;
    if (crowd->has_dots && length < LARGEST_DOT)
        draw_dot(crowd, at, length, figure->color);
    else
        figure_draw(&crowd->cast, figure);
}

static bool draw_crowd(Stage *stage, const Canvas *canvas, drove_world *world, Fault *fault) {
    Mesh *mesh = &stage->mesh;
    Crowd crowd = {.stage = stage, {(int)(mesh->size.x * mesh->density), (int)(mesh->size.y * mesh->density)}};
    cast_prepare(&crowd.cast, canvas, &stage->view, world);
    scenery_draw_ground(canvas, &stage->view, world);
    Obstacle obstacle;
    for (size_t cursor = 0; obstacle_next(world, &cursor, &obstacle);) obstacle_draw(canvas, &stage->view, &obstacle);
    crowd.has_dots = crowd.cast.length * stage->view.scale < LARGEST_DOT;
    if (!crowd.has_dots) return cast_visit(&crowd.cast, world, draw_one_of_many, &crowd, fault);

    size_t area = (size_t)crowd.pixels.x * (size_t)crowd.pixels.y;
    uint32_t *dots = heap_reserve(stage->dots, &stage->dot_capacity, area, sizeof *dots);
    if (!dots) return FAIL_MEMORY(fault);
    stage->dots = memset(dots, 0, area * sizeof *dots);
    mesh_flush(mesh); // the scenery goes under the dots, and the few large figures over them
    return cast_visit(&crowd.cast, world, draw_one_of_many, &crowd, fault) &&
           (sdl_draw_pixels(mesh->renderer, &stage->dot_texture, SDL_PIXELFORMAT_ARGB8888, dots, crowd.pixels, 0) ||
            FAIL_SDL(fault, "draw"));
}

bool stage_draw(Stage *stage, const Show *show, Fault *fault) {
    drove_world *world = show->play.world;
    Canvas canvas = mesh_canvas(&stage->mesh);
    if (!lay_out(stage, world, fault)) return false;
    bool drawn = drove_agents_count(world) > CROWD && !show->trails.steps
                     ? draw_crowd(stage, &canvas, world, fault)
                     : picture_draw_world(&canvas, &stage->view, world, &show->trails, fault);
    return drawn && (mesh_flush(&stage->mesh) || FAIL_SDL(fault, "draw"));
}
