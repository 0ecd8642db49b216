// The moves of a beam's round, and what it learns from them: which pieces are awkward.
#pragma once

#include <span>

#include "problem/problem.hpp"

namespace tilefit {

class History {
  public:
    // A move, and the link of the move before it.
    struct Link {
        int parent;
        Placement placement;
    };

    explicit History(const Problem& problem)
        : awkwardness(problem.quantities.size()), problem_(problem) {}

    int add(int parent, Placement placement) {
        links.push_back({parent, placement});
        return static_cast<int>(links.size()) - 1;
    }

    // From the last move back to the first, leaving out the gaps.
    template <class Visit> void for_each_piece_in(int link, Visit visit) const {
        for (; link >= 0; link = links[link].parent)
            if (const Placement placement = links[link].placement;
                placement.shape != problem_.gap_shape())
                visit(placement, problem_.piece_of(placement.shape));
    }

    // A piece grows more awkward by how long its copies waited, in the states that got furthest.
    void learn_from(std::span<const int> leaders, std::uint64_t& moves) {
        if (leaders.empty()) return;
        std::vector<double> waited(problem_.quantities.size(), 1);
        for (int leader : leaders) {
            int area = 0, since = 0;
            for_each_piece_in(
                leader, [&](Placement, int piece) { area += problem_.quantities[piece].size; });
            for_each_piece_in(leader, [&](Placement, int piece) {
                since += problem_.quantities[piece].size;
                waited[piece] -=
                    1.0 * since / area / problem_.quantities[piece].max / leaders.size();
            });
            moves += area / 4;
        }
        for (int piece = 0; piece < problem_.gap(); ++piece)
            if (problem_.quantities[piece].counted)
                awkwardness[piece] = remembering * awkwardness[piece] + waited[piece] - 0.5;
    }

    std::vector<Link> links;
    std::vector<double> awkwardness;  // for each piece; it outlasts the round

  private:
    static constexpr double remembering = 0.98;  // or awkwardness would come to swamp the edges

    const Problem& problem_;
};

}  // namespace tilefit
