// Solving the last steps outright, where each counted piece must be used just once.
//
// Many states share one window, and differ only in the pieces that they have used. So the windows
// are searched first, as if no piece ever ran out, which is a far smaller job. Then, from the last
// step backwards, each window gets a list of the sets of pieces that complete it. The lists grow as
// a sweep's states do in the other direction, so they stop about where the two would meet.
//
// The states that are listed go into a Bloom filter for each step. That may let a dead state
// through but never stops a live one, so a lookahead changes no count, no path and no order.
// Checkpoints store the filters, so their hash must never change.
#pragma once

#include <span>

#include "plan/plan.hpp"
#include "support/large.hpp"

namespace tilefit {

class Lookahead {
  public:
    class Filter {
      public:
        Filter() : Filter(std::array{~Word{0}}) {}  // allows everything
        explicit Filter(std::size_t keys);
        explicit Filter(std::span<const Word> saved);

        std::vector<Word> saved() const { return {words_.begin(), words_.end()}; }

        void add(Word key) { words_[index(hash(key))] |= bits(hash(key)); }

        // Takes in one of so many parts of a filter of the same size.
        void absorb(const Filter& other, Word part, Word parts) {
            const std::size_t end = size_ * (part + 1) / parts;
            for (std::size_t at = size_ * part / parts; at < end; ++at)
                words_[at] |= other.words_[at];
        }

        TILEFIT_INLINE void prefetch(Word key) const {
            prefetch_to_read(&words_[index(hash(key))]);
        }

        TILEFIT_INLINE bool allows(Word key) const {
            return (bits(hash(key)) & ~words_[index(hash(key))]) == 0;
        }

        std::size_t bytes() const { return size_ * sizeof(Word); }

      private:
        static Word hash(Word key) {
            Word high = 0;
            const Word low = multiply_with_carry(key, 0x9E3779B97F4A7C15, high);
            return low ^ high;
        }

        std::size_t index(Word hash) const { return (hash >> 32) * size_ >> 32; }

        static Word bits(Word hash) {
            return Word{1} << (hash & 63) | Word{1} << (hash >> 6 & 63) |
                   Word{1} << (hash >> 12 & 63);
        }

        LargeVector<Word> words_;
        Word size_;
    };

    explicit Lookahead(std::shared_ptr<const Plan> plan);

    // Gives the step before `exact_from` its filter.
    void extend(Filter filter);

    std::shared_ptr<const Plan> plan;
    std::vector<Filter> filters;  // for each step
    int exact_from;               // the first step whose filter stops anything
    std::size_t bytes = 0;
};

class LookaheadBuilder {
  public:
    virtual ~LookaheadBuilder() = default;

    // Works for about `budget` moves on each thread. Returns null until it is done. Throws
    // std::bad_alloc if the windows do not fit in memory.
    virtual std::shared_ptr<const Lookahead> run(std::uint64_t budget) = 0;

    // The steps that are listed so far, which serve as well as far as they go. The builder stops.
    virtual std::shared_ptr<const Lookahead> finish() = 0;

    std::uint64_t moves = 0;
    int step = 0;  // how far the windows have been searched
};

// `worth` gives, for each step, how many sets of pieces it would pay to list there. Null
// if the plan does not suit.
std::unique_ptr<LookaheadBuilder> make_lookahead_builder(std::shared_ptr<const Plan> plan,
                                                         std::vector<double> worth,
                                                         std::size_t memory, int threads);

}  // namespace tilefit
