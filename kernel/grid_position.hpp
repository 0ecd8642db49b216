// A walk's position on the bare board, for problems too large to plan. It needs no tables: it scans
// along the short side and tries each orientation cell by cell.
#pragma once

#include <algorithm>
#include <memory>

#include "problem.hpp"

namespace tilefit {

class GridPosition {
  public:
    GridPosition(std::shared_ptr<const Problem> problem, std::uint64_t seed)
        : problem_(std::move(problem)), filled_(problem_->cells.size()),
          empty_(problem_->cell_count()) {
        const Transform scan{false, false, problem_->width > problem_->height};
        for (int cell = 0; cell < problem_->cell_count(); ++cell) {
            order_.push_back(cell);
            required_left_ += !problem_->optional[cell];
        }
        std::ranges::sort(order_, {}, [&](int cell) { return scan(problem_->cells[cell]); });
        step_of_.resize(order_.size());
        for (int step = 0; step < std::ssize(order_); ++step) step_of_[order_[step]] = step;
        turns_ = problem_->trial_turns(seed);
        for (const Stock& stock : problem_->stock) left_.push_back(stock.max);
        for (int piece = 0; piece < problem_->gap(); ++piece) copies_left_ += left_[piece];

        for (int index = 0; index < std::ssize(problem_->orientations); ++index) {
            const Cell lead = std::ranges::min(problem_->orientations[index].offsets, {}, scan);
            moves_.push_back({index, problem_->orientations[index].piece, lead});
        }
        std::ranges::sort(moves_, {}, [&](const Move& move) { return turns_[move.orientation]; });
    }

    const std::vector<int>& step_of() const { return step_of_; }
    const std::vector<int>& turns() const { return turns_; }
    int anchor() const { return -1; }

    // With no piece left, the rest can only be gaps.
    bool solved() const {
        return empty_ == 0 || (copies_left_ == 0 && required_left_ == 0 && empty_ <= left_.back());
    }

    int next(int move, std::uint64_t& work) const {
        for (; move < std::ssize(moves_); ++move)
            if (fits(moves_[move], work)) return move;
        return -1;
    }

    int piece(int move) const { return moves_[move].piece; }
    Placement placement(int move) const {
        return {moves_[move].orientation, covered(moves_[move], {0, 0})};
    }

    bool play(int move) {
        mark(moves_[move], true);
        int step = steps_.back();
        while (step < problem_->cell_count() && filled_[order_[step]]) ++step;
        steps_.push_back(step);
        return true;
    }

    void undo(int move) {
        steps_.pop_back();
        mark(moves_[move], false);
    }

    void remember_dead() {}

  private:
    struct Move {
        int orientation, piece;
        Cell lead;  // the offset that the scan meets first
    };

    int covered(const Move& move, Cell offset) const {
        return problem_->neighbour(order_[steps_.back()],
                                   {offset.row - move.lead.row, offset.column - move.lead.column});
    }

    bool fits(const Move& move, std::uint64_t& work) const {
        ++work;
        if (left_[move.piece] == 0) return false;
        if (move.piece == problem_->gap()) return problem_->optional[order_[steps_.back()]];
        return std::ranges::all_of(problem_->orientations[move.orientation].offsets,
                                   [&](Cell offset) {
                                       ++work;
                                       const int cell = covered(move, offset);
                                       return cell >= 0 && !filled_[cell];
                                   });
    }

    void mark(const Move& move, bool filled) {
        const int change = filled ? -1 : 1;
        left_[move.piece] += change;
        if (move.piece != problem_->gap()) copies_left_ += change;
        for (Cell offset : problem_->orientations[move.orientation].offsets) {
            const int cell = covered(move, offset);
            filled_[cell] = filled;
            empty_ += change;
            if (!problem_->optional[cell]) required_left_ += change;
        }
    }

    std::shared_ptr<const Problem> problem_;
    std::vector<std::uint8_t> filled_;
    std::vector<int> order_, step_of_, turns_, left_, steps_{0};
    std::vector<Move> moves_;
    int empty_, copies_left_ = 0, required_left_ = 0;
};

}  // namespace tilefit
