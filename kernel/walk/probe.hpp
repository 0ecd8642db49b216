// How large a task of a walk is, and where to cut it into even parts. A sample of its paths is
// carried down level by level, as in a forecast, but in the walk's own order and by its own rules.
#pragma once

#include "walk/walk.hpp"

namespace tilefit {

struct Probe {
    // Unbiased estimates, as base-2 logarithms. They leave out what remembering dead states saves.
    double log_moves, log_unique, log_total;
    bool reached_bottom;  // if not, the budget ran out and the estimates are too low

    std::vector<Path> cuts;      // rising, and strictly within the task
    std::vector<double> shares;  // of its moves, for each of the parts that the cuts make
};

// Keeps `samples` paths at each depth, makes about `budget` moves at most, and cuts the task into
// at most `parts`. The walk abandons the task in hand.
Probe probe(Walk& walk, const Task& task, int parts, int samples, std::uint64_t budget,
            std::uint64_t seed);

}  // namespace tilefit
