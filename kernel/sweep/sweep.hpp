// Counting by dynamic programming. All states of one step are expanded together, and states with
// equal keys are merged first, adding their counts. That does a depth-first search's work once for
// all the ways to reach a state, in loops with few unpredictable branches.
//
// A step's states are divided into parts by hash. A part is merged within the cache, and parts go
// to threads without any being lost to merging. When memory runs short, most states are set aside
// and the sweep finishes them share by share: slower, as shares do not merge, but still exact.
//
// Three ideas were measured on the pentominoes on 10x6, and left out. To reject sealed regions of
// more than two cells saves 4% of the moves. To place X before the rest saves 13%, but needs wider
// keys. To know every dead frontier would save over half, but there are 52,000 of them to learn.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

#include "plan/lookahead.hpp"
#include "plan/task.hpp"
#include "support/numbers.hpp"

namespace tilefit {

// The keys of the states that a sweep has expanded, from which the graph of solutions is made.
class KeptStates {
  public:
    KeptStates(std::shared_ptr<const Plan> swept, std::size_t memory)
        : plan(std::move(swept)), keys(plan->last_step() + 1), memory_(memory) {}

    void add(int step, std::vector<Word> more) {
        const std::lock_guard lock(mutex_);
        if ((bytes += bytes_in(more) + 64) > memory_) throw std::bad_alloc();
        keys[step].push_back(std::move(more));
    }

    std::shared_ptr<const Plan> plan;
    std::vector<std::vector<std::vector<Word>>> keys;  // for each step, in runs; some may repeat
    std::size_t bytes = 0;

  private:
    std::size_t memory_;
    std::mutex mutex_;
};

class Sweep {
  public:
    // Solutions by the tallied pieces that they use. A key has each of those, and then its copies.
    using Tally = std::unordered_map<std::u16string, Number>;

    // Gets a chunk of states, and the number and size of its share. The one in hand is number 0.
    using Keeper = std::function<void(int number, double share, std::span<const Word> chunk)>;

    virtual ~Sweep() = default;

    // Both come before the first run. Keeping fails as the sweep does if it needs more `memory`.
    virtual void use(std::shared_ptr<const Lookahead> lookahead) = 0;
    virtual void keep_states(std::size_t memory) = 0;
    virtual std::unique_ptr<KeptStates> take_states() = 0;  // once the sweep is complete

    // A new sweep has no states. Before it runs, it gets those of a task, or saved chunks.
    virtual void start(const Task& task) = 0;
    virtual void load(std::span<const Word> chunk) = 0;

    // The count is `tally` plus what these chunks lead to, however they are divided among sweeps.
    virtual void save(const Keeper& keep) = 0;
    virtual std::size_t bytes() const = 0;

    // Plays about `budget` moves on each thread; returns whether the count is complete. Throws
    // std::bad_alloc, now and ever after, if memory does not suffice even share by share.
    virtual bool run(std::uint64_t budget) = 0;

    Tally tally;
    std::map<int, Number> at_halts;  // for those of the plan's that it has reached
    std::uint64_t moves = 0;
    std::size_t most_states = 0;  // at any one step, after merging
    int step = 0;
    double shares_done = 0, share = 1;  // fractions of the whole
};

std::unique_ptr<Sweep> make_sweep(std::shared_ptr<const Plan> plan, int threads,
                                  std::size_t memory);

}  // namespace tilefit
