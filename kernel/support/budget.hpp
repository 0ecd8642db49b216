// Every search runs for a budget of moves, and then returns.
#pragma once

#include <algorithm>
#include <cstdint>

namespace tilefit {

// A budget may be any number, so it is cut down before it is added or multiplied.
inline std::uint64_t capped(std::uint64_t budget) {
    return std::min(budget, std::uint64_t{1} << 40);
}

}  // namespace tilefit
