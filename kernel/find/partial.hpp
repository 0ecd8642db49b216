// A partial tiling as a row of words, so that a beam can keep thousands and copy them quickly:
//
//     | filled cells | pieces that have a copy left | copies left, of pieces that have several |
#pragma once

#include "find/adjacency.hpp"

namespace tilefit {

class Partials {
  public:
    explicit Partials(const Problem& problem)
        : problem_(problem), areas_(areas_that_pieces_make(problem)),
          pieces_at_(Filled::words_for(problem.cell_count())),
          counts_at_(pieces_at_ + problem.gap() / word_bits + 1) {
        int slots = 0;
        for (const Quantity& quantity : problem.quantities)
            slot_of_.push_back(quantity.max > 1 ? slots++ : -1);
        empty_.resize(counts_at_ + (slots + slots_per_word - 1) / slots_per_word);
        Filled{empty_.data()}.flip(-1);
        for (int piece = 0; piece <= problem.gap(); ++piece) {
            const Word copies = problem.quantities[piece].max;
            if (copies > 0) flip_piece(empty_.data(), piece);
            if (copies > 1) empty_[word_of(piece)] += copies << shift_of(piece);
        }
    }

    const std::vector<Word>& empty() const { return empty_; }

    bool has_left(const Word* row, int piece) const {
        return row[pieces_at_ + piece / word_bits] >> piece % word_bits & 1;
    }

    int left(const Word* row, int piece) const {
        if (slot_of_[piece] < 0) return has_left(row, piece);
        return static_cast<std::uint16_t>(row[word_of(piece)] >> shift_of(piece));
    }

    // The area that one more copy takes from what is not promised to copies that must be placed.
    int spare_used_by(const Word* row, int piece) const {
        const Quantity& quantity = problem_.quantities[piece];
        return quantity.max - left(row, piece) < quantity.min ? 0 : quantity.size;
    }

    // Whether a small region has an area that some pieces, and the gaps that are left, add up to.
    bool can_fill(const Word* row, std::span<const int> region) const {
        int gaps = 0;
        for (int cell : region) gaps += problem_.optional[cell];
        for (gaps = std::min(gaps, left(row, problem_.gap())); gaps >= 0; --gaps)
            if (region.size() - gaps >= areas_.size() || areas_[region.size() - gaps]) return true;
        return false;
    }

    // Leaves out the gap.
    template <class Visit>
    TILEFIT_INLINE void for_each_piece_left(const Word* row, Visit visit) const {
        const int gap = problem_.gap();
        for (int word = pieces_at_; word < counts_at_; ++word)
            for (Word rest = row[word]; rest; rest &= rest - 1)
                if (const int piece = (word - pieces_at_) * word_bits + lowest_bit(rest);
                    piece != gap)
                    visit(piece);
    }

    void play(Word* row, Placement placement) const {
        const int piece = problem_.piece_of(placement.shape);
        problem_.for_each_cell(placement, [&](int cell) { Filled{row}.flip(cell); });
        if (left(row, piece) == 1) flip_piece(row, piece);
        if (slot_of_[piece] >= 0) row[word_of(piece)] -= Word{1} << shift_of(piece);
    }

  private:
    static constexpr int slots_per_word = 4;

    int word_of(int piece) const { return counts_at_ + slot_of_[piece] / slots_per_word; }
    int shift_of(int piece) const { return slot_of_[piece] % slots_per_word * 16; }
    void flip_piece(Word* row, int piece) const {
        row[pieces_at_ + piece / word_bits] ^= Word{1} << piece % word_bits;
    }

    const Problem& problem_;
    Areas areas_;
    int pieces_at_, counts_at_;
    std::vector<int> slot_of_;
    std::vector<Word> empty_;
};

}  // namespace tilefit
