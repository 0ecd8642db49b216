// The size of a search tree, from a small sample of its states carried forward step by step:
// Knuth's random probes (1975), with resampling so that the sample does not die out.
#pragma once

#include "plan/plan.hpp"

namespace tilefit {

// For each step, the base-2 logarithm of the expected number of moves played there, or minus
// infinity. The last entry is for the states that cover the board.
std::vector<double> forecast(const Plan& plan, int samples, std::uint64_t seed);

}  // namespace tilefit
