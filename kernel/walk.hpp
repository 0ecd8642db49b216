// Depth-first search, for listing solutions. It keeps its own stack, so it can pause anywhere and
// has no limit on depth. A task is a prefix of moves; tasks are independent, and run in order they
// give the same solutions in the same order as the whole search.
#pragma once

#include "plan.hpp"

namespace tilefit {

using Task = std::vector<int>;

struct Found {
    std::vector<Placement> placements;
    int orbit;  // how many solutions this one stands for, itself included
};

class Walk {
  public:
    virtual ~Walk() = default;

    // About `count` tasks that make up the whole search. It abandons the task in hand.
    virtual std::vector<Task> split(int count) = 0;
    virtual void start(const Task& task) = 0;

    // Tries about `budget` moves, or stops once `found` has `wanted` solutions. Returns whether the
    // task is finished.
    virtual bool run(std::uint64_t budget, std::size_t wanted) = 0;

    // The fraction of the task that is done, if every branch were as large as its siblings.
    virtual double progress() = 0;

    std::vector<Found> found;
    std::uint64_t moves = 0;
};

// With `every`, a walk reports each solution; without, one of each orbit.
std::unique_ptr<Walk> make_walk(std::shared_ptr<const Plan> plan, bool every, std::size_t memory);

// The same for a problem too large to plan.
std::unique_ptr<Walk> make_walk(std::shared_ptr<const Problem> problem, bool every,
                                std::uint64_t seed);

}  // namespace tilefit
