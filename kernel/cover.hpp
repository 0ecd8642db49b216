// A problem with its placements written out: an exact cover with quantities, free of geometry.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "problem.hpp"

namespace tilefit {

struct Option {
    Placement placement;
    int piece;
    int copies;       // of the piece; more than one only in a folded cover
    int members;      // placements that it stands for, likewise; a gap counts for none
    int begin, size;  // its cells, in Cover::pool
};

struct Cover {
    std::shared_ptr<const Problem> problem;
    int cell_count = 0;
    std::vector<int> own_cell;  // for each cell of the problem
    std::vector<Stock> stock;
    std::vector<Option> options;  // by placement
    std::vector<int> pool;

    // Up to four for each cell, padded with -1. Empty where pieces can leap over filled cells.
    std::vector<std::array<int, 4>> neighbours;

    // A single piece that every symmetry maps to itself, or -1. A search places it at only one
    // placement of each orbit.
    int anchor = -1;
    bool folded = false;

    std::span<const int> cells_of(const Option& option) const {
        return {pool.data() + option.begin, static_cast<std::size_t>(option.size)};
    }

    // Own cells, as an order of the problem's cells first meets them.
    std::vector<int> cells_in(const std::vector<int>& order) const;

    std::vector<int> uncovered() const;  // the cells with no option

    // Whether some cell, or some piece that must be used, has no option.
    bool hopeless() const;
};

// Null when there are too many placements to write out. Unless `whole`, useless ones are dropped.
std::shared_ptr<Cover> make_cover(std::shared_ptr<const Problem> problem, bool whole);

// The cover whose solutions are those that a symmetry leaves unchanged, for Burnside's lemma.
// Its cells, pieces and options are the orbits of the original's.
std::shared_ptr<Cover> fold(const Cover& cover, int symmetry);

}  // namespace tilefit
