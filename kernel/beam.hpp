// Beam search, for one solution of a large puzzle. A depth-first search leaves the awkward pieces
// for last and never recovers. A beam keeps, for each area covered, the states that have spent the
// most awkward pieces and left the smoothest frontier. It goes in rounds, each wider than the last,
// and learns from each which pieces are awkward: those that stayed unused for long.
//
// It proves nothing, so it never finishes except with a solution.
#pragma once

#include <optional>

#include "plan.hpp"

namespace tilefit {

class Beam {
  public:
    virtual ~Beam() = default;

    // Tries about `budget` moves; returns whether there is a solution.
    virtual bool run(std::uint64_t budget) = 0;

    std::optional<std::vector<Placement>> solution;
    std::uint64_t moves = 0;
};

std::unique_ptr<Beam> make_beam(std::shared_ptr<const Plan> plan, std::uint64_t seed,
                                std::size_t memory);

}  // namespace tilefit
