// Counting by dynamic programming. All states of one step are expanded together, and states with
// equal keys are merged first, adding their counts. That does a depth-first search's work once for
// all the ways to reach a state, in loops with few unpredictable branches.
//
// A step's states are divided into parts by hash. A part is merged within the cache, and parts go
// to threads without any being lost to merging. When memory runs short, most states are set aside
// and the sweep finishes them share by share: slower, as shares do not merge, but still exact.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "plan/plan.hpp"
#include "plan/task.hpp"

namespace tilefit {

class Sweep {
  public:
    using Number = std::vector<Word>;  // low word first
    // Solutions by the copies used of each tallied piece, leaving out those with no copies to
    // place.
    using Tally = std::map<std::vector<int>, Number>;

    // Gets a chunk of states, and the number and size of its share. The one in hand is number 0.
    using Keeper = std::function<void(int number, double share, std::span<const Word> chunk)>;

    virtual ~Sweep() = default;

    // A new sweep has no states. Before it runs, it gets those of a task, or saved chunks.
    virtual void start(const Task& task) = 0;
    virtual void load(std::span<const Word> chunk) = 0;

    // The count is `tally` plus what these chunks lead to, however they are divided among sweeps.
    virtual void save(const Keeper& keep) = 0;
    virtual std::size_t bytes() const = 0;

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
