// Fixed-width bit sets that compile down to plain machine words.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "support/compiler.hpp"

namespace tilefit {

template <int Words> struct Bits {
    std::array<Word, Words> words{};

    static Bits lowest(int count) {
        Bits bits;
        for (int bit = 0; bit < count; ++bit) bits.set(bit);
        return bits;
    }

    void set(int bit) { words[bit / word_bits] |= Word{1} << (bit % word_bits); }
    void flip(int bit) { words[bit / word_bits] ^= Word{1} << (bit % word_bits); }
    bool test(int bit) const { return words[bit / word_bits] >> (bit % word_bits) & 1; }

    // The `length` bits (under 64) from `first` on, as a number.
    Word field(int first, int length) const {
        return (*this >> first).words[0] & ((Word{1} << length) - 1);
    }

    bool any() const {
        Word seen = 0;
        for (Word word : words) seen |= word;
        return seen != 0;
    }

    int count() const {
        int total = 0;
        for (Word word : words) total += std::popcount(word);
        return total;
    }

    // The set must not be empty.
    int first() const {
        for (int i = 0; i < Words - 1; ++i)
            if (words[i]) return i * word_bits + lowest_bit(words[i]);
        return (Words - 1) * word_bits + lowest_bit(words[Words - 1]);
    }

    template <class Visit> void for_each(Visit visit) const {
        for (int i = 0; i < Words; ++i)
            for (Word rest = words[i]; rest; rest &= rest - 1)
                visit(i * word_bits + lowest_bit(rest));
    }

    // Only the high bits are well mixed.
    Word hash() const {
        Word mixed = words[0] * 0x9E3779B97F4A7C15;
        for (int i = 1; i < Words; ++i)
            mixed = (std::rotl(mixed, 27) ^ words[i]) * 0x9E3779B97F4A7C15;
        return mixed;
    }

    friend bool operator==(const Bits& a, const Bits& b) { return !(a ^ b).any(); }

    friend Bits operator~(Bits a) {
        for (Word& word : a.words) word = ~word;
        return a;
    }

    friend Bits operator&(Bits a, const Bits& b) {
        for (int i = 0; i < Words; ++i) a.words[i] &= b.words[i];
        return a;
    }

    friend Bits operator|(Bits a, const Bits& b) {
        for (int i = 0; i < Words; ++i) a.words[i] |= b.words[i];
        return a;
    }

    friend Bits operator^(Bits a, const Bits& b) {
        for (int i = 0; i < Words; ++i) a.words[i] ^= b.words[i];
        return a;
    }

    friend Bits operator+(Bits a, const Bits& b) {
        bool carry = false;
        for (int i = 0; i < Words; ++i) carry = add_with_carry(a.words[i], b.words[i], carry);
        return a;
    }

    // Both shifts take a distance below the width.
    friend Bits operator>>(Bits a, int distance) {
        if constexpr (Words > 1)
            for (; distance >= word_bits; distance -= word_bits)
                for (int i = 0; i < Words; ++i) a.words[i] = i + 1 < Words ? a.words[i + 1] : 0;
        for (int i = 0; i < Words - 1; ++i)
            a.words[i] = a.words[i] >> distance | a.words[i + 1] << 1 << (63 - distance);
        a.words[Words - 1] >>= distance;
        return a;
    }

    friend Bits operator<<(Bits a, int distance) {
        if constexpr (Words > 1)
            for (; distance >= word_bits; distance -= word_bits)
                for (int i = Words - 1; i >= 0; --i) a.words[i] = i ? a.words[i - 1] : 0;
        for (int i = Words - 1; i > 0; --i)
            a.words[i] = a.words[i] << distance | a.words[i - 1] >> 1 >> (63 - distance);
        a.words[0] <<= distance;
        return a;
    }
};

template <class Key> TILEFIT_INLINE inline Key key_at(const Word* state) {
    Key key;
    std::copy_n(state, key.words.size(), key.words.data());
    return key;
}

constexpr int widest_bits = 8 * word_bits;

// Calls `use` with an empty set of the narrowest width that holds `bits`, at most `widest_bits`.
template <class Use> auto with_width(int bits, Use use) {
    if (bits <= 1 * word_bits) return use(Bits<1>{});
    if (bits <= 2 * word_bits) return use(Bits<2>{});
    if (bits <= 4 * word_bits) return use(Bits<4>{});
    return use(Bits<8>{});
}

}  // namespace tilefit
