// The copies that a depth-first search has left, and whether they can still meet the problem's
// quantities and its quota. It looks at areas and values only, never at where a piece lies.
#pragma once

#include <algorithm>
#include <cstdint>

#include "problem/problem.hpp"
#include "support/compiler.hpp"

namespace tilefit {

class Stock {
  public:
    explicit Stock(const Problem& problem) : problem_(problem), spare_(problem.area()) {
        for (int piece = 0; piece <= problem.gap(); ++piece) {
            const Quantity& quantity = problem.quantities[piece];
            owed_.push_back(quantity.min);
            spare_ -= quantity.min * quantity.size;
            promised_ += std::int64_t{quantity.min} * problem.values[piece];
            if (problem.values[piece] > 0 && quantity.max > quantity.min) densest_.push_back(piece);
        }
        std::ranges::stable_sort(densest_, [&](int a, int b) {
            return problem.values[a] * problem.quantities[b].size >
                   problem.values[b] * problem.quantities[a].size;
        });
    }

    // The area that is not promised to the copies that must still be placed ends at 0 on a full
    // board only if all of those were.
    TILEFIT_INLINE bool allows(int piece) {
        if (owed_[piece] > 0) return true;
        if (problem_.quantities[piece].size > spare_) return false;
        if (!problem_.quota) [[likely]]
            return true;
        take(piece);
        const bool may_reach = best_score() >= problem_.quota;
        give_back(piece);
        return may_reach;
    }

    bool has_room_for(int piece) const {
        return owed_[piece] > 0 || problem_.quantities[piece].size <= spare_;
    }

    void take(int piece) {
        if (owed_[piece]-- > 0) return;
        spare_ -= problem_.quantities[piece].size;
        promised_ += problem_.values[piece];
    }

    void give_back(int piece) {
        if (++owed_[piece] > 0) return;
        spare_ += problem_.quantities[piece].size;
        promised_ -= problem_.values[piece];
    }

    bool meets_quota() const { return promised_ >= problem_.quota; }

    // At best the spare area goes to the pieces that score most for it, and the last fits in part.
    std::int64_t best_score() const {
        std::int64_t score = promised_, room = spare_;
        for (int piece : densest_) {
            const auto [size, min, max, counted, tallied] = problem_.quantities[piece];
            if (size > spare_) continue;
            const std::int64_t left = max - min + std::min(owed_[piece], 0);
            if (left * size >= room) return score + room * problem_.values[piece] / size;
            score += left * problem_.values[piece];
            room -= left * size;
        }
        return score;
    }

  private:
    const Problem& problem_;
    std::vector<int> owed_;     // for each piece, its least number of copies less those placed
    std::vector<int> densest_;  // the pieces with a value and a choice of copies, best first
    int spare_;
    std::int64_t promised_ = 0;  // the value of the copies that are placed or owed
};

}  // namespace tilefit
