#include "sweep/blocks.hpp"

namespace tilefit {

void BlockPool::lend(std::vector<Word*>& spare, std::size_t count) {
    std::unique_lock lock(mutex_);
    while (spare_.size() < count) grow(lock);
    spare.insert(spare.end(), spare_.end() - count, spare_.end());
    spare_.resize(spare_.size() - count);
    in_use_ += count;
}

void BlockPool::take_back(std::vector<Word*>& spare, std::size_t count) {
    const std::lock_guard lock(mutex_);
    spare_.insert(spare_.end(), spare.end() - count, spare.end());
    spare.resize(spare.size() - count);
    in_use_ -= count;
}

void BlockPool::grow(std::unique_lock<std::mutex>& lock) {
    constexpr std::size_t small = 256 << 10;  // for a first slab, as many sweeps need no more
    const std::size_t bytes = slabs_.empty() ? small : huge_page_bytes;
    lock.unlock();
    std::unique_ptr<void, FreeLarge> slab(allocate_large(bytes), FreeLarge{bytes});
    Word* words = static_cast<Word*>(slab.get());
    words[0] = 0;  // faults the page in now; two threads doing so at once would each clear it
    lock.lock();
    slabs_.push_back(std::move(slab));
    for (std::size_t i = bytes / block_bytes; i-- > 0;) spare_.push_back(words + i * block_words);
}

}  // namespace tilefit
