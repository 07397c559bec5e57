#include "view/input.h"

enum { CLICK_SLACK = 4, PAN_STEP = 60 }; // pixels
static const double ZOOM_STEP = 1.25, SLOWEST = 1.0 / 16, FASTEST = 64;

// Signs come as text, which is right on every layout of keyboard.
static bool type(Controls *controls, Stage *stage, Show *show, char character, Fault *fault) {
    Point middle = {stage->mesh.size.x / 2, stage->mesh.size.y / 2};
    switch (character) {
    case '.': show->paused = true; return show_step(show, fault);
    case '+':
    case '=': stage_zoom(stage, ZOOM_STEP, middle); break;
    case '-': stage_zoom(stage, 1 / ZOOM_STEP, middle); break;
    case '0': stage_fit(stage); break;
    case '[': controls->speed = fmax(SLOWEST, controls->speed / 2); break;
    case ']': controls->speed = fmin(FASTEST, controls->speed * 2); break;
    default: break;
    }
    return true;
}

static bool add_at(const Stage *stage, Show *show, Point point, Fault *fault) {
    double position[3];
    return point.y >= stage->mesh.size.y || !stage_locate(stage, point, position) || show_add(show, position, fault);
}

static bool press(Controls *controls, Stage *stage, Show *show, const SDL_KeyboardEvent *key, Fault *fault) {
    switch (key->keysym.sym) {
    case SDLK_SPACE: show->paused ^= !key->repeat; break;
    case SDLK_RETURN: return add_at(stage, show, (Point){stage->mesh.size.x / 2, stage->mesh.size.y / 2}, fault);
    case SDLK_LEFT: stage_pan(stage, (Point){PAN_STEP, 0}); break;
    case SDLK_RIGHT: stage_pan(stage, (Point){-PAN_STEP, 0}); break;
    case SDLK_UP: stage_pan(stage, (Point){0, PAN_STEP}); break;
    case SDLK_DOWN: stage_pan(stage, (Point){0, -PAN_STEP}); break;
    case SDLK_q:
    case SDLK_ESCAPE: controls->closed = true; break;
    default: break;
    }
    return true;
}

static void move(Controls *controls, Stage *stage, Point to) {
    Point way = {to.x - controls->grip.x, to.y - controls->grip.y};
    controls->pointer = to;
    controls->dragging |= controls->pressed && hypot(way.x, way.y) > CLICK_SLACK;
    if (!controls->dragging) return;
    stage_pan(stage, way);
    controls->grip = to;
}

static bool click(Controls *controls, const Stage *stage, Show *show, const SDL_MouseButtonEvent *button,
                  Fault *fault) {
    if (button->button != SDL_BUTTON_LEFT) return true;
    bool clicked = controls->pressed && !controls->dragging && button->state == SDL_RELEASED;
    controls->pressed = button->state == SDL_PRESSED;
    controls->dragging = false;
    controls->grip = (Point){button->x, button->y};
    return !clicked || add_at(stage, show, controls->grip, fault);
}

bool input_handle(Controls *controls, Stage *stage, Show *show, const SDL_Event *event, bool *changed, Fault *fault) {
    *changed |= event->type != SDL_MOUSEMOTION || controls->pressed;
    switch (event->type) {
    case SDL_TEXTINPUT: return type(controls, stage, show, event->text.text[0], fault);
    case SDL_KEYDOWN: return press(controls, stage, show, &event->key, fault);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return click(controls, stage, show, &event->button, fault);
    case SDL_MOUSEMOTION: move(controls, stage, (Point){event->motion.x, event->motion.y}); break;
    case SDL_MOUSEWHEEL: stage_zoom(stage, pow(ZOOM_STEP, event->wheel.preciseY), controls->pointer); break;
    case SDL_QUIT: controls->closed = true; break;
    default: break;
    }
    return true;
}
