// Memory for large tables. Huge pages cost one fault where ordinary ones cost 512, and are quicker
// to reach at random.
#pragma once

#include <cstdlib>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tilefit {

constexpr std::size_t huge_page_bytes = 2 << 20;

// To be given back with std::free.
inline void* allocate_large(std::size_t bytes) {
    const bool huge = bytes >= huge_page_bytes;
    const std::size_t alignment = huge ? huge_page_bytes : 64;
    void* memory = std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
    if (!memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (huge) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

template <class Item> struct LargeAllocator {
    using value_type = Item;

    LargeAllocator() = default;
    template <class Other> LargeAllocator(const LargeAllocator<Other>&) {}
    bool operator==(const LargeAllocator&) const = default;

    Item* allocate(std::size_t count) {
        return static_cast<Item*>(allocate_large(count * sizeof(Item)));
    }
    void deallocate(Item* items, std::size_t) { std::free(items); }
};

template <class Item> using LargeVector = std::vector<Item, LargeAllocator<Item>>;

template <class... Vectors> std::size_t bytes_in(const Vectors&... vectors) {
    return ((vectors.capacity() * sizeof(vectors[0])) + ...);
}

// Gives a vector's memory back, which `clear` does not.
template <class... Vectors> void release(Vectors&... vectors) { (Vectors().swap(vectors), ...); }

}  // namespace tilefit
