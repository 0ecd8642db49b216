#include "sweep/sweep.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "support/budget.hpp"
#include "support/thread_pool.hpp"
#include "sweep/blocks.hpp"
#include "sweep/expander.hpp"

namespace tilefit {
namespace {

constexpr int states_per_part = 4096;
constexpr int max_part_bits = 10, tolerated_part_bits = 2;  // that a step may lack
constexpr int most_divided = 8'000'000;  // states for each thread, as that cannot pause
constexpr int states_per_thread = 2048;  // below this, another thread costs more than it gains
constexpr int shares_per_split = 16;
constexpr double memory_before_split = 0.45;  // of what is not set aside
constexpr int open_blocks_per_part = 32;      // in each thread, one at each step that moves lead to

// Checkpoints store chunks. A chunk is its step, the part bits there and the words in a count, and
// then states.
constexpr std::size_t chunk_header_words = 3, chunk_words = 8 * block_words;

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
        shared_.halt = [this](int at, const Key& key, Digits count) {
            const std::lock_guard lock(halt_mutex_);
            if (is_solution(*plan_, key)) add_growing(at_halts[at], count);
        };
    }

    void use(std::shared_ptr<const Lookahead> lookahead) override {
        require(lookahead->plan == plan_, "not a lookahead for this plan");
        lookahead_ = std::move(lookahead);
        shared_.filters = lookahead_->filters.data();
    }

    void keep_states(std::size_t memory) override {
        require(moves == 0, "the sweep has begun");
        shared_.kept = std::make_unique<KeptStates>(plan_, memory);
    }

    std::unique_ptr<KeptStates> take_states() override {
        require(shared_.kept && !failed_ && !find_work(), "the sweep has no states to give");
        return std::move(shared_.kept);
    }

    // Follows the two edges of the task down, and sows every branch between them.
    void start(const Task& task) override {
        require(moves == 0, "the sweep has begun");
        const Tables<Key>& tables = shared_.tables;
        std::vector<Seed> open{{tables.start, 0, 1, 0, task.edges_at_root()}};
        while (!open.empty()) {
            const Seed seed = open.back();
            open.pop_back();
            if (!(seed.edges.start || seed.edges.stop) || seed.step == plan_->last_step()) {
                require(!seed.edges.start, "not a task of this search");
                seeds_.push_back(seed);
                continue;
            }
            const Step<Key>& here = tables.steps[seed.step];
            for (int page = 0; page < here.pages; ++page)
                for (Word fits = tables.fitting(here, page, seed.key); fits; fits &= fits - 1) {
                    const int move = page * word_bits + lowest_bit(fits);
                    const auto edges = task.edges_after(seed.edges, seed.depth, move);
                    Key key = seed.key;
                    const int at = seed.step + tables.play(key, here, move);
                    if (edges && tables.promising(tables.steps[at], key))
                        open.push_back({key, at, seed.count * here.moves[move].weight,
                                        seed.depth + 1, *edges});
                }
        }
        std::ranges::sort(seeds_, std::greater{}, &Seed::step);
    }

    void load(std::span<const Word> chunk) override {
        require(moves == 0 && chunk.size() > chunk_header_words, "not a chunk for this sweep");
        const Word at = chunk[0], part_bits = chunk[1], count_words = chunk[2];
        const Word state_words = shared_.key_words + count_words;
        chunk = chunk.subspan(chunk_header_words);
        require(at <= Word(plan_->last_step()) && count_words >= 1 &&
                    count_words <= Word(block_words - shared_.key_words) &&
                    chunk.size() % state_words == 0,
                "not a chunk for this sweep");
        while (Word(shared_.count_words) < count_words) widen_counts();
        Number count(shared_.count_words);
        shared_.new_part_bits = std::min<Word>(part_bits, affordable_part_bits());
        step = bytes() == 0 ? at : std::min<int>(step, at);
        reach_ = std::max<int>(reach_, at);
        // A key with one of these bits would lead off the board.
        const int cells_left = std::min<int>(plan_->last_step() - at, plan_->window_bits);
        const Key beyond = shared_.tables.window ^ Key::lowest(cells_left);
        Expander<Key>& first = expander(0);
        for (; !chunk.empty(); chunk = chunk.subspan(state_words)) {
            const Key key = key_at<Key>(chunk.data());
            require(!(key & beyond).any() && chunk[state_words - 1] <= shared_.count_limit
                                                                           << shared_.weight_bits,
                    "not a state of this sweep");
            const Word* const own = &chunk[shared_.key_words];
            if (count_words < count.size()) std::copy_n(own, count_words, count.data());
            first.store(at, key, count_words < count.size() ? count.data() : own);
        }
    }

    void save(const Keeper& keep) override {
        if (failed_) throw std::bad_alloc();
        sow_up_to(plan_->last_step());
        std::vector<Block> blocks;
        for (int at = step; at <= std::min(reach_, plan_->last_step()); ++at) {
            blocks.insert(blocks.end(), held_[at].begin(), held_[at].end());
            for (const auto& each : expanders_) each->show(at, blocks);
        }
        int number = 0;
        save_share(std::move(blocks), shared_.count_words, number++, share, keep);
        for (const SetAside& aside : aside_ | std::views::reverse) {
            auto end = aside.blocks.end();
            for (int left = aside.shares_left; left > 0; --left) {
                const auto begin = end - (end - aside.blocks.begin()) / left;
                save_share({begin, end}, aside.count_words, number++, aside.share, keep);
                end = begin;
            }
        }
    }

    std::size_t bytes() const override { return shared_.pool.bytes_in_use(); }

    bool run(std::uint64_t budget) override {
        if (failed_) throw std::bad_alloc();
        failed_ = true;  // stays so if anything below throws
        const std::uint64_t stop = moves + capped(budget) * threads_;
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

    struct Seed {
        Key key;
        int step;
        Word count;
        std::size_t depth;
        Task::Edges edges;
    };

    // A step's first state fixes how many parts it has, so a seed waits until the sweep gets there.
    void sow_up_to(int last) {
        for (; !seeds_.empty() && seeds_.back().step <= last; seeds_.pop_back()) {
            Number count(shared_.count_words);
            count[0] = seeds_.back().count;
            expander(0).store(seeds_.back().step, seeds_.back().key, count.data());
            reach_ = std::max(reach_, seeds_.back().step);
        }
    }

    static void save_share(std::vector<Block> blocks, Word count_words, int number, double size,
                           const Keeper& keep) {
        std::ranges::sort(blocks, {}, [](const Block& b) { return std::pair{b.step, b.part}; });
        std::vector<Word> chunk;
        for (auto block = blocks.begin(); block != blocks.end();) {
            chunk = {Word(block->step), Word(block->part_bits), count_words};
            for (; block != blocks.end() && Word(block->step) == chunk[0] &&
                   chunk.size() + block->used <= chunk_header_words + chunk_words;
                 ++block)
                chunk.insert(chunk.end(), block->words, block->words + block->used);
            keep(number, size, chunk);
        }
    }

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
            if (!seeds_.empty()) reach_ = std::max(reach_, seeds_.front().step);
            for (; step <= std::min(reach_, plan_->last_step()); ++step, step_states_ = 0) {
                sow_up_to(step);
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
        const int bits = std::bit_width(states / states_per_part);
        const int threads = std::clamp<std::size_t>(states / states_per_thread, 1, threads_);
        expander(threads - 1);
        shared_.new_part_bits = std::min(bits, affordable_part_bits());
        if (shared_.new_part_bits > blocks[0].part_bits + tolerated_part_bits &&
            states / threads <= most_divided)
            divide_anew(threads);
        const std::vector<std::span<Block>> batches = batches_of(blocks);
        shared_.budget = static_cast<std::int64_t>(budget);
        shared_.memory = split_point();
        reach_ = std::max(reach_, step + plan_->window_bits);

        std::atomic<std::size_t> claimed = 0;
        pool_.run(threads, [&](int thread) {
            do {
                const std::size_t batch = claimed++;
                if (batch >= batches.size()) break;
                expanders_[thread]->expand(step, batches[batch]);
            } while (!shared_.must_pause());
        });

        const std::span<Block> last = batches[std::min<std::size_t>(claimed, batches.size()) - 1];
        blocks.erase(blocks.begin(), blocks.begin() + (last.data() + last.size() - blocks.data()));
        moves += budget - shared_.budget;
        step_states_ += shared_.states_expanded.exchange(0);
        most_states = std::max(most_states, step_states_);
    }

    // A step's parts are fixed by its first state, which may have come from a far smaller step.
    // Parts that are too large leave threads idle, and merge only batch by batch.
    void divide_anew(int threads) {
        const std::vector<Block> blocks = std::exchange(held_[step], {});
        shared_.part_bits[step] = shared_.new_part_bits;
        std::atomic<std::size_t> claimed = 0;
        pool_.run(threads, [&](int thread) {
            Expander<Key>& own = *expanders_[thread];
            const auto store = [&](const Key& key, const Word* count) {
                own.store(step, key, count);
            };
            for (std::size_t at; (at = claimed++) < blocks.size();) {
                for_each_state<Key>(blocks[at], shared_.state_words(), store);
                own.stash.give_back(blocks[at].words);
            }
        });
        gather(step);
    }

    void add_to_tally(std::uint64_t budget) {
        constexpr int moves_per_state = 16;  // about what a state costs here
        std::vector<Block>& blocks = held_[step];
        const Cover& cover = *plan_->cover;
        std::u16string used;
        std::size_t longest = 0;
        const auto add = [&](const Key& key, const Word* count) {
            moves += moves_per_state;
            if (!is_solution(*plan_, key)) return;
            used.clear();
            for (const Counter& counter : plan_->counters)
                if (counter.piece >= 0 && cover.quantities[counter.piece].tallied)
                    if (const int copies = copies_in(key, counter))
                        used +=
                            {static_cast<char16_t>(counter.piece), static_cast<char16_t>(copies)};
            longest = std::max(longest, used.size());
            add_growing(tally[used], {count, count + shared_.count_words});
        };
        for (const std::uint64_t stop = moves + budget; !blocks.empty() && moves < stop;) {
            for_each_state<Key>(blocks.back(), shared_.state_words(), add);
            if (shared_.kept) {
                std::vector<Word> keys;
                for_each_state<Key>(blocks.back(), shared_.state_words(),
                                    [&](const Key& key, const Word*) {
                                        keys.insert(keys.end(), key.words.begin(), key.words.end());
                                    });
                shared_.kept->add(step, std::move(keys));
            }
            expander(0).stash.give_back(blocks.back().words);
            blocks.pop_back();
        }
        if (tally.size() * (128 + 4 * longest) > memory_ / 4) throw std::bad_alloc();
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

    std::size_t working_memory() const {
        return memory_before_split * static_cast<double>(memory_ - blocks_aside_ * block_bytes);
    }

    std::size_t split_point() const { return blocks_aside_ * block_bytes + working_memory(); }

    // With more parts, nearly empty blocks would fill the memory and set off split after split.
    int affordable_part_bits() const {
        const std::size_t parts = working_memory() / block_bytes / open_blocks_per_part / threads_;
        return std::min<int>(std::bit_width(parts / 2), max_part_bits);
    }

    void set_most_aside() {
        sow_up_to(plan_->last_step());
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
        const int most_bits = affordable_part_bits();
        for (std::size_t left = aside.blocks.size() / aside.shares_left--; left > 0; --left) {
            Block block = aside.blocks.back();
            block.part >>= std::max(block.part_bits - most_bits, 0);
            block.part_bits = std::min(block.part_bits, most_bits);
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
    std::shared_ptr<const Lookahead> lookahead_;
    std::size_t memory_;
    int threads_;
    SweepState<Key> shared_;
    std::vector<std::unique_ptr<Expander<Key>>> expanders_;
    std::vector<std::vector<Block>> held_;  // for each step, blocks that no expander is filling
    std::vector<SetAside> aside_;
    std::vector<Seed> seeds_;  // latest first
    std::size_t blocks_aside_ = 0, step_states_ = 0;
    int reach_ = 0;  // no later step has states
    bool failed_ = false;
    std::mutex halt_mutex_;
    ThreadPool pool_;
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
