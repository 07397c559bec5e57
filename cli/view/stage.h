// The part of the window that shows the world, and how the user has zoomed and moved it.
#ifndef CLI_VIEW_STAGE_H
#define CLI_VIEW_STAGE_H

#include "view/mesh.h"
#include "view/show.h"

typedef struct Stage {
    Mesh mesh; // its size is the stage's
    Camera camera;
    double zoom; // 1 fits the world
    Point shift; // of the world's middle from the stage's
    View view;   // as last drawn
    uint32_t *dots;
    size_t dot_capacity;
    SDL_Texture *dot_texture;
} Stage;

bool stage_draw(Stage *stage, const Show *show, Fault *fault);
void stage_zoom(Stage *stage, double factor, Point about);
void stage_pan(Stage *stage, Point by);
void stage_fit(Stage *stage);

// The position that is drawn at `point`; in 3D, half way through the box. False if the point is outside the world.
bool stage_locate(const Stage *stage, Point point, double position[3]);

#endif
