// One budgeted search of a packer. Cells here are those of its view.
#pragma once

#include <algorithm>

#include "fillit/packer.hpp"
#include "support/random.hpp"

namespace tilefit::fillit {

class Attempt {
  public:
    Attempt(Packer& packer, int view, std::uint64_t seed)
        : packer_(packer), square_(packer.square_), number_(view), view_(packer.view_of(view)),
          end_(square_.side * stride) {
        for (int cell = 0; cell < end_; ++cell)
            if (square_.empty[cell]) add_empty_cell(cell);
        Random random(seed);
        for (int shape = 0; shape < square_.shape_count(); ++shape)
            if (square_.left[shape]) add_shape(shape, seed ? 0.6 + random.fraction() : 1);
        describe_windows();
    }

    Outcome run(std::int32_t budget) {
        budget_ = budget;
        const Result result = affordable(start_) ? search(0, windows_[0], start_) : impossible;
        Outcome outcome{{}, {}, fraction_, 1.0 * cell_sum_ / stride / std::max(branchings_, 1)};
        if (result != unknown) outcome.packable = result == packed;
        for (const auto& found : found_) {
            const int shape = found.first, first = found.second;
            square_.for_each_position(shape, [&](int corner) {
                if (packer_.first_seen_in(number_, shape, corner) == first)
                    outcome.packing.emplace_back(shape, corner);
            });
        }
        return outcome;
    }

  private:
    enum Result { impossible, packed, unknown };

    // Moving a tetromino changes the sum of its rows, and of its columns, by a multiple of 4. So
    // the gaps' rows and columns have known sums modulo 4, kept here in the bits of one cell
    // number.
    static constexpr int sum_bits = 0x33;
    static int subtract_cell(int sums, int cell) {
        return (sums + 0x44 - (cell & sum_bits)) & sum_bits;
    }

    // What may still be wasted.
    struct Spare {
        int weight = 0;
        std::int16_t gaps = 0, gap_sums = 0;
    };

    static bool affordable(Spare spare) {
        return (spare.weight | spare.gaps) >= 0 && (spare.gaps > 0 || spare.gap_sums == 0);
    }

    Spare with_gap(Spare spare, int cell) const {
        return {spare.weight - weights_[cell], static_cast<std::int16_t>(spare.gaps - 1),
                static_cast<std::int16_t>(subtract_cell(spare.gap_sums, cell))};
    }

    void add_empty_cell(int own_cell) {
        const int cell = packer_.seen_in(number_, own_cell);
        empty_rows_[cell / stride] |= 1 << cell % stride;
        start_.weight += weights_[cell] = packer_.weights_ ? (*packer_.weights_)[own_cell] : 0;
        ++start_.gaps;
        start_.gap_sums = (start_.gap_sums + (cell & sum_bits)) & sum_bits;
    }

    void add_shape(int shape, double whim) {
        const int count = square_.left[shape];
        available_ |= 1u << shape;
        counts_ += count * packer_.place_values_[shape];
        start_.gaps -= 4 * count;
        for (int copy = 0; copy < count; ++copy)
            for (int cell : square_.shapes[shape])
                start_.gap_sums = subtract_cell(start_.gap_sums, packer_.seen_in(number_, cell));

        const Word mask = view_.masks[shape];
        // The shape's number is in the low bits, so that the most urgent is the greatest.
        awkwardness_[shape] = static_cast<int>(100 * whim * awkwardness(mask)) * 32;
        urgency_[shape] = count * awkwardness_[shape] + shape;
        const auto note_fits = [&](auto& table, int first_bit) {
            for (Word filled = 0; filled < table.size(); ++filled)
                if (!(mask >> first_bit & filled)) table[filled] |= 1u << shape;
        };
        note_fits(fit_row0_, 1);
        note_fits(fit_row1_, stride - 2);
        note_fits(fit_row2_, 2 * stride - 1);
        note_fits(fit_row3_, 3 * stride);
        if (packer_.weights_) weigh_shape(shape);
    }

    // S and Z lie flush in no corner and along no edge, and T in no corner without a notch.
    static int awkwardness(Word mask) {
        const Word across = mask & mask >> 1, down = mask & mask >> stride;
        const Word middles = (across & mask << 1) | (down & mask << stride);
        if (!middles) return across & across >> stride ? 1 : 3;
        return middles & (across | across << 1) & (down | down << stride) ? 2 : 1;
    }

    void weigh_shape(int shape) {
        int lightest = 4 * max_weight;
        square_.for_each_position(shape, [&](int corner) {
            int weight = 0;
            for (int cell : square_.cells_of(shape, corner)) weight += (*packer_.weights_)[cell];
            covered_[packer_.first_seen_in(number_, shape, corner)][shape] = weight;
            lightest = std::min(lightest, weight);
        });
        lightest_[shape] = lightest;
        start_.weight -= square_.left[shape] * lightest;
    }

    void describe_windows() {
        Word window = ~Word{0};
        for (int cell = end_ - 1; cell >= 0; --cell)
            windows_[cell] = window =
                window << 1 | !(empty_rows_[cell / stride] >> cell % stride & 1);
        int remainder = 0;
        for (int row = square_.side - 1; row >= 0; --row) {
            const std::array key{number_ * stride + row, empty_rows_[row + 4], remainder};
            const int next = static_cast<int>(packer_.remainders_.size()) + 1;
            remainders_[row] = remainder = packer_.remainders_.try_emplace(key, next).first->second;
        }
    }

    // The empty cells of a window's first two rows that are walled in with at most two others. A
    // larger region has a cell with three empty neighbours, or two touching cells with two each.
    static Word pockets(Word window) {
        const Word empty = ~window, west = empty << 1, north = empty << stride;
        const Word east = ~(window >> 1), south = ~(window >> stride);
        const auto beside = [](Word a) { return a << 1 | a >> 1 | a << stride | a >> stride; };
        const Word flat = west & east, tall = north & south;
        const Word some_flat = west | east, some_tall = north | south;
        const Word two = empty & (flat | tall | (some_flat & some_tall));
        const Word three = empty & ((flat & some_tall) | (tall & some_flat));
        const Word roomy = three | (two & beside(two)) | (empty & ~Word{0} << 3 * stride);
        return empty & ~(roomy | beside(roomy)) & ((Word{1} << (2 * stride - 1)) - 1);
    }

    // Bit i of the window says whether `cell + i` is filled. The depth is at most the square's
    // area.
    Result search(int cell, Word window, Spare spare) {
        if (!available_) return packed;
        --budget_;
        for (Word dead = pockets(window); dead; dead &= dead - 1) {
            window |= dead & -dead;
            spare = with_gap(spare, cell + lowest_bit(dead));
            if (!affordable(spare)) return impossible;
        }
        for (;; window |= 1) {
            do {
                const int distance = lowest_bit(~window | Word{1} << 63);
                if ((cell += distance) >= end_) return impossible;
                window = window >> distance | windows_[cell];
            } while (window & 1);
            const ShapeSet fits = available_ & view_.hopeful[cell] & fit_row0_[window >> 1 & 7] &
                                  fit_row1_[window >> (stride - 2) & 31] &
                                  fit_row2_[window >> (2 * stride - 1) & 7] &
                                  fit_row3_[window >> 3 * stride & 1];
            if (fits) return branch(cell, window, spare, fits);
            if (!affordable(spare = with_gap(spare, cell))) return impossible;
        }
    }

    TILEFIT_INLINE Result branch(int cell, Word window, Spare spare, ShapeSet fits) {
        const Word place = Word{1} * remainders_[cell / stride] * stride + cell % stride;
        const Failures::Key key{{window, place << 32 | counts_}};
        const Word hash = key.hash();
        if (packer_.failures_.contains(key, hash)) return impossible;
        if (budget_ < 0) return unknown;
        const std::int64_t budget_before = budget_;
        cell_sum_ += cell;
        ++branchings_;

        for (ShapeSet untried = fits; untried;) {
            int most_urgent = 0;
            for (ShapeSet rest = untried; rest; rest &= rest - 1)
                most_urgent = std::max(most_urgent, urgency_[lowest_bit(rest)]);
            const int shape = most_urgent % 32;
            untried ^= 1u << shape;
            if (const Result result = try_shape(shape, cell, window, spare)) {
                if (result == packed) found_.emplace_back(shape, cell);
                note_progress(std::popcount(fits ^ untried) - 1, 1, fits);
                return result;
            }
        }
        if (const Spare less = with_gap(spare, cell); affordable(less))
            if (const Result result = search(cell, window | 1, less)) {
                note_progress(std::popcount(fits), gap_branch, fits);
                return result;
            }
        // A state that fails at once is cheaper to search again than to store.
        if (budget_before - budget_ >= 3) packer_.failures_.add(key, hash);
        return impossible;
    }

    TILEFIT_INLINE Result try_shape(int shape, int cell, Word window, Spare spare) {
        if (packer_.weights_ && (spare.weight -= covered_[cell][shape] - lightest_[shape]) < 0)
            return impossible;
        const ShapeSet available = available_;
        urgency_[shape] -= awkwardness_[shape];
        available_ ^= ShapeSet{urgency_[shape] == shape} << shape;
        counts_ -= packer_.place_values_[shape];
        const Result result = search(cell, window | view_.masks[shape], spare);
        counts_ += packer_.place_values_[shape];
        available_ = available;
        urgency_[shape] += awkwardness_[shape];
        return result;
    }

    static constexpr double gap_branch = 0.5;  // its size, beside a branch that places a piece

    void note_progress(int branches_done, double size, ShapeSet fits) {
        fraction_ = (branches_done + size * fraction_) / (std::popcount(fits) + gap_branch);
    }

    Packer& packer_;
    const Square& square_;
    const int number_;
    const Packer::View& view_;
    const int end_;

    std::array<int, max_side + 4> empty_rows_{}, remainders_{};
    PerCell<Word> windows_;  // with only the fixed pieces and the border filled
    std::array<ShapeSet, 8> fit_row0_{}, fit_row2_{};  // by the filled cells within reach
    std::array<ShapeSet, 32> fit_row1_{};
    std::array<ShapeSet, 2> fit_row3_{};
    PerCell<int> weights_{};
    PerCell<PerShape<int>> covered_;  // the weight under a shape, by its first cell
    PerShape<int> lightest_{}, awkwardness_{}, urgency_{};
    Spare start_;

    ShapeSet available_ = 0;
    std::uint32_t counts_ = 0;
    std::int64_t budget_ = 0, cell_sum_ = 0;
    int branchings_ = 0;
    double fraction_ = 0;
    Packing found_;
};

}  // namespace tilefit::fillit
