// A square, some tetrominoes fixed on it, and how many of each shape are still to be packed.
// A cell is 16 * row + column. A shape is a mask of such cells, and lies at its top left corner.
#pragma once

#include <array>
#include <vector>

#include "support/bits.hpp"

namespace tilefit::fillit {

constexpr int stride = 16;
constexpr int max_side = 14;
constexpr int cell_limit = stride * stride;
constexpr int max_shapes = 19;
constexpr int max_pieces = 26;

using ShapeSet = std::uint32_t;
using Cells = std::array<int, 4>;
template <class Value> using PerCell = std::array<Value, cell_limit>;
template <class Value> using PerShape = std::array<Value, max_shapes>;

struct Square {
    Square(int side, const std::vector<Word>& masks, const std::vector<int>& counts);

    int shape_count() const { return static_cast<int>(shapes.size()); }

    Cells cells_of(int shape, int corner) const {
        Cells cells = shapes[shape];
        for (int& cell : cells) cell += corner;
        return cells;
    }

    // Whether a shape may lie at a corner: on empty cells, and not ruled out.
    bool allows(int shape, int corner) const {
        if (!(hopeful[corner] >> shape & 1)) return false;
        const Cells cells = cells_of(shape, corner);
        return empty[cells[0]] && empty[cells[1]] && empty[cells[2]] && empty[cells[3]];
    }

    template <class Visit> void for_each_position(int shape, Visit visit) const {
        for (int corner = 0; corner < side * stride; ++corner)
            if (allows(shape, corner)) visit(corner);
    }

    int side;
    std::vector<Cells> shapes;
    PerShape<int> left{};
    PerCell<bool> empty{};
    PerCell<ShapeSet> hopeful{};  // by corner: the shapes that are inside and not ruled out there
};

}  // namespace tilefit::fillit
