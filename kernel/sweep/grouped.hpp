// A sweep for small counts with many counted pieces, in one call and on one thread.
//
// Most of a sweep's time goes on the window: which moves fit, where each leads, and whether that
// walls in a pocket. But many states share a window, and differ only in their counters. Here they
// travel as a group, so that work is done once for all of them. A state then costs only an addition
// and a test.
#pragma once

#include <optional>

#include "plan/plan.hpp"

namespace tilefit {

struct GroupedCount {
    std::uint64_t total, moves;  // a move is that of a whole group
};

// Nothing if the plan does not suit, a count grows too large, or it would handle more than `budget`
// states. It takes up to eight bytes for each.
std::optional<GroupedCount> count_in_groups(const Plan& plan, std::uint64_t budget);

}  // namespace tilefit
