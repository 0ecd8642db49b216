// The arithmetic behind colouring arguments. A colouring gives each cell a whole number, its
// weight.
#pragma once

#include <optional>

#include "problem/cover.hpp"

namespace tilefit {

// The weights that a piece's placements cover: from `least` to `most`, in multiples of `step`
// above the least. The step is 0 if they are all the same, or if there are none.
struct Spread {
    std::int64_t least, most, step;
};

std::vector<Spread> weigh(const Cover& cover, const std::vector<int>& weights);

// Weights by which the pieces cannot add up to the board, modulo 2, 3 or 4: every
// placement of a piece covers the same, and that is 0 unless its number of copies is fixed. Found
// by elimination, so there are none if this finds none, except on a board too large to try.
std::optional<std::vector<int>> refute_modulo(const Cover& cover, int modulus);

}  // namespace tilefit
