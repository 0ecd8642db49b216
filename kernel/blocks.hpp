// Storage for a sweep's states: equal blocks, recycled, so that memory use is known exactly.
#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "bits.hpp"

namespace tilefit {

struct Block {
    static constexpr int capacity = 1022;

    int step;
    int part, part_bits;  // it holds keys whose hash starts with these bits
    int used;
    Word words[capacity];  // states, each a key and then its count, low word first
};

class BlockPool {
  public:
    // Both are safe to call from several threads.
    Block* take(int step, int part, int part_bits);
    void give_back(Block* block);

    std::size_t bytes_in_use() const { return in_use_ * sizeof(Block); }

  private:
    void grow();

    std::mutex mutex_;
    std::vector<std::unique_ptr<void, void (*)(void*)>> slabs_;
    std::vector<Block*> spare_;
    std::atomic<std::size_t> in_use_ = 0;
};

}  // namespace tilefit
