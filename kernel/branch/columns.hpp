// The options that still fit, as a column of bits for each item. To play an option is to clear the
// columns of its items from a mask of the live options, and an item's options are its column and
// that mask. A few vector operations so test, or count, four items at once.
//
// As the live options grow few, the columns are packed into fewer words, and those of the items
// that are covered are dropped.
#pragma once

#include <vector>

#include "branch/branching.hpp"
#include "support/bits.hpp"

#ifdef TILEFIT_X86
#include <immintrin.h>
#endif

namespace tilefit {

constexpr int lanes = 4;

constexpr int words_for(int bits) { return std::max((bits + word_bits - 1) / word_bits, 1); }

// Items and options keep their order. In the template arguments below, `Words` is a table's
// `words`, or 0 where that is not known when compiling.
struct Columns {
    void make_room(int items, int options) {
        stride = (items + 2 * lanes) / lanes * lanes;
        bits.resize(std::max<std::size_t>(bits.size(), stride * (words_for(options) + 1)));
        option_of.resize(std::max<std::size_t>(option_of.size(), words_for(options) * word_bits));
        item_of.resize(stride);
        column_of.resize(stride);
    }

    Word at(int word, int column) const { return bits[word * stride + column]; }

    int words = 0, stride = 0;
    int primaries = 0;  // they come first, and are padded with empty columns to whole vectors
    int count = 0;
    std::vector<Word> bits;  // the first word of every column, then the second
    std::vector<std::uint16_t> option_of, item_of, column_of;
};

struct PlainColumns {
    // A mask, and the bits that go down by 1, 2, 4 and so on to close its gaps. This is
    // "compress" in Warren's Hacker's Delight.
    struct Selection {
        Word mask, moved[6];
    };

    static Selection select(Word mask) {
        Selection selection{mask, {}};
        Word gaps = ~mask << 1;
        for (int round = 0; round < 6; ++round) {
            Word odd = gaps;  // the bits with an odd number of gaps below them
            for (int shift = 1; shift < word_bits; shift *= 2) odd ^= odd << shift;
            const Word moved = selection.moved[round] = odd & mask;
            mask = (mask ^ moved) | moved >> (1 << round);
            gaps &= ~odd;
        }
        return selection;
    }

    TILEFIT_INLINE static Word gather(Word bits, const Selection& selection) {
        bits &= selection.mask;
        TILEFIT_UNROLL(6)
        for (int round = 0; round < 6; ++round) {
            const Word moved = bits & selection.moved[round];
            bits = (bits ^ moved) | moved >> (1 << round);
        }
        return bits;
    }

    // The number of primary items that have an option.
    template <int Words> static int reachable(const Columns& table, const Word* live) {
        int count = 0;
        for (int column = 0; column < table.primaries; ++column) {
            Word options = 0;
            for (int word = 0; word < (Words ? Words : table.words); ++word)
                options |= table.at(word, column) & live[word];
            count += options != 0;
        }
        return count;
    }

    // Of those, the column of the first with the fewest.
    template <int Words> static int fewest(const Columns& table, const Word* live) {
        std::uint32_t best = -1;
        for (int column = 0; column < table.primaries; ++column) {
            std::uint32_t count = 0;
            for (int word = 0; word < (Words ? Words : table.words); ++word)
                count += std::popcount(table.at(word, column) & live[word]);
            best = std::min(best, (count - 1) << 16 | column);
        }
        return best & 0xFFFF;
    }
};

#ifdef TILEFIT_X86
struct VectorColumns {
    static Word select(Word mask) { return mask; }
    TILEFIT_FOR_AVX2 static Word gather(Word bits, Word mask) { return _pext_u64(bits, mask); }

    TILEFIT_FOR_AVX2 static __m256i options(const Columns& table, int word, int column, Word live) {
        const auto* bits =
            reinterpret_cast<const __m256i*>(&table.bits[word * table.stride + column]);
        return _mm256_and_si256(_mm256_loadu_si256(bits), _mm256_set1_epi64x(live));
    }

    template <int Words>
    TILEFIT_FOR_AVX2 static int reachable(const Columns& table, const Word* live) {
        __m256i bare = _mm256_setzero_si256();  // each lane counts down
        for (int column = 0; column < table.primaries; column += lanes) {
            __m256i any = options(table, 0, column, live[0]);
            for (int word = 1; word < (Words ? Words : table.words); ++word)
                any = _mm256_or_si256(any, options(table, word, column, live[word]));
            bare = _mm256_add_epi64(bare, _mm256_cmpeq_epi64(any, _mm256_setzero_si256()));
        }
        const __m128i half =
            _mm_add_epi64(_mm256_castsi256_si128(bare), _mm256_extracti128_si256(bare, 1));
        return table.primaries +
               _mm_cvtsi128_si32(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
    }

    // Bits are counted four at a time by a table look-up, after Mula, Kurz and Lemire (2018).
    template <int Words>
    TILEFIT_FOR_AVX2 static int fewest(const Columns& table, const Word* live) {
        constexpr int words_per_byte = 31;  // so many can be added up before a byte overflows
        const __m256i bits_in = _mm256_broadcastsi128_si256(
            _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        const __m256i nibble = _mm256_set1_epi8(15), zero = _mm256_setzero_si256();
        // An item's rank is its count less 1, above its column. So one with no option comes last.
        __m256i best = _mm256_set1_epi32(-1),
                less_one =
                    _mm256_sub_epi64(_mm256_setr_epi64x(0, 1, 2, 3), _mm256_set1_epi64x(1 << 16));
        const int words = Words ? Words : table.words;
        for (int column = 0; column < table.primaries; column += lanes) {
            __m256i counts = zero;
            for (int first = 0; first < words; first += words_per_byte) {
                __m256i bytes = zero;
                for (int word = first; word < std::min(words, first + words_per_byte); ++word) {
                    const __m256i bits = options(table, word, column, live[word]);
                    const __m256i low = _mm256_and_si256(bits, nibble),
                                  high = _mm256_and_si256(_mm256_srli_epi16(bits, 4), nibble);
                    bytes =
                        _mm256_add_epi8(bytes, _mm256_add_epi8(_mm256_shuffle_epi8(bits_in, low),
                                                               _mm256_shuffle_epi8(bits_in, high)));
                }
                counts = _mm256_add_epi64(counts, _mm256_sad_epu8(bytes, zero));
            }
            best =
                _mm256_min_epu32(best, _mm256_add_epi32(_mm256_slli_epi32(counts, 16), less_one));
            less_one = _mm256_add_epi64(less_one, _mm256_set1_epi64x(lanes));
        }
        const __m128i half =
            _mm_min_epu32(_mm256_castsi256_si128(best), _mm256_extracti128_si256(best, 1));
        return _mm_cvtsi128_si32(_mm_min_epu32(half, _mm_unpackhi_epi64(half, half))) & 0xFFFF;
    }
};
#endif

// The options that are still live once one is played.
template <int Words>
TILEFIT_INLINE inline void strike(const Columns& table, std::span<const Branching::Item> row,
                                  const Word* live, Word* rest) {
    const int words = Words ? Words : table.words;
    for (int word = 0; word < words; ++word) rest[word] = live[word];
    for (int item : row) {
        const Word* const column = &table.bits[table.column_of[item]];
        for (int word = 0; word < words; ++word) rest[word] &= ~column[word * table.stride];
    }
}

// Drops the columns from `first` to `end` that are empty, moving the others down to `kept`.
template <int Words>
TILEFIT_INLINE inline int keep_live_columns(const Columns& from, Columns& to, int first, int end,
                                            int kept) {
    const int words = Words ? Words : to.words, stride = to.stride;
    Word* const bits = to.bits.data();
    const std::uint16_t* const items = from.item_of.data();
    std::uint16_t *const item_of = to.item_of.data(), *const column_of = to.column_of.data();
    for (int column = first; column < end; ++column) {
        Word any = 0;
        for (int word = 0; word < words; ++word)
            any |= bits[word * stride + kept] = bits[word * stride + column];
        column_of[item_of[kept] = items[column]] = static_cast<std::uint16_t>(kept);
        kept += any != 0;
    }
    return kept;
}

// Packs just the live options into `to`, which must have room, and makes `rest` the mask of all.
template <class Way, int From, int To>
TILEFIT_INLINE inline void pack(const Columns& from, const Word* live, Columns& to, Word* rest) {
    const int stride = to.stride, columns = from.count;
    Word* const bits = to.bits.data();
    std::uint16_t* const option_of = to.option_of.data();
    std::fill_n(bits, columns, 0);
    int options = 0;
    for (int word = 0; word < (From ? From : from.words); ++word) {
        const Word mask = live[word], *const source = &from.bits[word * stride];
        if (!mask) continue;
        const auto selection = Way::select(mask);
        const int shift = options % word_bits;
        Word* const low = bits + options / word_bits * stride;
        if (shift + std::popcount(mask) < word_bits) {
            for (int column = 0; column < columns; ++column)
                low[column] |= Way::gather(source[column], selection) << shift;
        } else {
            for (int column = 0; column < columns; ++column) {
                const Word part = Way::gather(source[column], selection);
                low[column] |= part << shift;
                low[column + stride] = part >> 1 >> (word_bits - 1 - shift);
            }
        }
        const std::uint16_t* const named = &from.option_of[word * word_bits];
        for (Word left = mask; left; left &= left - 1)
            option_of[options++] = named[std::countr_zero(left)];
    }
    const int words = to.words = To ? To : words_for(options);
    for (int word = 0; word < words; ++word) {
        const int own = std::clamp(options - word * word_bits, 0, word_bits);
        rest[word] = own == word_bits ? ~Word{0} : (Word{1} << own) - 1;
        if (word > options / word_bits) std::fill_n(bits + word * stride, columns, 0);
    }

    int kept = keep_live_columns<To>(from, to, 0, from.primaries, 0);
    for (; kept % lanes; ++kept) {
        for (int word = 0; word < words; ++word) bits[word * stride + kept] = 0;
        to.item_of[kept] = static_cast<std::uint16_t>(stride - 1);  // which is no item
    }
    to.primaries = kept;
    to.count = keep_live_columns<To>(from, to, from.primaries, columns, kept);
}

}  // namespace tilefit
