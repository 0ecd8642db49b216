// The innermost loops of a beam: which placements of a cell's menu fit a partial tiling, and how
// many filled sides each would touch. Both are worked out on the menu's masks, 64 cells at a time.
#pragma once

#include "seek/menus.hpp"
#include "seek/partial.hpp"

namespace tilefit {

class Fitter {
  public:
    Fitter(const Placements& placements, const Terrain& terrain, const Partials& partials)
        : placements_(placements), terrain_(terrain), partials_(partials) {}

    // Calls `visit` with each item that fits and the sides that it touches, and returns how many
    // there are. `Words` is the menu's, or 0 where that is not known when compiling.
    template <int Words, class Visit>
    TILEFIT_INLINE int for_each_fit(Word* row, int cell, const Menu& menu, std::uint64_t& moves,
                                    Visit visit) {
        const int words = Words ? Words : menu.words;
        const std::span<const int> fitting = find_fitting(row, cell, menu, words, moves);
        count_sides({row}, cell, menu, words, fitting, moves);
        for (int item : fitting) {
            int touching = 0;
            for (int word = 0; word < words; ++word)
                for (int bit = 0; bit < side_bits; ++bit)
                    touching +=
                        std::popcount(menu.masks[item * words + word] & cells_[word].sides[bit])
                        << bit;
            visit(menu.items[item], touching);
        }
        return static_cast<int>(fitting.size());
    }

  private:
    static constexpr int side_bits = 3;

    // For 64 of the menu's cells: which are filled, and each bit of their counts of filled sides.
    struct Cells {
        Word filled, sides[side_bits];
    };

    TILEFIT_INLINE std::span<const int> find_fitting(Word* row, int cell, const Menu& menu,
                                                     int words, std::uint64_t& moves) {
        const int offsets = std::ssize(menu.offsets);
        cells_.assign(words, {});
        for (int bit = 0; bit < offsets; ++bit)
            cells_[bit / word_bits].filled |=
                Word{Filled{row}.has(placements_.cell_at(cell, menu.offsets[bit]))}
                << bit % word_bits;

        fitting_.resize(std::max(fitting_.size(), menu.items.size() + 1));
        int count = 0, tried = 0;
        int* const fitting = fitting_.data();
        const Cells* const cells = cells_.data();
        const Word* const masks = menu.masks.data();
        partials_.for_each_piece_left(row, [&](int piece) {
            const int end = menu.first_of[piece + 1];
            tried += 4 + end - menu.first_of[piece];
            for (int item = menu.first_of[piece]; item < end; ++item) {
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
    TILEFIT_INLINE void count_sides(Filled filled, int cell, const Menu& menu, int words,
                                    std::span<const int> fitting, std::uint64_t& moves) {
        for (int word = 0; word < words; ++word) {
            Word covered = 0;
            for (int item : fitting) covered |= menu.masks[item * words + word];
            moves += std::popcount(covered) / 4;
            for (; covered; covered &= covered - 1) {
                const int place = lowest_bit(covered);
                const int other = placements_.cell_at(cell, menu.offsets[word * word_bits + place]);
                const Word sides = terrain_.filled_sides(filled, other);
                for (int bit = 0; bit < side_bits; ++bit)
                    cells_[word].sides[bit] |= (sides >> bit & 1) << place;
            }
        }
    }

    const Placements& placements_;
    const Terrain& terrain_;
    const Partials& partials_;
    std::vector<Cells> cells_;
    std::vector<int> fitting_;
};

}  // namespace tilefit
