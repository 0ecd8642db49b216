// Short walks in one plan, each for one choice of the cells that stay open. Where most choices have
// many solutions, finding one for each is far less work than counting them all.
#pragma once

#include <span>

#include "plan/plan.hpp"

namespace tilefit {

enum class Verdict : std::uint8_t { impossible, solvable, unsettled };

// `open_cells` holds so many cells for each choice in turn. A walk gives up after `patience` moves.
// The plan must have no anchor, as that would rule out solutions of some choices for their images.
std::vector<Verdict> try_choices(const Plan& plan, std::span<const std::uint16_t> open_cells,
                                 std::size_t cells_per_choice, std::uint64_t patience);

}  // namespace tilefit
