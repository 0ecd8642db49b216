// The outline of a plan's states: how a move changes the edge of the empty region, and whether it
// seals off a part that cannot be filled.
#pragma once

#include <algorithm>

#include "plan/plan.hpp"
#include "problem/regions.hpp"

namespace tilefit {

template <class Key> class Frontier {
  public:
    Frontier(const Plan& plan, const Tables<Key>& tables)
        : plan_(plan), tables_(tables), problem_(*plan.cover->problem),
          areas_(areas_that_pieces_make(problem_)), neighbours_(plan.last_step()),
          words_((plan.window_bits + word_bits - 1) / word_bits), contacts_(plan.last_step()) {
        for (int cell = 0; cell < problem_.cell_count(); ++cell)
            for (int other : plan.cover->neighbours[cell]) {
                std::vector<int>& around = neighbours_[plan.step_of[cell]];
                around.push_back(plan.step_of[other]);
                sides_ = std::max(sides_, static_cast<int>(around.size()));
            }
    }

    // Must precede the other calls for a step. Returns how many moves it had to look at.
    int prepare(int at) {
        if (!contacts_[at].empty()) return 0;
        const Step<Key>& step = tables_.steps[at];
        const int count = static_cast<int>(tables_.steps[at + 1].moves - step.moves);
        contacts_[at].resize(count * record_words() + 1);
        for (int move = 0; move < count; ++move)
            describe(at, step.moves[move].change & tables_.window,
                     &contacts_[at][move * record_words()]);
        return count;
    }

    // By how many unit edges a move lengthens the boundary of the empty cells.
    [[gnu::always_inline]] int growth(int at, int move, const Key& key) const {
        const Word* record = &contacts_[at][move * record_words()];
        int touching = 0;
        for (int word = 0; word < words_; ++word)
            for (int layer = 0; layer < layers; ++layer)
                touching += std::popcount(key.words[word] & record[1 + layers * word + layer]);
        return static_cast<int>(record[0]) - 2 * touching;
    }

    // Whether some empty region lies wholly among the filled cells and has a hopeless area.
    bool seals_off_a_region(int at, const Key& key) const {
        if (!plan_.cover->connected || problem_.quantities.back().max > 0) return false;
        Key seen = key & tables_.window;
        int beyond = 0;  // all later cells are empty
        seen.for_each([&](int bit) { beyond = bit + 1; });
        int region[widest_bits];
        for (int first = 0; first < beyond; ++first) {
            if (seen.test(first)) continue;
            seen.set(region[0] = first);
            int size = 1;
            bool sealed = true;
            for (int next = 0; next < size; ++next)
                for (int other : neighbours_[at + region[next]]) {
                    const int bit = other - at;
                    sealed &= bit < beyond;
                    if (bit >= 0 && bit < beyond && !seen.test(bit)) seen.set(region[size++] = bit);
                }
            if (sealed && !areas_[size]) return true;
        }
        return false;
    }

  private:
    // A move's record: its growth if the window is empty, then the cells that touch it on at least
    // one, two and three sides.
    static constexpr int layers = 3;
    int record_words() const { return 1 + layers * words_; }

    void describe(int at, const Key& cells, Word* record) const {
        std::int64_t growth = 0;
        cells.for_each([&](int own) {
            growth -= sides_ - std::ssize(neighbours_[at + own]);  // those at the board's edge
            for (int other : neighbours_[at + own]) {
                const int bit = other - at;
                const bool in_window = bit >= 0 && bit < plan_.window_bits;
                if (in_window && cells.test(bit)) continue;
                growth += bit < 0 ? -1 : 1;
                if (!in_window) continue;
                Word* const masks = record + 1 + layers * (bit / word_bits);
                const Word mask = Word{1} << bit % word_bits;
                for (int layer = layers - 1; layer > 0; --layer)
                    masks[layer] |= masks[layer - 1] & mask;
                masks[0] |= mask;
            }
        });
        record[0] = static_cast<Word>(growth);
    }

    const Plan& plan_;
    const Tables<Key>& tables_;
    const Problem& problem_;
    Areas areas_;
    Neighbours neighbours_;  // by step
    int sides_ = 0;          // of a cell
    int words_;
    std::vector<std::vector<Word>> contacts_;
};

}  // namespace tilefit
