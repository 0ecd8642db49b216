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
    for (std::size_t i = 0; i < words; ++i) carry = add_with_carry(sum[i], addend[i], carry);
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
    Word carry = 0;
    for (std::size_t i = 0; i < sum.size(); ++i) {
        const Word product = multiply_with_carry(i < addend.size() ? addend[i] : 0, factor, carry);
        carry += add_with_carry(sum[i], product, false);
    }
}

// Subtracts `part` from `whole`, which has at least as many words, unless `part` is the greater.
inline bool take_away(Number& whole, Digits part) {
    const auto word = [&](std::size_t i) { return i < part.size() ? part[i] : 0; };
    std::size_t top = whole.size();
    while (top > 0 && whole[top - 1] == word(top - 1)) --top;
    if (top > 0 && whole[top - 1] < word(top - 1)) return false;
    bool carry = true;  // subtracting is adding the complement, and one
    for (std::size_t i = 0; i < whole.size(); ++i)
        carry = add_with_carry(whole[i], ~word(i), carry);
    return true;
}

}  // namespace tilefit
