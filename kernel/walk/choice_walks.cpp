#include "walk/choice_walks.hpp"

#include <algorithm>

namespace tilefit {
namespace {

template <class Key> class Trials {
  public:
    Trials(const Plan& plan, const Tables<Key>& tables)
        : plan_(plan), tables_(tables), opening_(plan.last_step(), -1),
          open_ahead_(plan.last_step() + 1), stack_(plan.last_step() + 1) {
        const Problem& problem = *plan.cover->problem;
        for (int step = 0; step < plan.last_step(); ++step)
            for (int move = 0; move < std::ssize(plan.moves[step]); ++move)
                if (problem.is_open_cell(plan.option_at(step, move).piece)) opening_[step] = move;
    }

    Verdict judge(std::span<const std::uint16_t> cells, std::uint64_t patience) {
        std::ranges::fill(open_ahead_, Key{});
        for (int cell : cells) {
            require(cell < plan_.cover->area, "an open cell is not on the board");
            const int own = plan_.step_of[cell];
            if (opening_[own] < 0) return Verdict::impossible;
            for (int step = std::max(own - plan_.window_bits + 1, 0); step <= own; ++step)
                open_ahead_[step].set(own - step);
        }
        return walk(patience);
    }

  private:
    struct State {
        Key key;
        int step, page;
        Word untried;
    };

    // No piece may cover an open cell, and no other cell may stay open.
    TILEFIT_INLINE Word fitting(const Key& key, int step, int page) const {
        const int opening = opening_[step];
        const Word opens =
            opening >= 0 && opening / word_bits == page ? Word{1} << opening % word_bits : 0;
        if (open_ahead_[step].words[0] & 1) return opens;
        return tables_.fitting(tables_.steps[step], page, key | open_ahead_[step]) & ~opens;
    }

    Verdict walk(std::uint64_t patience) {
        State* top = stack_.data();
        *top = {tables_.start, 0, 0, fitting(tables_.start, 0, 0)};
        while (patience > 0) {
            const Step<Key>& step = tables_.steps[top->step];
            if (top->untried) {
                const int move = top->page * word_bits + lowest_bit(top->untried);
                top->untried &= top->untried - 1;
                --patience;
                Key key = top->key;
                const int at = top->step + tables_.play(key, step, move);
                if (at < plan_.last_step())
                    *++top = {key, at, 0, fitting(key, at, 0)};
                else if (is_solution(plan_, key))
                    return Verdict::solvable;
            } else if (++top->page < step.pages) {
                top->untried = fitting(top->key, top->step, top->page);
            } else if (top == stack_.data()) {
                return Verdict::impossible;
            } else {
                --top;
            }
        }
        return Verdict::unsettled;
    }

    const Plan& plan_;
    const Tables<Key>& tables_;
    std::vector<int> opening_;     // for each step, the move that leaves its cell open, or -1
    std::vector<Key> open_ahead_;  // for each step, the choice's cells in its window
    std::vector<State> stack_;
};

}  // namespace

std::vector<Verdict> try_choices(const Plan& plan, std::span<const std::uint16_t> open_cells,
                                 std::size_t cells_per_choice, std::uint64_t patience) {
    require(plan.anchor == no_anchor && !plan.cover->folded() && plan.last_step() > 0,
            "this plan cannot try a choice");
    require(cells_per_choice > 0 && open_cells.size() % cells_per_choice == 0, "not whole choices");
    return std::visit(
        [&]<class Key>(const Tables<Key>& tables) {
            Trials<Key> trials(plan, tables);
            std::vector<Verdict> verdicts;
            for (std::size_t at = 0; at < open_cells.size(); at += cells_per_choice)
                verdicts.push_back(
                    trials.judge(open_cells.subspan(at, cells_per_choice), patience));
            return verdicts;
        },
        plan.tables);
}

}  // namespace tilefit
