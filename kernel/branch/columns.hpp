// The options that still fit, as a column of bits for each item. To play an option is to clear the
// columns of its items from a mask of the live options, and an item's options are its column and
// that mask. A few vector operations so test, or count, four items at once.
//
// As the live options grow few, the columns are packed into fewer words, and those of the items
// that are covered are dropped. Most of a search is so spent on columns of a single word.
#pragma once

#include <vector>

#include "branch/branching.hpp"
#include "support/bits.hpp"

#ifdef __x86_64__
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
        bits.resize(std::max<std::size_t>(bits.size(), stride * words_for(options)));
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
    static Word gather(Word bits, Word mask) {
        Word packed = 0;
        for (Word bit = 1; mask; mask &= mask - 1, bit *= 2)
            packed |= bits & mask & (0 - mask) ? bit : 0;
        return packed;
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

#ifdef __x86_64__
#define TILEFIT_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]

struct VectorColumns {
    TILEFIT_AVX2 static Word gather(Word bits, Word mask) { return _pext_u64(bits, mask); }

    TILEFIT_AVX2 static __m256i options(const Columns& table, int word, int column, Word live) {
        const auto* bits =
            reinterpret_cast<const __m256i*>(&table.bits[word * table.stride + column]);
        return _mm256_and_si256(_mm256_loadu_si256(bits), _mm256_set1_epi64x(live));
    }

    template <int Words> TILEFIT_AVX2 static int reachable(const Columns& table, const Word* live) {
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
    template <int Words> TILEFIT_AVX2 static int fewest(const Columns& table, const Word* live) {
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
[[gnu::always_inline]] inline void
strike(const Columns& table, std::span<const Branching::Item> row, const Word* live, Word* rest) {
    const int words = Words ? Words : table.words;
    std::copy_n(live, words, rest);
    for (int item : row) {
        const Word* const column = &table.bits[table.column_of[item]];
        for (int word = 0; word < words; ++word) rest[word] &= ~column[word * table.stride];
    }
}

// Packs just the live options into `to`, which must have room, and makes `rest` the mask of all.
template <class Way, int Words>
[[gnu::always_inline]] inline void pack(const Columns& from, const Word* live, Columns& to,
                                        Word* rest) {
    const int words = Words ? Words : from.words;
    int options = 0;
    for (int word = 0; word < words; ++word)
        for (Word left = live[word]; left; left &= left - 1)
            to.option_of[options++] = from.option_of[word * word_bits + std::countr_zero(left)];
    const int packed_words = to.words = words_for(options), stride = to.stride;
    std::fill_n(rest, packed_words, ~Word{0});
    if (options % word_bits || !options)
        rest[packed_words - 1] = (Word{1} << options % word_bits) - 1;

    Word* const bits = to.bits.data();
    int kept = 0;
    const auto keep_if_live = [&](int column) __attribute__((always_inline)) {
        Word any = 0, partial = 0;
        int used = 0, done = 0;
        for (int word = 0; word < words; ++word) {
            const Word part = Way::gather(from.at(word, column), live[word]);
            const int size = std::popcount(live[word]);
            any |= part;
            partial |= part << used;
            if (Words != 2 &&
                used + size >= word_bits) {  // two words are only ever packed into one
                bits[done++ * stride + kept] = partial;
                partial = part >> 1 >> (word_bits - 1 - used);
                used -= word_bits;
            }
            used += size;
            if (Words == 2) used &= word_bits - 1;
        }
        if (done < packed_words) bits[done * stride + kept] = partial;
        to.item_of[kept] = from.item_of[column];
        to.column_of[from.item_of[column]] = static_cast<std::uint16_t>(kept);
        kept += any != 0;
    };
    for (int column = 0; column < from.primaries; ++column) keep_if_live(column);
    for (; kept % lanes; ++kept) {
        for (int word = 0; word < packed_words; ++word) bits[word * stride + kept] = 0;
        to.item_of[kept] = static_cast<std::uint16_t>(stride - 1);  // which is no item
    }
    to.primaries = kept;
    for (int column = from.primaries; column < from.count; ++column) keep_if_live(column);
    to.count = kept;
}

}  // namespace tilefit
