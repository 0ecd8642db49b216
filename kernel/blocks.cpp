#include "blocks.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tilefit {

Block* BlockPool::take(int step, int part, int part_bits) {
    Block* block;
    {
        const std::lock_guard lock(mutex_);
        if (spare_.empty()) grow();
        block = spare_.back();
        spare_.pop_back();
        ++in_use_;
    }
    block->step = step;
    block->part = part;
    block->part_bits = part_bits;
    block->used = 0;
    return block;
}

void BlockPool::give_back(Block* block) {
    const std::lock_guard lock(mutex_);
    spare_.push_back(block);
    --in_use_;
}

void BlockPool::grow() {
    // A small first slab suits the many small sweeps. Later ones are huge pages, each of which
    // costs one fault where ordinary pages cost 512.
    constexpr std::size_t small = 256 << 10, huge = 2 << 20;
    const std::size_t bytes = slabs_.empty() ? small : huge;
    std::unique_ptr<void, void (*)(void*)> slab(
        std::aligned_alloc(bytes == huge ? huge : 64, bytes), std::free);
    if (!slab) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (bytes == huge) madvise(slab.get(), bytes, MADV_HUGEPAGE);
#endif
    Block* blocks = static_cast<Block*>(slab.get());
    slabs_.push_back(std::move(slab));
    for (std::size_t i = bytes / sizeof(Block); i-- > 0;) spare_.push_back(blocks + i);
}

}  // namespace tilefit
