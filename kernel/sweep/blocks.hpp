// Storage for a sweep's states: equal blocks, recycled, so that memory use is known exactly.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "support/bits.hpp"
#include "support/large.hpp"

namespace tilefit {

constexpr int block_words = 1024;
constexpr std::size_t block_bytes = block_words * sizeof(Word);

// The description is kept apart from the words, so that sorting blocks does not miss the cache.
struct Block {
    Word* words;  // states, each a key and then its count, low word first
    int used;
    int step;
    int part, part_bits;  // it holds keys whose hash starts with these bits
};

// Safe to share between threads.
class BlockPool {
  public:
    // Both move `count` blocks, at the end of `spare`.
    void lend(std::vector<Word*>& spare, std::size_t count);
    void take_back(std::vector<Word*>& spare, std::size_t count);

    std::size_t bytes_in_use() const { return in_use_ * block_bytes; }

  private:
    void grow(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::vector<std::unique_ptr<void, FreeLarge>> slabs_;
    std::vector<Word*> spare_;
    std::atomic<std::size_t> in_use_ = 0;
};

// One thread's spare blocks. It reuses the last that it read, which is still in its own cache.
class BlockStash {
  public:
    explicit BlockStash(BlockPool& pool) : pool_(pool) {}

    Word* take() {
        if (spare_.empty()) pool_.lend(spare_, handful);
        Word* words = spare_.back();
        spare_.pop_back();
        return words;
    }

    void give_back(Word* words) {
        spare_.push_back(words);
        if (spare_.size() > 16 * handful) pool_.take_back(spare_, 4 * handful);
    }

    void empty() { pool_.take_back(spare_, spare_.size()); }

  private:
    static constexpr std::size_t handful = 4;

    BlockPool& pool_;
    std::vector<Word*> spare_;
};

}  // namespace tilefit
