// Counting by dynamic programming. All states of one step are expanded together, and states with
// equal keys are merged first, adding their counts. That does a depth-first search's work once for
// all the ways to reach a state, in loops with few unpredictable branches.
//
// A step's states are divided into parts by hash. A part is merged within the cache, and parts go
// to threads without any being lost to merging. When memory runs short, most states are set aside
// and the sweep finishes them share by share: slower, as shares do not merge, but still exact.
#pragma once

#include <map>

#include "plan.hpp"

namespace tilefit {

class Sweep {
  public:
    using Number = std::vector<Word>;  // low word first
    // Solutions by the copies used of each tallied piece, leaving out those with none in stock.
    using Tally = std::map<std::vector<int>, Number>;

    virtual ~Sweep() = default;

    // Plays about `budget` moves on each thread; returns whether the count is complete. Throws
    // std::bad_alloc, now and ever after, if memory does not suffice even share by share.
    virtual bool run(std::uint64_t budget) = 0;

    Tally tally;
    std::uint64_t moves = 0;
    std::size_t most_states = 0;  // at any one step, after merging
    int step = 0;
    double shares_done = 0, share = 1;  // fractions of the whole
};

std::unique_ptr<Sweep> make_sweep(std::shared_ptr<const Plan> plan, int threads,
                                  std::size_t memory);

}  // namespace tilefit
