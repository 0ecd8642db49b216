// Before a search: a placement is useless if it cuts off a region whose area no pieces add up to.
// It matters most on narrow boards, where nearly every placement cuts the board in two.
#pragma once

#include <bitset>

#include "problem/cover.hpp"
#include "support/bits.hpp"

namespace tilefit {

using Areas = std::bitset<widest_bits + 1>;

Areas areas_that_pieces_make(const Problem& problem);

// The cover must be connected. Large covers are left as they are.
void drop_options_that_cut_off_regions(Cover& cover);

}  // namespace tilefit
