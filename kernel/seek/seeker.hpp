// Searches that look for one solution of a hard puzzle. They prove nothing, so they never finish
// except with a solution.
#pragma once

#include <optional>

#include "plan/plan.hpp"

namespace tilefit {

class Seeker {
  public:
    virtual ~Seeker() = default;

    // Tries about `budget` moves; returns whether there is a solution.
    virtual bool run(std::uint64_t budget) = 0;

    std::optional<std::vector<Placement>> solution;
    std::uint64_t moves = 0;
};

std::unique_ptr<Seeker> make_beam(std::shared_ptr<const Plan> plan, std::uint64_t seed,
                                  std::size_t memory);

// Its memory grows with the cells times the options.
std::unique_ptr<Seeker> make_restarts(std::shared_ptr<const Cover> cover, std::uint64_t seed);

}  // namespace tilefit
