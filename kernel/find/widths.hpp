// How many states a beam keeps, at each area covered and from round to round.
//
// Early on there are many good ways ahead, and at the end few. So the end gets far more width, and
// so does the end of each separate part of the board.
#pragma once

#include "find/adjacency.hpp"

namespace tilefit {

class Widths {
  public:
    Widths(int area, int largest_piece) : largest_(largest_piece), is_endgame_(area + 1) {}

    // A part of the board ends at a step where no cell so far adjoins a later one.
    void find_endgames(const Adjacency& adjacency, const std::vector<int>& order,
                       const std::vector<int>& step_of) {
        for (int step = 0, furthest = 0, start = 0; step < area(); ++step) {
            for (int other : adjacency.around(order[step]))
                if (other >= 0) furthest = std::max(furthest, step_of[other]);
            if (furthest > step) continue;
            start = std::max(start, step + 1 - endgame_pieces * largest_);
            while (start <= step) is_endgame_[start++] = true;
        }
    }

    // A state is kept until the largest piece has passed it, and its move for the whole round.
    void fit_within(double memory, double bytes_per_state, double bytes_per_move) {
        const double boosted = std::ranges::count(is_endgame_, true) * endgame_boost;
        const double boost = boosted ? endgame_boost : 1;
        const double per_width =
            bytes_per_move * (area() + boosted) + bytes_per_state * boost * (largest_ + 2);
        limit_ = std::clamp(memory / per_width, 2 * first_width, most_states / boost);
        widest_ = std::min(widest_, limit_);
    }

    std::size_t at(int covered) const {
        return static_cast<std::size_t>(width_ * (is_endgame_[covered] ? endgame_boost : 1));
    }

    bool is_narrowest() const { return width_ <= 1.1 * first_width; }

    // A beam that `learns` gains far more from a narrow round than its cost, so those come again.
    void next_round(bool learns) {
        if (!learns) {
            width_ = std::min(2 * width_, limit_);
        } else if ((width_ *= widening) > widest_) {
            widest_ = std::min(2 * widest_, limit_);
            width_ = first_width;
        }
    }

  private:
    static constexpr double first_width = 2, widening = 1.4, most_states = 1e5;
    static constexpr double endgame_boost = 40;
    static constexpr int endgame_pieces = 10;

    int area() const { return static_cast<int>(is_endgame_.size()) - 1; }

    int largest_;
    std::vector<bool> is_endgame_;  // by the area covered
    double width_ = first_width / widening, widest_ = 4 * first_width, limit_ = widest_;
};

}  // namespace tilefit
