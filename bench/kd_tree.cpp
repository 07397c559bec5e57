// Times nanoflann's share of a simulation: each step rebuilds the tree and searches once for every point.
// It prints searches a second, and the mean number of neighbors found.
//
//   kd_tree radius|nearest AGENTS STEPS SIDE RADIUS
//
// Between steps, untimed, the points move and are put in the tree's own order, which is the kindest to its caches.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <nanoflann.hpp>
#include <random>
#include <string>
#include <vector>

namespace {

using Point = std::array<float, 2>;

struct Cloud : std::vector<Point> {
    using std::vector<Point>::vector;
    size_t kdtree_get_point_count() const { return size(); }
    float kdtree_get_pt(size_t index, size_t axis) const { return (*this)[index][axis]; }
    template <class Box> bool kdtree_get_bbox(Box & /*unknown*/) const { return false; }
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2, uint32_t>;

// A result set that only counts, so that nothing is stored or sorted.
class Counter {
    float radius_squared;
    size_t count = 0;

  public:
    using DistanceType = float;
    explicit Counter(float radius) : radius_squared(radius * radius) {}
    size_t size() const { return count; }
    static bool full() { return true; }
    static void sort() {}
    float worstDist() const { return radius_squared; }
    bool addPoint(float /*distance*/, uint32_t /*index*/) { return ++count > 0; }
};

// Each point finds itself too, which these two leave out.
size_t count_within(const Tree &tree, const Point &point, float radius) {
    Counter counter(radius);
    tree.findNeighbors(counter, point.data(), {});
    return counter.size() - 1;
}

size_t count_nearest(const Tree &tree, const Point &point, float radius) {
    std::array<uint32_t, 2> indices{};
    std::array<float, 2> squares{};
    tree.knnSearch(point.data(), 2, indices.data(), squares.data());
    return squares[1] <= radius * radius ? 1 : 0;
}

// The tree's permutation is vAcc up to version 1.4, and vAcc_ from 1.5.
const std::vector<uint32_t> &order_of(const Tree &tree) {
#if NANOFLANN_VERSION < 0x150
    return tree.vAcc;
#else
    return tree.vAcc_;
#endif
}

void move(Cloud &cloud, const Tree &tree, float side, float stride, std::mt19937 &random) {
    std::uniform_real_distribution<float> shift(-stride, stride);
    const std::vector<Point> before = cloud;
    for (size_t i = 0; i < before.size(); i++)
        for (size_t axis = 0; axis < 2; axis++)
            cloud[i][axis] = std::clamp(before[order_of(tree)[i]][axis] + shift(random), 0.F, side);
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 6) {
        std::fputs("usage: kd_tree radius|nearest AGENTS STEPS SIDE RADIUS\n", stderr);
        return 2;
    }
    const bool nearest = std::string(argv[1]) == "nearest";
    const size_t agents = std::stoul(argv[2]), steps = std::stoul(argv[3]);
    const float side = std::stof(argv[4]), radius = std::stof(argv[5]);

    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to be the same
    std::uniform_real_distribution<float> anywhere(0, side);
    Cloud cloud(agents);
    for (Point &point : cloud) point = {anywhere(random), anywhere(random)};
    Tree tree(2, cloud, {16}); // points in a leaf; 8, 32 and 64 are no faster

    std::chrono::duration<double> seconds{};
    size_t found = 0;
    for (size_t step = 0; step < steps; step++) {
        move(cloud, tree, side, radius / 20, random);
        const auto start = std::chrono::steady_clock::now();
        tree.buildIndex();
        for (const Point &point : cloud)
            found += nearest ? count_nearest(tree, point, radius) : count_within(tree, point, radius);
        seconds += std::chrono::steady_clock::now() - start;
    }
    const auto searches = static_cast<double>(agents * steps);
    std::printf("%.0f %.2f\n", searches / seconds.count(), static_cast<double>(found) / searches);
} catch (const std::exception &error) {
    std::fprintf(stderr, "kd_tree: %s\n", error.what());
    return 1;
}
