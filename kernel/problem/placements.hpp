// Every placement of every piece. This is the only place where placements are derived.
//
// They can be listed one by one, which suits any board at all. Or shapes can slide across cells
// that have whole-number coordinates, which says the same in little room: a board too large to have
// its placements written out can still be searched.
//
// Either way, each cell gets a site, its index in one flat array. A shape is then a list of offsets
// from its first site, and nothing after the constructor needs a coordinate.
//
// A listed placement may also take extra items, such as the edges round it, which no other may then
// have. They are numbered after the board's cells, and a search treats them as cells of no area.
#pragma once

#include "support/require.hpp"
#include <array>
#include <compare>
#include <cstdint>
#include <vector>

namespace tilefit {

using Point = std::array<int, 3>;  // with fewer axes, the first are 0

struct Placement {
    int shape;
    int cell;  // the lowest that it covers
    auto operator<=>(const Placement&) const = default;
};

// A placement crosses to Python, and into a checkpoint, as one number.
using Code = std::int64_t;
constexpr int code_cell_bits = 16;

inline Code code_of(Placement placement) {
    return Code{placement.shape} << code_cell_bits | placement.cell;
}

inline Placement placement_of(Code code) {
    require(code >= 0 && code >> code_cell_bits <= INT32_MAX, "not a placement's code");
    return {static_cast<int>(code >> code_cell_bits),
            static_cast<int>(code & ((1 << code_cell_bits) - 1))};
}

constexpr int anywhere = -1;

struct Shape {
    int piece;
    int size;                  // without its extra items
    int only_at;               // the first cell of its one placement, or `anywhere`
    std::vector<int> offsets;  // rising from 0; none if the shape is larger than the board
    int scanned_first = 0;     // the offset that comes first in `scan_order`
};

class Placements {
  public:
    struct Blocks {
        int piece;
        std::vector<Point> points;  // rising
        std::vector<int> extras;    // rising, and numbered from 0
    };

    // `cells` are rising, and are numbered in that order. Unless the shapes `slide`, each is one
    // placement, on just the points that it names.
    Placements(const std::vector<Point>& cells, const std::vector<Blocks>& blocks, bool slide,
               int extra_count);

    int cell_count() const { return static_cast<int>(site_of.size()); }  // with the extra items

    // The cell at an offset from another, or -1.
    int cell_at(int cell, int offset) const { return cell_on[site_of[cell] + offset]; }

    bool exists(Placement placement) const;

    // Calls `visit` with the first cell of each of a shape's placements, rising.
    template <class Visit> void for_each_placement(int shape, Visit visit) const {
        const int only_at = shapes[shape].only_at;
        if (only_at != anywhere) return visit(only_at);
        if (shapes[shape].offsets.empty()) return;
        for (int cell = 0; cell < cell_count(); ++cell)
            if (fits(shapes[shape], cell)) visit(cell);
    }

    bool slide;
    int area;  // the cells that are no extra items
    // The last is the gap: a single cell, whose piece is the problem's last.
    std::vector<Shape> shapes;
    std::vector<int> site_of;  // for each cell
    std::vector<int> cell_on;  // for each site, or -1; padded so that no offset leads outside

    // The cells in lines across the board's shortest side, which keeps a search's edge short;
    // then the extra items. Stored paths depend on this order, so it must never change.
    std::vector<int> scan_order;

  private:
    bool fits(const Shape& shape, int cell) const {
        for (int offset : shape.offsets)
            if (cell_at(cell, offset) < 0) return false;
        return true;
    }
};

}  // namespace tilefit
