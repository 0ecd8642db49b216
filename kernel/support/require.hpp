// Checks on what the kernel is given. Python sees a failure as a ValueError.
#pragma once

#include <stdexcept>
#include <vector>

namespace tilefit {

inline void require(bool condition, const char* message) {
    if (!condition) throw std::invalid_argument(message);
}

// Whether `items` holds each number below `count` just once.
inline bool is_permutation_of(const std::vector<int>& items, std::size_t count) {
    std::vector<bool> seen(count);
    for (int item : items) {
        if (static_cast<std::size_t>(item) >= count || seen[item]) return false;
        seen[item] = true;
    }
    return items.size() == count;
}

}  // namespace tilefit
