// A walk's position in a plan. It remembers states that led nowhere, by their whole keys.
#pragma once

#include <algorithm>
#include <utility>

#include "plan/lookahead.hpp"
#include "walk/plan_moves.hpp"

namespace tilefit {

template <class Key> class TablePosition : public PlanMoves {
  public:
    TablePosition(std::shared_ptr<const Plan> plan, const Tables<Key>& tables, std::size_t memory,
                  std::shared_ptr<const Lookahead> lookahead)
        : PlanMoves(std::move(plan)), tables_(tables), lookahead_(std::move(lookahead)),
          stack_(plan_->last_step() + 1), top_(stack_.data()), dead_(std::size_t{1} << dead_bits_),
          max_dead_(std::min(memory / 2, max_memory) / sizeof(Dead)) {
        *top_ = {tables.start, 0, 0, tables.fitting(tables.steps[0], 0, tables.start)};
    }

    int step() const { return top_->step; }
    bool solved() const { return top_->step == plan_->last_step(); }

    // The first move from `move` on that fits, or -1. `work` grows by what that cost.
    int next(int move, std::uint64_t& work) {
        ++work;
        const Step<Key>& step = tables_.steps[top_->step];
        Word wanted = ~Word{0} << move % word_bits;
        for (int page = move / word_bits; page < step.pages; ++page, wanted = ~Word{0}) {
            if (page != top_->page) {
                top_->page = page;
                top_->fits = tables_.fitting(step, page, top_->key);
                ++work;
            }
            if (const Word fits = top_->fits & wanted) return page * word_bits + lowest_bit(fits);
        }
        return -1;
    }

    int piece(int move) const { return tables_.steps[top_->step].moves[move].piece; }

    // Declines a move that is sure to lead nowhere.
    bool play(int move) {
        Key key = top_->key;
        const int at = top_->step + tables_.play(key, tables_.steps[top_->step], move);
        const Step<Key>& step = tables_.steps[at];
        const Tests passed = tables_.test(step.tables, key);
        if (!(guards_allow(passed[1]) & (passed[0] != 0 || step.pages > 1))) return false;
        if (lookahead_ && !lookahead_->filters[at].allows(key.words[0])) return false;
        const Dead& dead = dead_slot(key, at);
        if (dead.step == at && dead.key == key) return false;
        *++top_ = {key, at, 0, passed[0]};
        return true;
    }

    void undo(int) { --top_; }

    void remember_dead() {
        if (++burials_ > dead_.size() && 2 * dead_.size() <= max_dead_) {
            const std::vector<Dead> old = std::exchange(dead_, std::vector<Dead>(2 * dead_.size()));
            ++dead_bits_;
            for (const Dead& dead : old)
                if (dead.step >= 0) dead_slot(dead.key, dead.step) = dead;
        }
        dead_slot(top_->key, top_->step) = {top_->key, top_->step};
    }

  private:
    // A larger table misses the cache more than it saves.
    static constexpr std::size_t max_memory = 16 << 20;

    struct State {
        Key key;
        int step, page;
        Word fits;  // on that page
    };

    struct Dead {
        Key key;
        int step = -1;
    };

    Dead& dead_slot(const Key& key, int step) {
        return dead_[(key.hash() + step * 0xD6E8FEB86659FD93) >> (word_bits - dead_bits_)];
    }

    const Tables<Key>& tables_;
    std::shared_ptr<const Lookahead> lookahead_;  // or null
    std::vector<State> stack_;
    State* top_;
    int dead_bits_ = 8;
    std::vector<Dead> dead_;
    std::size_t max_dead_, burials_ = 0;
};

}  // namespace tilefit
