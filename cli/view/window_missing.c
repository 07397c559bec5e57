#include "view/show.h"

bool window_run(Show *show, Fault *fault) {
    (void)show;
    return FAIL_SYSTEM(fault, NOWHERE, "this drove was built without SDL2 (libsdl2-dev); " NO_WINDOW_ADVICE);
}
