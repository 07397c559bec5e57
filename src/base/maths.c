#include "base/maths.h"

double dv_power_of_two_from(double x) {
    double power = 1;
    while (power < x) power *= 2;
    while (power / 2 >= x) power /= 2;
    return power;
}

// Each pass of r = (x r)^(1/4) quarters the error in the cube root's logarithm.
double dv_root(double x, int degree) {
    double root = SQRT(x);
    for (int pass = 0; degree == 3 && pass < 16; pass++) root = SQRT(SQRT(x * root));
    return root;
}

// Taylor's series, within an eighth of a turn of the nearest axis.
Rotation dv_rotation(double turns) {
    double within_turn = turns - rounded(turns), quarters = rounded(4 * within_turn);
    double x = (within_turn - quarters / 4) * TAU, x2 = x * x, cos = 1, sin = 1;
    UNROLLED_UNLESS_SMALL for (int n = 16; n > 0; n -= 2) {
        cos = 1 - cos * x2 * (1.0 / (n * (n - 1)));
        sin = 1 - sin * x2 * (1.0 / (n * (n + 1)));
    }
    sin *= x;
    switch (quarters >= -2 ? (int)(quarters + 4) % 4 : 0) {
    case 1: return (Rotation){-sin, cos};
    case 2: return (Rotation){-cos, -sin};
    case 3: return (Rotation){sin, -cos};
    default: return (Rotation){cos, sin};
    }
}

// The arc tangent of a slope in [0, 1]: halve the angle twice, then sum Gregory's series.
static double turns_of_slope(double slope) {
    for (int halving = 0; halving < 2; halving++) slope /= 1 + SQRT(1 + slope * slope);
    double sum = 0;
    UNROLLED_UNLESS_SMALL for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - sum * slope * slope;
    return 4 * slope * sum / TAU;
}

double dv_turns_to(double x, double y) {
    double across = magnitude(x), up = magnitude(y);
    if (across == 0 && up == 0) return 0;
    double turns = up <= across ? turns_of_slope(up / across) : 0.25 - turns_of_slope(across / up);
    if (x < 0) turns = 0.5 - turns;
    return y < 0 ? -turns : turns;
}
