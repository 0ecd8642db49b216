// A part of a search. A path is the numbers of the moves from the start, and a depth-first search
// meets paths in lexicographic order. So any two paths bound a task, a task can be cut anywhere,
// and what is left of one that was begun is a task too.
#pragma once

#include <optional>
#include <vector>

namespace tilefit {

using Path = std::vector<int>;

struct Task {
    Path start;  // the first path that belongs to it
    Path stop;   // the first that does not; empty for the end of the search

    // Whether a path leads on to `start`, and to `stop`. If to neither, the task holds all below.
    struct Edges {
        bool start, stop;
    };

    Edges edges_at_root() const { return {!start.empty(), !stop.empty()}; }

    // The edges after one more move, or nothing if that move leaves the task.
    std::optional<Edges> edges_after(Edges edges, std::size_t depth, int move) const {
        if (edges.start && move < start[depth]) return std::nullopt;
        if (edges.stop && move > stop[depth]) return std::nullopt;
        const bool towards_stop = edges.stop && move == stop[depth];
        if (towards_stop && depth + 1 == stop.size()) return std::nullopt;
        return Edges{edges.start && move == start[depth] && depth + 1 < start.size(), towards_stop};
    }
};

}  // namespace tilefit
