// Depth-first search, for listing solutions. It keeps its own stack, so it can pause anywhere and
// has no limit on depth. Tasks are independent, and run in order they
// give the same solutions in the same order as the whole search.
#pragma once

#include "plan.hpp"
#include "task.hpp"

namespace tilefit {

struct Found {
    std::vector<Placement> placements;
    int orbit;  // how many solutions this one stands for, itself included
};

class Walk {
  public:
    virtual ~Walk() = default;

    virtual void start(const Task& task) = 0;

    // Tries about `budget` moves, or stops once `found` has `wanted` solutions. Returns whether the
    // task is finished.
    virtual bool run(std::uint64_t budget, std::size_t wanted) = 0;

    // The fraction of the task that is done, if every branch were as large as its siblings.
    virtual double progress() = 0;

    // Where the rest of an unfinished task starts.
    virtual Path place() const = 0;

    // The order of the cells, then that of the orientations.
    virtual std::vector<int> trial_order() const = 0;

    // For a survey, which steers the walk itself. `look` lists the moves that `descend` may take,
    // and returns the size of the orbit if a solution would be reported here, or else 0.
    virtual int look(std::vector<int>& branches) = 0;
    virtual void descend(int move) = 0;
    virtual void ascend() = 0;

    std::vector<Found> found;
    std::uint64_t moves = 0;
};

// With `every`, a walk reports each solution; without, one of each orbit.
std::unique_ptr<Walk> make_walk(std::shared_ptr<const Plan> plan, bool every, std::size_t memory);

// The same for a problem too large to plan.
std::unique_ptr<Walk> make_walk(std::shared_ptr<const Problem> problem, bool every,
                                std::uint64_t seed);

}  // namespace tilefit
