// Beam search, for one solution of a large set. A depth-first search leaves the awkward pieces for
// last and never recovers. A beam keeps, for each area covered, the states that have spent the most
// awkward pieces and left the smoothest frontier. It goes in rounds, each wider than the last, and
// learns from each which pieces are awkward: those that stayed unused for long.
#include <cmath>

#include "seek/frontier.hpp"
#include "seek/seeker.hpp"
#include "support/random.hpp"

namespace tilefit {
namespace {

// A state's score is the worth of the pieces it has spent, less these.
constexpr float edge_cost = 0.3f, gap_cost = 1;
constexpr float noise = 0.05f;        // in a piece's worth, so that no two rounds are alike
constexpr float remembering = 0.98f;  // of the awkwardness, or it would come to swamp the edges

constexpr double first_width = 2, widening = 1.4;
constexpr double endgame_boost = 40;
constexpr int endgame_pieces = 10;
constexpr std::size_t leader_count = 16;

template <class Key> class KeyedBeam final : public Seeker {
  public:
    KeyedBeam(std::shared_ptr<const Plan> plan, const Tables<Key>& tables, std::uint64_t seed,
              std::size_t memory)
        : plan_(std::move(plan)), tables_(tables), cover_(*plan_->cover), frontier_(*plan_, tables),
          random_(seed), awkwardness_(cover_.quantities.size()), worth_(cover_.quantities.size()),
          counter_of_(cover_.quantities.size()), layers_(plan_->last_step() + 1) {
        for (const Counter& counter : plan_->counters)
            if (counter.piece != quota_piece) counter_of_[counter.piece] = &counter;
        for (const Quantity& quantity : cover_.quantities)
            largest_ = std::max(largest_, quantity.size);
        const double per_state = 2.0 * sizeof(Link) * (plan_->last_step() + 1) +
                                 2.0 * keep_factor * sizeof(State) * (largest_ + 1);
        max_width_ = std::clamp(memory / per_state / endgame_boost, 1.0, 1e5 / endgame_boost);
        widest_ = std::min(widest_, max_width_);
        start_round();
    }

    bool run(std::uint64_t budget) override {
        const std::uint64_t stop = moves + std::min<std::uint64_t>(budget, 1ull << 40);
        while (!solution && moves < stop) {
            ++moves;
            if (next_ < current_.size() && accepted_ < width_at(area_))
                consider(current_[next_++]);
            else
                next_layer();
        }
        return solution.has_value();
    }

  private:
    static constexpr int keep_factor = 4;  // candidates held for each place, as some prove dead

    struct Link {
        int parent, option;
    };

    struct State {
        Key key;
        float score;
        int step;
        int spare;  // the area not promised to copies that must still be placed
        Link link;
    };

    struct Layer {
        std::vector<State> states;
        float threshold = -HUGE_VALF;
    };

    // Early on there are many good ways ahead, and at the end few: so the end gets the width.
    std::size_t width_at(int area) const {
        const bool endgame = plan_->last_step() - area <= endgame_pieces * largest_;
        return static_cast<std::size_t>(width_ * (endgame ? endgame_boost : 1));
    }

    void start_round() {
        int spare = plan_->last_step();
        for (int piece = 0; piece < std::ssize(cover_.quantities); ++piece) {
            spare -= cover_.quantities[piece].min * cover_.quantities[piece].size;
            worth_[piece] = awkwardness_[piece] + noise * static_cast<float>(random_.fraction());
        }
        // Where the pieces are counted, area that is not spent on one more of them is wasted.
        if (cover_.problem->quota)
            for (float& worth : worth_) worth += gap_cost * largest_;
        worth_.back() = cover_.problem->quota ? 0 : -gap_cost;
        history_.clear();
        area_ = next_ = accepted_ = 0;
        current_ = {{tables_.start, 0, 0, spare, {-1, -1}}};
        seen_.assign(2, -1);
    }

    // Ties are broken by the keys, so that no library's sort can change the result.
    static bool better(const State& a, const State& b) {
        return std::tie(a.score, a.step, a.key.words, a.link.parent, a.link.option) >
               std::tie(b.score, b.step, b.key.words, b.link.parent, b.link.option);
    }

    void next_layer() {
        const int reach = std::min(area_ + largest_, plan_->last_step());
        do ++area_;
        while (area_ <= reach && layers_[area_].states.empty());
        if (area_ > reach) {
            learn();
            // Narrow rounds are lucky and instructive out of all proportion, so they come again.
            if ((width_ *= widening) > widest_) {
                widest_ = std::min(2 * widest_, max_width_);
                width_ = first_width;
            }
            return start_round();
        }
        current_ = std::exchange(layers_[area_], {}).states;
        std::ranges::sort(current_, better);
        moves += 4 * current_.size();
        next_ = accepted_ = 0;
        seen_.assign(std::bit_ceil(2 * current_.size()), -1);
    }

    bool is_repeat(const State& state) {
        for (std::size_t slot = (state.key.hash() >> 32) + state.step;; ++slot) {
            int& index = seen_[slot & (seen_.size() - 1)];
            if (index < 0) {
                index = static_cast<int>(&state - current_.data());
                return false;
            }
            if (current_[index].step == state.step && current_[index].key == state.key) return true;
        }
    }

    void consider(const State& state) {
        if (is_repeat(state)) return;
        moves += plan_->window_bits / 4;
        if (state.step == plan_->last_step()) return finish(state);
        if (frontier_.seals_off_a_region(state.step, state.key)) return;
        history_.push_back(state.link);
        if (accepted_++ == 0) leaders_.clear();
        if (leaders_.size() < leader_count)
            leaders_.push_back(static_cast<int>(history_.size()) - 1);
        moves += 4 * frontier_.prepare(state.step);
#ifdef __x86_64__
        if (__builtin_cpu_supports("bmi2")) return expand_with_bmi2(state);
#endif
        expand(state);
    }

#ifdef __x86_64__
    [[gnu::target("popcnt,bmi,bmi2")]] void expand_with_bmi2(const State& state) { expand(state); }
#endif

    [[gnu::always_inline]] void expand(const State& state) {
        const Step<Key>& step = tables_.steps[state.step];
        const int parent = static_cast<int>(history_.size()) - 1;
        moves += step.pages * sizeof(Key) / sizeof(Word);
        for (int page = 0; page < step.pages; ++page)
            for (Word fits = tables_.fitting(step, page, state.key); fits; fits &= fits - 1) {
                ++moves;
                const int number = page * word_bits + __builtin_ctzll(fits);
                const Move<Key>& move = step.moves[number];
                const Quantity& quantity = cover_.quantities[move.piece];
                const float score = state.score + worth_[move.piece] -
                                    edge_cost * frontier_.growth(state.step, number, state.key);
                if (score <= layers_[area_ + quantity.size].threshold) continue;

                State child{state.key, score, state.step, state.spare, {parent, move.option}};
                child.step += tables_.play(child.key, move);
                // The area alone keeps an uncounted piece within its limits.
                const Counter* counter = counter_of_[move.piece];
                if (counter && copies_in(state.key, *counter) >= quantity.min)
                    child.spare -= quantity.size;
                moves += step.pages;
                if (child.spare >= 0 && tables_.promising(tables_.steps[child.step], child.key))
                    offer(area_ + quantity.size, child);
            }
    }

    void offer(int area, const State& state) {
        Layer& layer = layers_[area];
        layer.states.push_back(state);
        const std::size_t keep = keep_factor * width_at(area);
        if (layer.states.size() < 2 * keep) return;
        std::ranges::nth_element(layer.states, layer.states.begin() + keep, better);
        layer.threshold = layer.states[keep].score;
        layer.states.resize(keep);
        moves += 2 * keep;
    }

    void finish(const State& state) {
        for (const Counter& counter : plan_->counters)
            if (copies_in(state.key, counter) < counter.min) return;
        solution.emplace();
        for (Link link = state.link; link.parent >= 0; link = history_[link.parent]) {
            const Option& option = cover_.options[link.option];
            if (option.piece != cover_.problem->gap()) solution->push_back(option.placement);
        }
    }

    // A piece grows more awkward by how long its copies waited, in the states that got furthest.
    void learn() {
        std::vector<double> waited(cover_.quantities.size(), 1);
        for (int leader : leaders_) {
            int area = 0;
            const auto for_each_piece = [&](auto visit) {
                for (Link link = history_[leader]; link.parent >= 0; link = history_[link.parent])
                    visit(cover_.options[link.option].piece);
            };
            for_each_piece([&](int piece) { area += cover_.quantities[piece].size; });
            int since = 0;
            for_each_piece([&](int piece) {
                since += cover_.quantities[piece].size;
                waited[piece] -=
                    1.0 * since / area / cover_.quantities[piece].max / leaders_.size();
            });
            moves += area;
        }
        for (int piece = 0; piece < cover_.problem->gap(); ++piece)
            if (counter_of_[piece])
                awkwardness_[piece] =
                    remembering * awkwardness_[piece] + static_cast<float>(waited[piece] - 0.5);
    }

    std::shared_ptr<const Plan> plan_;
    const Tables<Key>& tables_;
    const Cover& cover_;
    Frontier<Key> frontier_;
    Random random_;
    std::vector<float> awkwardness_, worth_;  // by piece; the second is this round's
    std::vector<const Counter*> counter_of_;
    int largest_ = 1;
    double width_ = first_width, widest_ = 4 * first_width, max_width_;

    std::vector<Layer> layers_;  // by the area covered
    std::vector<State> current_;
    std::vector<int> seen_, leaders_;
    std::vector<Link> history_;
    int area_ = 0;
    std::size_t next_ = 0, accepted_ = 0;
};

}  // namespace

std::unique_ptr<Seeker> make_beam(std::shared_ptr<const Plan> plan, std::uint64_t seed,
                                  std::size_t memory) {
    require(!plan->cover->folded(), "a folded cover can only be counted");
    return std::visit(
        [&]<class Key>(const Tables<Key>& tables) -> std::unique_ptr<Seeker> {
            return std::make_unique<KeyedBeam<Key>>(plan, tables, seed, memory);
        },
        plan->tables);
}

}  // namespace tilefit
