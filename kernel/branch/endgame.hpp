// Searching a position with few options to its end, in a tight recursion. Nearly all such positions
// have no solution, so a walk that asks first need hardly ever go through one move by move.
//
// It minds no limit on copies but that of one. So it may say "perhaps" wrongly, but never "no".
#pragma once

#include "branch/columns.hpp"

namespace tilefit {

class Endgame {
  public:
    static constexpr int most_words = 8;

    explicit Endgame(const Branching& branching) : branching_(branching) {
        for (int size = 0; Columns& table : tables_)
            table.make_room(branching.item_count(), word_bits << size++);
    }

    // Each of the `open` primary items must have an option, and the live ones must fit
    // `most_words`.
    template <class Way>
    [[gnu::always_inline]] bool may_complete(const Columns& table, const Word* live, int options,
                                             int open, std::uint64_t& work) {
        patience_ = most_moves;
        const bool perhaps = packed_search<Way, 0>(table, live, options, open);
        work += most_moves - patience_;
        return perhaps;
    }

  private:
    static constexpr int worth_packing = 40;  // with fewer options, the search is nearly over
    static constexpr int most_moves = 100'000;

    template <class Way, int Words>
    [[gnu::always_inline]] bool packed_search(const Columns& table, const Word* live, int options,
                                              int open) {
        if constexpr (Words != 2) {
            if constexpr (Words != 4) {
                if constexpr (Words == 0)
                    if (options > 4 * word_bits)
                        return packed_search<Way, Words, 8>(table, live, open);
                if (options > 2 * word_bits) return packed_search<Way, Words, 4>(table, live, open);
            }
            if (options > word_bits) return packed_search<Way, Words, 2>(table, live, open);
        }
        return packed_search<Way, Words, 1>(table, live, open);
    }

    template <class Way, int From, int To>
    [[gnu::always_inline]] bool packed_search(const Columns& table, const Word* live, int open) {
        Columns& packed = tables_[std::countr_zero(unsigned{To})];
        Word rest[To]{};
        pack<Way, From>(table, live, packed, rest);
        patience_ -= 2 * (From ? From : table.words);
        return search<To>(Way{}, packed, rest, open);
    }

    template <int Words>
    bool search(PlainColumns, const Columns& table, const Word* live, int open) {
        return search_inline<PlainColumns, Words>(table, live, open);
    }

#ifdef __x86_64__
    template <int Words>
    TILEFIT_AVX2 bool search(VectorColumns, const Columns& table, const Word* live, int open) {
        return search_inline<VectorColumns, Words>(table, live, open);
    }
#endif

    template <class Way, int Words>
    [[gnu::always_inline]] bool search_inline(const Columns& table, const Word* live, int open) {
        const int column = Way::template fewest<Words>(table, live);
        for (int word = 0; word < Words; ++word)
            for (Word untried = table.at(word, column) & live[word]; untried;
                 untried &= untried - 1) {
                const int option = table.option_of[word * word_bits + std::countr_zero(untried)];
                const int left = open - branching_.primaries_in[option];
                Word rest[Words];
                strike<Words>(table, branching_.row(option), live, rest);
                --patience_;
                if (Way::template reachable<Words>(table, rest) < left) continue;
                if (left == 0 || patience_ < 0) return true;
                if constexpr (Words > 1) {
                    int options = 0;
                    for (Word each : rest) options += std::popcount(each);
                    if (options <= Words / 2 * word_bits && options >= worth_packing) {
                        if (packed_search<Way, Words>(table, rest, options, left)) return true;
                        continue;
                    }
                }
                if (search<Words>(Way{}, table, rest, left)) return true;
            }
        return false;
    }

    const Branching& branching_;
    std::array<Columns, 4> tables_;  // of 1, 2, 4 and 8 words
    int patience_ = 0;
};

}  // namespace tilefit
