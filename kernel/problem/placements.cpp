#include "problem/placements.hpp"

#include <algorithm>
#include <numeric>

#include "support/require.hpp"

namespace tilefit {
namespace {

constexpr int axes = std::tuple_size_v<Point>;
constexpr int max_coordinate = 1 << 20;
constexpr std::size_t max_cells = 1 << code_cell_bits;
constexpr std::int64_t max_sites = 1 << 24;

struct Box {
    Point corner{}, size{};

    explicit Box(const std::vector<Point>& points) {
        require(std::ranges::adjacent_find(points, std::greater_equal{}) == points.end(),
                "points must be distinct and rising");
        if (points.empty()) return;
        Point high = corner = points[0];
        for (const Point& point : points)
            for (int axis = 0; axis < axes; ++axis) {
                corner[axis] = std::min(corner[axis], point[axis]);
                high[axis] = std::max(high[axis], point[axis]);
            }
        for (int axis = 0; axis < axes; ++axis) {
            require(corner[axis] > -max_coordinate && high[axis] < max_coordinate,
                    "a coordinate is out of range");
            size[axis] = high[axis] - corner[axis] + 1;
        }
    }

    bool has(const Point& point) const {
        for (int axis = 0; axis < axes; ++axis)
            if (point[axis] < corner[axis] || point[axis] >= corner[axis] + size[axis])
                return false;
        return true;
    }

    bool holds(const Box& other) const {
        return std::ranges::equal(size, other.size, std::greater_equal{});
    }
};

// Rows are padded by the reach of the shapes, so that one which sticks out meets no other row.
class Flattening {
  public:
    Flattening(const Box& board, const Point& reach) {
        for (int axis = axes - 1; axis >= 0; --axis) {
            strides_[axis] = static_cast<int>(sites);
            margin += std::max(reach[axis] - 1, 0) * strides_[axis];
            sites *= std::max(board.size[axis] + reach[axis] - 1, 1);
            require(sites <= max_sites, "the cells lie too far apart");
        }
    }

    int distance(const Point& from, const Point& to) const {
        int sum = 0;
        for (int axis = 0; axis < axes; ++axis) sum += (to[axis] - from[axis]) * strides_[axis];
        return sum;
    }

    std::int64_t sites = 1;
    int margin = 0;  // the longest offset

  private:
    Point strides_;
};

// A point's coordinates with the board's longest axis first.
auto scan_key(const Box& board) {
    Point order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return std::pair{-board.size[axis], axis}; });
    return [order](const Point& p) { return Point{p[order[0]], p[order[1]], p[order[2]]}; };
}

}  // namespace

Placements::Placements(const std::vector<Point>& cells, const std::vector<Blocks>& blocks,
                       bool sliding, int extra_count)
    : slide(sliding), area(static_cast<int>(cells.size())), scan_order(cells.size()) {
    require(extra_count >= 0 && (extra_count == 0 || !slide), "sliding shapes take no extra items");
    require(cells.size() + extra_count < max_cells, "too many cells");
    const Box board(cells);
    Point reach{1, 1, 1};
    std::vector<bool> has_room;
    for (const Blocks& each : blocks) {
        require(!each.points.empty() || !each.extras.empty(), "a shape is empty");
        require(each.extras.empty() ||
                    (each.extras[0] >= 0 && each.extras.back() < extra_count &&
                     std::ranges::adjacent_find(each.extras, std::greater_equal{}) ==
                         each.extras.end()),
                "extra items must be distinct and rising");
        const Box box(each.points);
        has_room.push_back(board.holds(box));
        for (int axis = 0; axis < axes && has_room.back(); ++axis)
            reach[axis] = std::max(reach[axis], box.size[axis]);
    }

    const Flattening flat(board, reach);
    cell_on.assign(flat.sites + 2 * flat.margin, -1);
    for (const Point& point : cells) {
        cell_on[flat.margin + flat.distance(board.corner, point)] = cell_count();
        site_of.push_back(flat.margin + flat.distance(board.corner, point));
    }
    const auto key = scan_key(board);
    std::iota(scan_order.begin(), scan_order.end(), 0);
    std::ranges::sort(scan_order, {}, [&](int cell) { return key(cells[cell]); });
    for (int cell = area; cell < area + extra_count; ++cell) {
        site_of.push_back(static_cast<int>(cell_on.size()));
        cell_on.push_back(cell);
        scan_order.push_back(cell);
    }

    const auto cell_of = [&](const Point& point) {
        return board.has(point) ? cell_on[flat.margin + flat.distance(board.corner, point)] : -1;
    };
    shapes.reserve(blocks.size() + 1);
    for (const auto& [piece, points, extras] : blocks) {
        const bool fits_box = has_room[shapes.size()];
        Shape& shape =
            shapes.emplace_back(Shape{piece, static_cast<int>(points.size()), anywhere, {}});
        if (!slide) {
            for (const Point& point : points)
                require(cell_of(point) >= 0, "a placement leaves the board");
            shape.only_at = points.empty() ? area + extras[0] : cell_of(points[0]);
        }
        if (!fits_box) continue;
        shape.offsets.reserve(points.size());
        for (const Point& point : points) shape.offsets.push_back(flat.distance(points[0], point));
        for (int extra : extras)
            shape.offsets.push_back(site_of[area + extra] - site_of[shape.only_at]);
        if (!points.empty())
            shape.scanned_first = flat.distance(points[0], std::ranges::min(points, {}, key));
    }
    shapes.push_back({-1, 1, anywhere, {0}});
}

bool Placements::exists(Placement placement) const {
    const auto [number, cell] = placement;
    if (number < 0 || number >= std::ssize(shapes) || cell < 0 || cell >= cell_count())
        return false;
    const Shape& shape = shapes[number];
    if (shape.only_at != anywhere) return shape.only_at == cell;
    return !shape.offsets.empty() && fits(shape, cell);
}

}  // namespace tilefit
