// A colouring bound. Give each cell a weight, and each shape the least weight that it can cover:
// then the pieces need at least the sum of theirs. Equal weights give the plain argument by area.
// Better ones see that only so many upright bars fit in a column, or that S pieces waste the edges.
//
// The best weights are the dual of a linear program, the largest fraction of all the pieces that
// fits if they may be split. Any weights give a true bound, so rounding cannot make one wrong.
#pragma once

#include "fillit/square.hpp"

namespace tilefit::fillit {

using Weights = PerCell<int>;

constexpr int max_weight = 1 << 22;  // sums over a square stay within an int

Weights best_weights(const Square& square);

}  // namespace tilefit::fillit
