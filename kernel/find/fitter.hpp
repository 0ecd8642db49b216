// The innermost loops of a beam: which placements of a cell's move list fit a partial tiling, and
// how many filled sides each would touch. Both are worked out on the move list's masks, 64 cells at
// a time.
#pragma once

#include "find/move_lists.hpp"
#include "find/partial.hpp"

namespace tilefit {

class Fitter {
  public:
    Fitter(const Placements& placements, const Adjacency& adjacency, const Partials& partials)
        : placements_(placements), adjacency_(adjacency), partials_(partials) {}

    // Calls `visit` with each item that fits and the sides that it touches, and returns how many
    // there are. `Words` is the move list's, or 0 where that is not known when compiling.
    template <int Words, class Visit>
    TILEFIT_INLINE int for_each_fit(Word* row, int cell, const MoveList& list, std::uint64_t& moves,
                                    Visit visit) {
        const int words = Words ? Words : list.words;
        const std::span<const int> fitting = find_fitting(row, cell, list, words, moves);
        count_sides({row}, cell, list, words, fitting, moves);
        for (int item : fitting) {
            int touching = 0;
            for (int word = 0; word < words; ++word)
                for (int bit = 0; bit < side_bits; ++bit)
                    touching +=
                        std::popcount(list.masks[item * words + word] & cells_[word].sides[bit])
                        << bit;
            visit(list.items[item], touching);
        }
        return static_cast<int>(fitting.size());
    }

  private:
    static constexpr int side_bits = 3;

    // For 64 of the move list's cells: which are filled, and each bit of their counts of filled
    // sides.
    struct Cells {
        Word filled, sides[side_bits];
    };

    TILEFIT_INLINE std::span<const int> find_fitting(Word* row, int cell, const MoveList& list,
                                                     int words, std::uint64_t& moves) {
        const int offsets = std::ssize(list.offsets);
        cells_.assign(words, {});
        for (int bit = 0; bit < offsets; ++bit)
            cells_[bit / word_bits].filled |=
                Word{Filled{row}.has(placements_.cell_at(cell, list.offsets[bit]))}
                << bit % word_bits;

        fitting_.resize(std::max(fitting_.size(), list.items.size() + 1));
        int count = 0, tried = 0;
        int* const fitting = fitting_.data();
        const Cells* const cells = cells_.data();
        const Word* const masks = list.masks.data();
        partials_.for_each_piece_left(row, [&](int piece) {
            const int end = list.first_of[piece + 1];
            tried += 4 + end - list.first_of[piece];
            for (int item = list.first_of[piece]; item < end; ++item) {
                Word clash = 0;
                for (int word = 0; word < words; ++word)
                    clash |= masks[item * words + word] & cells[word].filled;
                fitting[count] = item;
                count += !clash;
            }
        });
        moves += 2 + (tried * words + offsets) / 16 + count * words / 4;
        return {fitting, fitting + count};
    }

    // Only for the cells that some fitting item covers.
    TILEFIT_INLINE void count_sides(Filled filled, int cell, const MoveList& list, int words,
                                    std::span<const int> fitting, std::uint64_t& moves) {
        for (int word = 0; word < words; ++word) {
            Word covered = 0;
            for (int item : fitting) covered |= list.masks[item * words + word];
            moves += std::popcount(covered) / 4;
            for (; covered; covered &= covered - 1) {
                const int place = lowest_bit(covered);
                const int other = placements_.cell_at(cell, list.offsets[word * word_bits + place]);
                const Word sides = adjacency_.filled_sides(filled, other);
                for (int bit = 0; bit < side_bits; ++bit)
                    cells_[word].sides[bit] |= (sides >> bit & 1) << place;
            }
        }
    }

    const Placements& placements_;
    const Adjacency& adjacency_;
    const Partials& partials_;
    std::vector<Cells> cells_;
    std::vector<int> fitting_;
};

}  // namespace tilefit
