// What the positions in a plan share: the placement that a move stands for, and its rank. The later
// a walk would try a placement, the higher its rank.
#pragma once

#include "plan/plan.hpp"

namespace tilefit {

class PlanMoves {
  public:
    explicit PlanMoves(std::shared_ptr<const Plan> plan)
        : plan_(std::move(plan)), image_ranks_(plan_->cover->problem->symmetries.size()) {
        require(!plan_->cover->folded(), "a folded cover can only be counted");
    }

    int anchor() const { return plan_->anchor; }
    Placement placement(int step, int move) const { return plan_->option_at(step, move).placement; }
    static std::int64_t rank(int step, int move) { return std::int64_t{step} << 32 | move; }

    std::int64_t rank_of_image(Images& image_of, int symmetry, int step, int move) {
        std::vector<std::int64_t>& known = image_ranks_[symmetry];
        if (known.empty()) known.assign(plan_->cover->options.size(), -1);
        std::int64_t& image_rank = known[plan_->moves[step][move].option];
        if (image_rank < 0) image_rank = rank_of(image_of(symmetry, placement(step, move)));
        return image_rank;
    }

  protected:
    std::shared_ptr<const Plan> plan_;

  private:
    std::int64_t rank_of(Placement placement) {
        if (ranks_.empty()) {
            ranks_.resize(plan_->cover->options.size());
            for (int step = 0; step < plan_->last_step(); ++step)
                for (int move = 0; move < std::ssize(plan_->moves[step]); ++move)
                    ranks_[plan_->moves[step][move].option] = rank(step, move);
        }
        return ranks_[plan_->cover->option_for(placement)];
    }

    std::vector<std::int64_t> ranks_;                     // for each option
    std::vector<std::vector<std::int64_t>> image_ranks_;  // for each symmetry and option
};

}  // namespace tilefit
