// The pieces that a beam places before it starts. Such a piece must be used, and has few spots on
// the empty board that leave no pocket: a ring, say. A beam would pass those few chances by, or
// spend the piece that must go in its hole.
#pragma once

#include <map>

#include "find/partial.hpp"
#include "support/random.hpp"

namespace tilefit {

class RareSpots {
  public:
    struct Spots {
        std::vector<Placement> clean, with_pocket;

        bool are_few() const { return clean.size() <= few_spots; }
    };

    RareSpots(const Problem& problem, Adjacency& adjacency, const Partials& partials,
              const std::vector<int>& order, const std::vector<int>& step_of)
        : problem_(problem), adjacency_(adjacency), partials_(partials), order_(order),
          step_of_(step_of) {}

    bool has_shapes_to_survey() const { return surveyed_ < problem_.gap_shape(); }

    // One shape at a time, so that the search can stop in between.
    void survey_next(std::uint64_t& moves) {
        const int shape = surveyed_++, piece = problem_.piece_of(shape);
        const Placements& placements = *problem_.placements;
        const Quantity& quantity = problem_.quantities[piece];
        if (!adjacency_.connected || quantity.min != 1) return;
        Spots& own = spots[piece];
        std::vector<Word> row = partials_.empty();
        const auto flip = [&](int cell) { Filled{row.data()}.flip(cell); };
        const auto look_at = [&](Placement spot) {
            if (!placements.exists(spot)) return;
            bool clean = true, possible = true;
            problem_.for_each_cell(spot, flip);
            moves +=
                adjacency_.for_each_pocket({row.data()}, spot, quantity.size, [&](auto pocket) {
                    clean = false;
                    possible &= partials_.can_fill(row.data(), pocket);
                });
            problem_.for_each_cell(spot, flip);
            if (possible) (clean ? own.clean : own.with_pocket).push_back(spot);
        };
        if (!placements.slide) return look_at({shape, placements.shapes[shape].only_at});
        for (int step = 0; step < problem_.area() && own.are_few(); ++step, ++moves)
            look_at({shape, order_[step]});
    }

    // Of a few free spots at random, the earliest: it had better not lie in the endgame.
    template <class IsFree>
    std::optional<Placement> choose(const Spots& own, Random& random, IsFree is_free) const {
        std::optional<Placement> best;
        for (const std::vector<Placement>* list : {&own.clean, &own.with_pocket})
            for (int tries = best || list->empty() ? 0 : 4; tries > 0; --tries) {
                const Placement spot = (*list)[random.next() % list->size()];
                if (is_free(spot) && (!best || step_of_[spot.cell] < step_of_[best->cell]))
                    best = spot;
            }
        return best;
    }

    std::map<int, Spots> spots;  // by piece

  private:
    static constexpr std::size_t few_spots = 32;

    const Problem& problem_;
    Adjacency& adjacency_;
    const Partials& partials_;
    const std::vector<int>&order_, &step_of_;
    int surveyed_ = 0;  // shapes
};

}  // namespace tilefit
