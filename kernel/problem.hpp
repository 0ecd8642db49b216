// A puzzle as the kernel sees it: cover every cell exactly once. An empty cell is covered by the
// gap, a one-cell piece that lies on optional cells only.
//
// The constructor checks everything it is given, so the searches need no checks of their own.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace tilefit {

struct Cell {
    int row, column;
    auto operator<=>(const Cell&) const = default;
};

// How many copies of a piece a solution holds. A search need not count the copies of a piece whose
// limits the board's area enforces.
struct Stock {
    int size, min, max;
    bool counted;
    bool tallied;  // whether a count is broken down by the copies used; it must be counted too
};

struct Orientation {
    int piece;
    std::vector<Cell> offsets;  // in reading order, from the first cell
};

struct Placement {
    int orientation;
    int cell;  // the first that it covers, in reading order
    auto operator<=>(const Placement&) const = default;
};

// Flips first, then swaps rows with columns.
struct Transform {
    bool flip_rows, flip_columns, transpose;
    Cell operator()(Cell cell) const;
};

struct Symmetry {
    std::vector<int> cells, pieces, orientations;  // the image of each
    std::vector<Cell> leaders;  // for each orientation, the offset whose image comes first
};

class Problem {
  public:
    // `cells` are in reading order. The last of `stock` is the gap, which gets its orientation
    // here.
    Problem(std::vector<Cell> cells, const std::vector<int>& optional_cells,
            std::vector<Stock> stock, std::vector<Orientation> orientations);

    // Every symmetry but the identity must be added, or none.
    void add_symmetry(Transform transform, std::vector<int> partners);

    int cell_count() const { return static_cast<int>(cells.size()); }
    int gap() const { return static_cast<int>(stock.size()) - 1; }
    int piece_of(Placement placement) const { return orientations[placement.orientation].piece; }

    // The cell at an offset from another, or -1.
    int neighbour(int cell, Cell offset) const {
        return at({cells[cell].row + offset.row, cells[cell].column + offset.column});
    }

    int at(Cell cell) const {
        const bool inside =
            cell.row >= 0 && cell.row < height && cell.column >= 0 && cell.column < width;
        return inside ? index_[cell.row * width + cell.column] : -1;
    }

    Placement image(const Symmetry& symmetry, Placement placement) const {
        const int leader = neighbour(placement.cell, symmetry.leaders[placement.orientation]);
        return {symmetry.orientations[placement.orientation], symmetry.cells[leader]};
    }

    // For each orientation, its turn among those tried at a cell. Pieces that must be used go first
    // and large ones before small, since what is left for last had better be easy to fit; the gap
    // is last of all. A seed other than 0 shuffles the rest, alike at every cell.
    std::vector<int> trial_turns(std::uint64_t seed) const;

    std::vector<Cell> cells;  // from the corner of their bounding box
    std::vector<std::uint8_t> optional;
    std::vector<Stock> stock;
    std::vector<Orientation> orientations;
    std::vector<Symmetry> symmetries;
    int quota = 0;  // if not 0, a solution holds just so many pieces in all
    int width = 0, height = 0;
    bool pieces_connected = true;

  private:
    std::vector<int> index_;
};

// Throws std::invalid_argument unless the condition holds.
void require(bool condition, const char* message);
bool is_permutation_of(const std::vector<int>& items, std::size_t count);

}  // namespace tilefit
