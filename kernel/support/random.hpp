// SplitMix64 (Steele, Lea and Flood). Unlike the standard library's distributions and shuffle, it
// gives the same results for a seed on every platform.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace tilefit {

class Random {
  public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    }

    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    template <class Item> void shuffle(std::vector<Item>& items) {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[next() % left]);
    }

  private:
    std::uint64_t state_;
};

}  // namespace tilefit
