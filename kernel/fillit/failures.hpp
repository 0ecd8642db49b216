// States from which the rest cannot be packed, by their whole keys. It starts tiny, since most
// inputs need almost none of it, and a newcomer takes the place of whatever was in its slot.
#pragma once

#include <utility>
#include <vector>

#include "support/bits.hpp"

namespace tilefit::fillit {

class Failures {
  public:
    using Key = Bits<2>;

    bool contains(const Key& key, Word hash) const {
        const std::size_t slot = hash >> shift_;
        return tags_[slot] == tag_of(hash) && keys_[slot] == key;
    }

    void add(const Key& key, Word hash) {
        const std::size_t slot = hash >> shift_;
        tags_[slot] = tag_of(hash);
        keys_[slot] = key;
        if (++added_ > keys_.size() / 2 && shift_ > word_bits - most_bits) grow();
    }

  private:
    static constexpr int first_bits = 10, most_bits = 20;

    // Tags are small enough to stay in the cache, and settle most look-ups. 0 marks an empty slot.
    static std::uint8_t tag_of(Word hash) { return static_cast<std::uint8_t>(hash >> 34) | 1; }

    void grow() {
        const auto keys = std::exchange(keys_, std::vector<Key>(4 * keys_.size()));
        const auto tags = std::exchange(tags_, std::vector<std::uint8_t>(keys_.size()));
        shift_ -= 2;
        added_ = 0;
        for (std::size_t slot = 0; slot < keys.size(); ++slot)
            if (tags[slot]) add(keys[slot], keys[slot].hash());
    }

    int shift_ = word_bits - first_bits;
    std::size_t added_ = 0;
    std::vector<Key> keys_ = std::vector<Key>(1 << first_bits);
    std::vector<std::uint8_t> tags_ = std::vector<std::uint8_t>(1 << first_bits);
};

}  // namespace tilefit::fillit
