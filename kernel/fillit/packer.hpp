// Answers "can the pieces that are left still be packed?" by a depth-first search that fills or
// gives up the first empty cell. Equal pieces are alike, and what one attempt refutes stays refuted
// for the next, even after more pieces are fixed.
//
// An attempt sees the square in one of eight views, since one may be a hundred times as quick as
// another: 1 swaps rows with columns, after 2 has flipped the rows and 4 the columns.
#pragma once

#include <map>
#include <optional>

#include "fillit/failures.hpp"
#include "fillit/square.hpp"
#include "fillit/weights.hpp"

namespace tilefit::fillit {

constexpr int view_count = 8;

using Packing = std::vector<std::pair<int, int>>;  // shapes and their corners

struct Outcome {
    std::optional<bool> packable;  // empty if the budget ran out
    Packing packing;
    double fraction;  // of the tree that was searched, if every branch were like its siblings
    double mean_row;  // of the states searched; a view that fails early is the better one
};

class Packer {
  public:
    Packer(int side, const std::vector<Word>& masks, const std::vector<int>& counts);

    // The corners before `end` at which a shape may lie.
    std::vector<int> positions(int shape, int end) const;

    void place(int shape, int corner);
    // Takes the last piece off again, and never lets its shape lie there.
    void reject_last();

    // Finds weights for the square as it stands. Attempts use them until a piece is placed.
    void weigh() { weights_ = best_weights(square_); }

    // A seed other than 0 varies the order in which shapes are tried.
    Outcome attempt(int view, std::uint64_t seed, std::int32_t budget);

  private:
    friend class Attempt;

    // A view's shapes, and its copy of `Square::hopeful` by first cell rather than by corner.
    struct View {
        PerShape<Word> masks;  // from the first cell
        PerCell<ShapeSet> hopeful{};
    };

    int seen_in(int view, int cell) const;
    int first_seen_in(int view, int shape, int corner) const;
    const View& view_of(int view);

    Square square_;
    Packing placed_;
    std::optional<Weights> weights_;
    std::array<std::optional<View>, view_count> views_;
    PerShape<std::uint32_t> place_values_{};  // the counts left make one number, in mixed radix
    Failures failures_;
    // Numbers for what lies beyond a window: (view and row, that row's cells, the rest's number).
    std::map<std::array<int, 3>, int> remainders_;
};

}  // namespace tilefit::fillit
