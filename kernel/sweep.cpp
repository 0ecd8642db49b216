#include "sweep.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "blocks.hpp"
#include "crew.hpp"
#include "expander.hpp"

namespace tilefit {
namespace {

constexpr int states_per_part = 4096;
constexpr int max_part_bits = 10;
constexpr int states_per_thread = 2048;  // below this, another thread costs more than it gains
constexpr int shares_per_split = 16;
constexpr double memory_before_split = 0.45;  // of what is not set aside

// A counting sort, because the other threads wait for it.
void sort_by_part(std::vector<Block>& blocks) {
    std::vector<int> starts((1 << blocks[0].part_bits) + 1);
    for (const Block& block : blocks) ++starts[block.part + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Block& block : std::vector(blocks)) blocks[starts[block.part]++] = block;
}

template <class Key> class KeyedSweep final : public Sweep {
  public:
    KeyedSweep(std::shared_ptr<const Plan> plan, const Tables<Key>& tables, int threads,
               std::size_t memory)
        : plan_(std::move(plan)), memory_(memory), threads_(threads), shared_(*plan_, tables),
          held_(plan_->last_step() + 1) {
        const Word one = 1;
        expander(0).store(0, tables.start, &one);
    }

    bool run(std::uint64_t budget) override {
        if (failed_) throw std::bad_alloc();
        failed_ = true;  // stays so if anything below throws
        const std::uint64_t stop = moves + std::min<std::uint64_t>(budget, 1ull << 40) * threads_;
        shared_.batch_overdraft = static_cast<std::int64_t>((stop - moves) / 8);
        bool more;
        while ((more = find_work()) && moves < stop) {
            if (step == plan_->last_step())
                add_to_tally(stop - moves);
            else
                expand_step(stop - moves);
            if (shared_.counts_nearly_full.exchange(false)) widen_counts();
            for (auto& each : expanders_) each->stash.empty();
            if (shared_.pool.bytes_in_use() > split_point()) set_most_aside();
        }
        failed_ = false;
        return !more;
    }

  private:
    struct SetAside {
        std::vector<Block> blocks;
        int count_words, shares_left;
        double share;
    };

    Expander<Key>& expander(int thread) {
        while (std::ssize(expanders_) <= thread)
            expanders_.push_back(std::make_unique<Expander<Key>>(shared_));
        return *expanders_[thread];
    }

    std::vector<Block>& gather(int at) {
        for (auto& each : expanders_) each->hand_over(at, held_[at]);
        return held_[at];
    }

    std::vector<Block> take_all_blocks() {
        std::vector<Block> blocks;
        for (int at = step; at <= std::min(reach_, plan_->last_step()); ++at) {
            const std::vector<Block> taken = std::exchange(gather(at), {});
            blocks.insert(blocks.end(), taken.begin(), taken.end());
            shared_.part_bits[at] = undecided;
        }
        return blocks;
    }

    // Moves on to the first step that has states, in a new share if need be.
    bool find_work() {
        for (;;) {
            for (; step <= std::min(reach_, plan_->last_step()); ++step, step_states_ = 0) {
                if (!gather(step).empty()) return true;
                shared_.part_bits[step] = undecided;
            }
            shares_done += std::exchange(share, 0);
            if (aside_.empty()) return false;
            take_up_share();
        }
    }

    // Runs of blocks from one part, each to be merged and expanded as a whole.
    std::vector<std::span<Block>> batches_of(std::vector<Block>& blocks) const {
        const std::size_t most = std::clamp<std::size_t>(memory_ / 32 / threads_ / block_bytes, 1,
                                                         Expander<Key>::max_blocks);
        sort_by_part(blocks);
        std::vector<std::span<Block>> batches;
        for (std::size_t begin = 0, end = 0; begin < blocks.size(); begin = end) {
            while (end < std::min(blocks.size(), begin + most) &&
                   blocks[end].part == blocks[begin].part)
                ++end;
            batches.emplace_back(&blocks[begin], end - begin);
        }
        return batches;
    }

    void expand_step(std::uint64_t budget) {
        std::vector<Block>& blocks = held_[step];
        std::size_t states = 0;
        for (const Block& block : blocks) states += block.used;
        states /= shared_.state_words();
        const std::vector<std::span<Block>> batches = batches_of(blocks);
        const int bits = std::bit_width(states / states_per_part);
        shared_.new_part_bits = std::min(bits, max_part_bits);
        shared_.budget = static_cast<std::int64_t>(budget);
        shared_.memory = split_point();
        reach_ = std::max(reach_, step + plan_->window_bits);

        std::atomic<std::size_t> claimed = 0;
        std::atomic<bool> out_of_memory = false;
        const int threads = std::clamp<std::size_t>(states / states_per_thread, 1, threads_);
        expander(threads - 1);
        crew_.run(threads, [&](int thread) {
            try {
                do {
                    const std::size_t batch = claimed++;
                    if (batch >= batches.size()) break;
                    expanders_[thread]->expand(step, batches[batch]);
                } while (!shared_.must_pause());
            } catch (const std::bad_alloc&) {
                out_of_memory = true;
            }
        });
        if (out_of_memory) throw std::bad_alloc();

        const std::span<Block> last = batches[std::min<std::size_t>(claimed, batches.size()) - 1];
        blocks.erase(blocks.begin(), blocks.begin() + (last.data() + last.size() - blocks.data()));
        moves += budget - shared_.budget;
        step_states_ += shared_.states_expanded.exchange(0);
        most_states = std::max(most_states, step_states_);
    }

    void add_to_tally(std::uint64_t budget) {
        constexpr int moves_per_state = 16;  // about what a state costs here
        std::vector<Block>& blocks = held_[step];
        const Cover& cover = *plan_->cover;
        std::vector<int> copies;
        const auto add = [&](const Key& key, const Word* count) {
            moves += moves_per_state;
            copies.clear();
            for (const Counter& counter : plan_->counters) {
                const int used = copies_in(key, counter);
                if (used < counter.min || used > counter.max) return;
                if (counter.piece != quota_piece && cover.stock[counter.piece].tallied)
                    copies.push_back(used);
            }
            Number& sum = tally[copies];
            const std::size_t words = shared_.count_words;
            sum.resize(std::max(sum.size(), words));
            bool carry = add_words(sum.data(), count, words);
            for (std::size_t i = words; carry && i < sum.size(); ++i) carry = ++sum[i] == 0;
            if (carry) sum.push_back(1);
        };
        for (const std::uint64_t stop = moves + budget; !blocks.empty() && moves < stop;) {
            for_each_state<Key>(blocks.back(), shared_.state_words(), add);
            expander(0).stash.give_back(blocks.back().words);
            blocks.pop_back();
        }
        if (tally.size() * (128 + 4 * plan_->counters.size()) > memory_ / 4) throw std::bad_alloc();
    }

    void widen_counts() {
        const std::vector<Block> blocks = take_all_blocks();
        const int old_words = shared_.state_words();
        Number wider(++shared_.count_words);
        if (shared_.state_words() > block_words) throw std::bad_alloc();
        for (const Block& block : blocks) {
            shared_.part_bits[block.step] = block.part_bits;
            for_each_state<Key>(block, old_words, [&](const Key& key, const Word* count) {
                std::copy_n(count, wider.size() - 1, wider.data());
                expander(0).store(block.step, key, wider.data());
            });
            expander(0).stash.give_back(block.words);
        }
    }

    std::size_t split_point() const {
        const std::size_t aside = blocks_aside_ * block_bytes;
        return aside +
               static_cast<std::size_t>(memory_before_split * static_cast<double>(memory_ - aside));
    }

    void set_most_aside() {
        std::vector<Block> blocks = take_all_blocks();
        blocks_aside_ += blocks.size();
        if (blocks.size() < shares_per_split || shared_.pool.bytes_in_use() > memory_)
            throw std::bad_alloc();
        // Neighbours by hash stay together, so that states which are equal already still merge.
        std::ranges::stable_sort(blocks, {}, [](const Block& block) {
            return block.part << (max_part_bits - block.part_bits);
        });
        aside_.push_back(
            {std::move(blocks), shared_.count_words, shares_per_split, share / shares_per_split});
        take_up_share();
    }

    void take_up_share() {
        SetAside& aside = aside_.back();
        shared_.count_words = aside.count_words;
        share = aside.share;
        step = plan_->last_step();
        reach_ = 0;
        step_states_ = 0;
        for (std::size_t left = aside.blocks.size() / aside.shares_left--; left > 0; --left) {
            const Block block = aside.blocks.back();
            aside.blocks.pop_back();
            --blocks_aside_;
            held_[block.step].push_back(block);
            shared_.part_bits[block.step] = block.part_bits;
            step = std::min(step, block.step);
            reach_ = std::max(reach_, block.step);
        }
        if (aside.shares_left == 0) aside_.pop_back();
    }

    std::shared_ptr<const Plan> plan_;
    std::size_t memory_;
    int threads_;
    SweepState<Key> shared_;
    std::vector<std::unique_ptr<Expander<Key>>> expanders_;
    std::vector<std::vector<Block>> held_;  // for each step, blocks that no expander is filling
    std::vector<SetAside> aside_;
    std::size_t blocks_aside_ = 0, step_states_ = 0;
    int reach_ = 0;  // no later step has states
    bool failed_ = false;
    Crew crew_;
};

}  // namespace

std::unique_ptr<Sweep> make_sweep(std::shared_ptr<const Plan> plan, int threads,
                                  std::size_t memory) {
    require(threads >= 1 && threads <= 1024, "the number of threads is out of range");
    return std::visit(
        [&]<class Key>(const Tables<Key>& tables) -> std::unique_ptr<Sweep> {
            return std::make_unique<KeyedSweep<Key>>(plan, tables, threads, memory);
        },
        plan->tables);
}

}  // namespace tilefit
