// Whole numbers of any size, as runs of words with the lowest first.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "support/bits.hpp"

namespace tilefit {

using Number = std::vector<Word>;
using Digits = std::span<const Word>;

// Adds `addend` to `sum`; returns the carry.
inline bool add_words(Word* sum, const Word* addend, std::size_t words) {
    bool carry = false;
    for (std::size_t i = 0; i < words; ++i) {
        const bool over = __builtin_add_overflow(sum[i], addend[i], &sum[i]);
        carry = __builtin_add_overflow(sum[i], Word{carry}, &sum[i]) || over;
    }
    return carry;
}

// The sum gains as many words as it needs.
inline void add_growing(Number& sum, Digits addend) {
    sum.resize(std::max(sum.size(), addend.size()));
    bool carry = add_words(sum.data(), addend.data(), addend.size());
    for (std::size_t i = addend.size(); carry && i < sum.size(); ++i) carry = ++sum[i] == 0;
    if (carry) sum.push_back(1);
}

// Adds `addend` times `factor` to `sum`, which must have room for the result.
inline void add_multiple(std::span<Word> sum, Digits addend, Word factor) {
    __uint128_t carry = 0;
    for (std::size_t i = 0; i < sum.size(); ++i, carry >>= word_bits) {
        if (i < addend.size()) carry += __uint128_t{addend[i]} * factor;
        sum[i] = static_cast<Word>(carry += sum[i]);
    }
}

// Subtracts `part` from `whole`, which has at least as many words, unless `part` is the greater.
inline bool take_away(Number& whole, Digits part) {
    const auto word = [&](std::size_t i) { return i < part.size() ? part[i] : 0; };
    std::size_t top = whole.size();
    while (top > 0 && whole[top - 1] == word(top - 1)) --top;
    if (top > 0 && whole[top - 1] < word(top - 1)) return false;
    bool borrow = false;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const bool under = __builtin_sub_overflow(whole[i], word(i), &whole[i]);
        borrow = __builtin_sub_overflow(whole[i], Word{borrow}, &whole[i]) || under;
    }
    return true;
}

}  // namespace tilefit
