// A walk's position on the bare board, for problems too large to plan or too small to be worth it.
// It needs no tables: it takes the cells in the scan order, and tries each shape cell by cell.
//
// A move's number is its place among the step's shapes by their turns, whether they fit or not.
// Checkpoints store those numbers.
#pragma once

#include <algorithm>
#include <memory>

#include "plan/schedule.hpp"

namespace tilefit {

class BarePosition {
  public:
    BarePosition(std::shared_ptr<const Problem> problem, std::vector<int> turns)
        : problem_(std::move(problem)), placements_(*problem_->placements),
          order_(placements_.scan_order), step_of_(places_in(order_)), turns_(std::move(turns)),
          blocked_(placements_.cell_on.size(), true),
          moves_(placements_.slide ? 1 : order_.size() + 1), empty_(problem_->cell_count()) {
        for (int cell : order_) {
            blocked_[placements_.site_of[cell]] = false;
            required_left_ += !problem_->optional[cell];
        }
        for (const Quantity& quantity : problem_->quantities) left_.push_back(quantity.max);
        for (int piece = 0; piece < problem_->gap(); ++piece) copies_left_ += left_[piece];

        for (int number : places_in(turns_)) {
            const Shape& shape = placements_.shapes[number];
            const Move move{number, problem_->piece_of(number), shape.scanned_first, shape.offsets};
            if (shape.only_at == anywhere)
                for (std::vector<Move>& moves : moves_) moves.push_back(move);
            else
                moves_[step_of_[placements_.cell_at(shape.only_at, move.lead)]].push_back(move);
        }
        steps_.reserve(order_.size() + 1);
    }

    int anchor() const { return no_anchor; }

    int step() const { return steps_.back(); }

    Placement placement(int step, int number) const {
        const Move& move = moves_at(step)[number];
        return {move.shape, placements_.cell_at(order_[step], -move.lead)};
    }

    // The later a walk would try a placement, the higher its rank.
    std::int64_t rank(int step, int move) const { return rank_of(placement(step, move)); }

    std::int64_t rank_of_image(Images& image_of, int symmetry, int step, int move) const {
        const Placement image = image_of(symmetry, placement(step, move));
        require(placements_.exists(image), "the placements lack this symmetry");
        return rank_of(image);
    }

    // With no piece left, the rest can only be gaps.
    bool solved() const {
        return empty_ == 0 || (copies_left_ == 0 && required_left_ == 0 && empty_ <= left_.back());
    }

    int next(int move, std::uint64_t& work) const {
        const std::vector<Move>& moves = moves_here();
        const std::uint8_t* const here = &blocked_[site()];
        std::uint64_t looks = 0;
        while (move < std::ssize(moves) && !fits(moves[move], here, looks)) ++move;
        work += looks;
        return move < std::ssize(moves) ? move : -1;
    }

    int piece(int move) const { return moves_here()[move].piece; }

    bool play(int move) {
        mark(moves_here()[move], true);
        int step = steps_.back();
        while (step < std::ssize(order_) && blocked_[placements_.site_of[order_[step]]]) ++step;
        steps_.push_back(step);
        return true;
    }

    void undo(int move) {
        steps_.pop_back();
        mark(moves_here()[move], false);
    }

    void remember_dead() {}

    // For a watcher. This walk looks no further than the first empty cell.
    int item() const { return order_[step()]; }
    std::vector<int> stranded() const { return {item()}; }

  private:
    struct Move {
        int shape, piece;
        int lead;  // the offset that lies on the step's cell
        std::span<const int> offsets;
    };

    const std::vector<Move>& moves_at(int step) const {
        return moves_[placements_.slide ? 0 : step];
    }
    const std::vector<Move>& moves_here() const { return moves_at(step()); }

    std::int64_t rank_of(Placement placement) const {
        const int lead = placements_.shapes[placement.shape].scanned_first;
        return std::int64_t{step_of_[placements_.cell_at(placement.cell, lead)]} << 32 |
               turns_[placement.shape];
    }

    int site() const { return placements_.site_of[order_[steps_.back()]]; }

    bool fits(const Move& move, const std::uint8_t* here, std::uint64_t& looks) const {
        ++looks;
        if (left_[move.piece] == 0 || move.offsets.empty()) return false;
        if (move.piece == problem_->gap()) return problem_->optional[order_[steps_.back()]];
        for (int offset : move.offsets) {
            ++looks;
            if (here[offset - move.lead]) return false;
        }
        return true;
    }

    void mark(const Move& move, bool filled) {
        const int change = filled ? -1 : 1, first = site() - move.lead;
        left_[move.piece] += change;
        if (move.piece != problem_->gap()) copies_left_ += change;
        for (int offset : move.offsets) {
            blocked_[first + offset] = filled;
            empty_ += change;
            if (!problem_->optional[placements_.cell_on[first + offset]]) required_left_ += change;
        }
    }

    std::shared_ptr<const Problem> problem_;
    const Placements& placements_;
    const std::vector<int>& order_;
    std::vector<int> step_of_, turns_, left_, steps_{0};
    std::vector<std::uint8_t> blocked_;     // for each site
    std::vector<std::vector<Move>> moves_;  // for each step, or one list for all if shapes slide
    int empty_, copies_left_ = 0, required_left_ = 0;
};

}  // namespace tilefit
