// Searches that look for one solution of a hard puzzle, trying their luck again and again.
#pragma once

#include <optional>

#include "problem/cover.hpp"

namespace tilefit {

class Finder {
  public:
    virtual ~Finder() = default;

    // Tries about `budget` moves; returns whether there is a solution.
    virtual bool run(std::uint64_t budget) = 0;

    std::optional<std::vector<Placement>> solution;
    std::uint64_t moves = 0;
    bool exhausted = false;  // whether it has tried everything, which a beam never has
};

// It fills the cells in this order. Run again after a solution, it looks for one with fewer gaps
// or, `by_value`, with more value.
std::unique_ptr<Finder> make_beam(std::shared_ptr<const Problem> problem,
                                  const Neighbours& neighbours, std::vector<int> order,
                                  bool by_value, std::uint64_t seed, std::size_t memory);

// Its memory grows with the cells times the options.
std::unique_ptr<Finder> make_restarts(std::shared_ptr<const Cover> cover, std::uint64_t seed);

}  // namespace tilefit
