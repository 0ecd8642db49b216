#include "walk/walk.hpp"

#include "walk/bare_position.hpp"
#include "walk/table_position.hpp"

namespace tilefit {
namespace {

constexpr std::size_t max_progress_depth = 48;
constexpr std::uint64_t unknown = -1;  // of the solutions before a state that a task starts within

template <class Position> class Walker final : public Walk {
  public:
    template <class... Arguments>
    Walker(std::shared_ptr<const Problem> problem, bool every, Arguments&&... arguments)
        : problem_(std::move(problem)), images_(*problem_), position_(arguments...), every_(every),
          spare_(problem_->cell_count()) {
        for (const Quantity& quantity : problem_->quantities) {
            owed_.push_back(quantity.min);
            spare_ -= quantity.min * quantity.size;
        }
        path_.reserve(problem_->cell_count());
    }

    void start(const Task& task) override {
        finished_ = true;
        while (!path_.empty()) undo();
        stop_ = task.stop;
        floor_ = next_ = 0;
        if (!stop_.empty() && task.start >= stop_) return;
        for (int move : task.start) {
            require(move >= 0 && !position_.solved(), "not a task of this search");
            const bool towards_stop = at_stop(move), fits = position_.next(move, moves) == move;
            if (!fits || !play(move)) {
                next_ = move + fits;
                break;
            }
            path_.back().solutions_before = unknown;
            floor_ += towards_stop;
        }
        finished_ = false;
    }

    bool run(std::uint64_t budget, std::size_t wanted) override {
        const std::uint64_t stop = moves + std::min<std::uint64_t>(budget, 1ull << 40);
        while (!finished_ && moves < stop) {
            if (position_.solved()) {
                report();
                retreat();
                ++moves;
                if (found.size >= wanted) break;
            } else if (const int move = position_.next(next_, moves); move >= 0) {
                if (at_stop(move)) [[unlikely]]
                    approach_stop(move);
                else
                    next_ = play(move) ? 0 : move + 1;
            } else {
                if (path_.size() > floor_ && path_.back().solutions_before == solutions_)
                    position_.remember_dead();
                retreat();
            }
        }
        return finished_;
    }

    double progress() override {
        if (finished_) return 1;
        std::vector<Played> below(path_.begin() + floor_, path_.end());
        double fraction = 0;
        std::uint64_t work = 0;
        for (std::size_t depth = below.size(); depth-- > 0;) {
            undo();
            if (depth >= max_progress_depth) continue;
            int earlier = 0, all = 0;
            for (int move = -1; (move = position_.next(move + 1, work)) >= 0; ++all)
                earlier += move < below[depth].move;
            fraction = (earlier + fraction) / all;
        }
        for (const Played& played : below) {
            position_.play(played.move);  // never declined: no state on the path is dead yet
            push(played);
        }
        return fraction;
    }

    Path place() const override {
        Path place;
        for (const Played& played : path_) place.push_back(played.move);
        if (next_ > 0) place.push_back(next_);
        return place;
    }

    int look(std::vector<int>& branches) override {
        branches.clear();
        if (position_.solved()) {
            ++moves;
            Batch earlier = std::exchange(found, {});
            report();
            return static_cast<int>(std::exchange(found, std::move(earlier)).total);
        }
        for (int move = -1; (move = position_.next(move + 1, moves)) >= 0;)
            if (play(move)) {
                undo();
                branches.push_back(move);
            }
        return 0;
    }

    void descend(int move) override {
        ++moves;
        require(play(move), "not a branch");
    }

    void ascend() override { undo(); }

  private:
    struct Played {
        int move, piece;
        Placement placement;
        std::uint64_t solutions_before;
    };

    // `spare_` is the area that is not promised to the copies that must still be placed. It ends
    // at 0 on a full board only if all of those were.
    int spare_used_by(int piece) const {
        return owed_[piece] > 0 ? 0 : problem_->quantities[piece].size;
    }

    [[gnu::always_inline]] bool play(int move) {
        const Played played{move, position_.piece(move), position_.placement(move), solutions_};
        if (problem_->quota && pieces_ == problem_->quota && played.piece != problem_->gap())
            return false;
        if (spare_used_by(played.piece) > spare_ || !position_.play(move)) return false;
        push(played);
        return true;
    }

    void push(const Played& played) {
        spare_ -= spare_used_by(played.piece);
        --owed_[played.piece];
        pieces_ += played.piece != problem_->gap();
        path_.push_back(played);
    }

    void undo() {
        const Played& played = path_.back();
        position_.undo(played.move);
        ++owed_[played.piece];
        pieces_ -= played.piece != problem_->gap();
        spare_ += spare_used_by(played.piece);
        path_.pop_back();
    }

    bool at_stop(int move) const {
        return path_.size() == floor_ && !stop_.empty() && move >= stop_[floor_];
    }

    void approach_stop(int move) {
        finished_ = move > stop_[floor_] || floor_ + 1 == stop_.size() || !play(move);
        floor_ += !finished_;
        next_ = 0;
    }

    void retreat() {
        finished_ = path_.size() == floor_;
        if (finished_) return;
        next_ = path_.back().move + 1;
        undo();
    }

    // Of two solutions, the walk meets first the one whose ranks are less.
    std::vector<std::int64_t> ranks_of(const std::vector<Placement>& solution) {
        std::vector<std::int64_t> ranks;
        ranks.reserve(solution.size());
        for (Placement placement : solution) ranks.push_back(position_.rank(placement));
        std::ranges::sort(ranks);
        return ranks;
    }

    std::vector<Placement> image_of(std::vector<Placement> solution, int symmetry) {
        for (Placement& placement : solution) placement = images_(symmetry, placement);
        moves += 8 * solution.size();
        return solution;
    }

    void report() {
        if (problem_->quota && pieces_ != problem_->quota) return;
        ++solutions_;
        moves += path_.size();
        std::vector<Placement> solution;
        const Placement* anchor = nullptr;
        for (const Played& played : path_) {
            if (played.piece != problem_->gap()) solution.push_back(played.placement);
            if (played.piece == position_.anchor()) anchor = &played.placement;
        }
        every_ ? report_images(solution, anchor) : report_if_first(solution, anchor);
    }

    // The search meets one anchor placement of each orbit, so a solution stands for one image at
    // each of the others.
    void report_images(const std::vector<Placement>& solution, const Placement* anchor) {
        found.add(solution, 1);
        if (!anchor) return;
        std::vector<Placement> anchors{*anchor};
        for (int symmetry = 0; symmetry < std::ssize(problem_->symmetries); ++symmetry) {
            const Placement moved = images_(symmetry, *anchor);
            if (std::ranges::find(anchors, moved) != anchors.end()) continue;
            anchors.push_back(moved);
            found.add(image_of(solution, symmetry), 1);
        }
    }

    // Of the images that the search meets, the first is reported, so none is waited for.
    void report_if_first(const std::vector<Placement>& solution, const Placement* anchor) {
        std::vector<std::int64_t> own;
        int unchanged = 1;
        for (int symmetry = 0; symmetry < std::ssize(problem_->symmetries); ++symmetry) {
            if (anchor && images_(symmetry, *anchor) != *anchor) continue;
            if (own.empty()) own = ranks_of(solution);
            const auto image = ranks_of(image_of(solution, symmetry));
            if (image < own) return;
            unchanged += image == own;
        }
        found.add(solution, problem_->group_size() / unchanged);
    }

    std::shared_ptr<const Problem> problem_;
    Images images_;
    Position position_;
    bool every_;
    int spare_, pieces_ = 0;
    std::vector<int> owed_;  // for each piece, its least number of copies less those placed
    std::vector<Played> path_;
    Path stop_;
    std::size_t floor_ = 0;  // the moves that lead towards `stop_`, which are never taken back
    int next_ = 0;
    bool finished_ = false;
    std::uint64_t solutions_ = 0;
};

}  // namespace

std::unique_ptr<Walk> make_walk(std::shared_ptr<const Plan> plan, bool every, std::size_t memory) {
    require(!plan->cover->folded(), "a folded cover can only be counted");
    return std::visit(
        [&]<class Key>(const Tables<Key>& tables) -> std::unique_ptr<Walk> {
            return std::make_unique<Walker<TablePosition<Key>>>(plan->cover->problem, every, plan,
                                                                tables, memory);
        },
        plan->tables);
}

std::unique_ptr<Walk> make_walk(std::shared_ptr<const Problem> problem, bool every,
                                std::vector<int> turns) {
    require(is_permutation_of(turns, problem->placements->shapes.size()),
            "each shape needs a turn");
    return std::make_unique<Walker<BarePosition>>(problem, every, problem, turns);
}

}  // namespace tilefit
