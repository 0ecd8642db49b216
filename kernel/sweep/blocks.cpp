#include "sweep/blocks.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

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
    // A small first slab suits the many small sweeps. Later ones are huge pages, each of which
    // costs one fault where ordinary pages cost 512.
    constexpr std::size_t small = 256 << 10, huge = 2 << 20;
    const std::size_t bytes = slabs_.empty() ? small : huge;
    lock.unlock();
    std::unique_ptr<void, void (*)(void*)> slab(
        std::aligned_alloc(bytes == huge ? huge : 64, bytes), std::free);
    if (!slab) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (bytes == huge) madvise(slab.get(), bytes, MADV_HUGEPAGE);
#endif
    Word* words = static_cast<Word*>(slab.get());
    words[0] = 0;  // faults the page in now; two threads doing so at once would each clear it
    lock.lock();
    slabs_.push_back(std::move(slab));
    for (std::size_t i = bytes / block_bytes; i-- > 0;) spare_.push_back(words + i * block_words);
}

}  // namespace tilefit
