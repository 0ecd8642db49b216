// Depth-first search on the cell with the fewest options, in random order, restarted on the
// schedule of Luby, Sinclair and Zuckerman (1993). It suits a few awkward shapes with rare
// solutions, where a fixed order of cells meets a dead end only long after causing it.
// The runs grow without limit, so in the end one is complete.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "plan/schedule.hpp"
#include "problem/stock.hpp"
#include "seek/seeker.hpp"
#include "support/bits.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace tilefit {
namespace {

constexpr std::uint64_t moves_per_cell_and_run = 30;

// A cell at which this run has often failed counts as tighter (Boussemart and others, 2004).
constexpr float weight_of_failure = 0.3f;

// A cell that may stay empty is seldom the trouble, so those that must be covered go first.
constexpr float ease_of_optional = 1000;

class Restarts final : public Seeker {
  public:
    Restarts(std::shared_ptr<const Cover> cover, std::uint64_t seed)
        : cover_(std::move(cover)), problem_(*cover_->problem), random_(seed),
          options_(cover_->options), words_((options_.size() + word_bits - 1) / word_bits),
          cell_words_((cover_->cell_count + word_bits - 1) / word_bits),
          on_cell_(cover_->cell_count), of_piece_(cover_->quantities.size()),
          to_cover_(cover_->area) {
        std::iota(to_cover_.begin(), to_cover_.end(), 0);
        for (const Option& option : options_)
            if (const Quantity& blank = cover_->quantities[option.piece];
                blank.size == 0 && blank.counted)
                to_cover_.push_back(option.placement.cell);
        states_.resize((to_cover_.size() + 1) * state_words());
        // In this order a cell's options lie close together, in a few words.
        const std::vector<int> step_of = places_in(problem_.placements->scan_order);
        std::ranges::stable_sort(
            options_, {}, [&](const Option& option) { return step_of[option.placement.cell]; });
        for (int index = 0; index < std::ssize(options_); ++index) {
            for (int cell : cover_->cells_of(options_[index])) on_cell_[cell].add(index);
            of_piece_[options_[index].piece].add(index);
        }
        restart();
    }

    bool run(std::uint64_t budget) override {
        const std::uint64_t stop = moves + capped(budget);
        while (!solution && !exhausted && moves < stop) {
            ++moves;
            if (path_.empty() && untried_.empty())
                exhausted = true;
            else if (moves > restart_at_)
                restart();
            else if (!path_.empty() && untried_.size() == path_.back().untried)
                undo();
            else
                try_next();
        }
        return solution.has_value();
    }

  private:
    // Options, as the run of words that holds them all.
    struct OptionSet {
        std::size_t first = 0;
        std::vector<Word> words;

        void add(int option) {
            if (words.empty()) first = option / word_bits;
            words.resize(option / word_bits - first + 1);
            words.back() |= Word{1} << option % word_bits;
        }

        void remove_from(Word* live) const {
            for (std::size_t i = 0; i < words.size(); ++i) live[first + i] &= ~words[i];
        }
    };

    struct Played {
        int option;
        std::size_t untried;  // the entries of `untried_` that belong to earlier moves
    };

    // A state is the options that still fit, the empty cells, and the cells worth looking at.
    std::size_t state_words() const { return words_ + 2 * cell_words_; }
    Word* live() { return states_.data() + path_.size() * state_words(); }
    Word* empty() { return live() + words_; }
    Word* watched() { return empty() + cell_words_; }

    static void set(Word* words, int bit) { words[bit / word_bits] |= Word{1} << bit % word_bits; }

    void restart() {
        while (!path_.empty()) undo();
        untried_.clear();
        left_.clear();
        ease_.assign(cover_->cell_count, 1);
        for (const Quantity& quantity : cover_->quantities) left_.push_back(quantity.max);
        std::fill_n(live(), words_, ~Word{0});
        std::fill_n(empty(), 2 * cell_words_, 0);
        for (int cell : to_cover_) {
            set(empty(), cell);
            if (cell >= cover_->area || (problem_.optional[cell] && some_required_))
                ease_[cell] = ease_of_optional;
            if (!cover_->connected || cover_->neighbours[cell].size() <= 2) set(watched(), cell);
        }
        restart_at_ = moves + length_ * moves_per_cell_and_run * cover_->area;
        // Knuth's "reluctant doubling" gives the lengths 1, 1, 2, 1, 1, 2, 4, ...
        length_ = (round_ & -round_) == length_ ? (++round_, 1) : 2 * length_;
        branch();
    }

    void try_next() {
        const int index = untried_.back();
        untried_.pop_back();
        const Option& option = options_[index];
        if (!stock_.allows(option.piece)) return;
        stock_.take(option.piece);
        std::copy_n(live(), state_words(), live() + state_words());
        path_.push_back({index, untried_.size()});
        Word *const options = live(), *const cells = empty(), *const near = watched();
        for (int cell : cover_->cells_of(option)) {
            on_cell_[cell].remove_from(options);
            cells[cell / word_bits] &= ~(Word{1} << cell % word_bits);
            for (int other : cover_->neighbours[cell]) set(near, other);
        }
        if (--left_[option.piece] == 0) of_piece_[option.piece].remove_from(options);
        moves += 4 + words_ / 16;
        branch();
    }

    void undo() {
        const int piece = options_[path_.back().option].piece;
        path_.pop_back();
        ++left_[piece];
        stock_.give_back(piece);
    }

    // Of the empty cells that are watched, which are the corners and those beside a piece.
    TILEFIT_INLINE int find_tightest() {
        const Word *const options = live(), *const cells = empty(), *const near = watched();
        int best = -1;
        float least = HUGE_VALF;
        std::size_t work = 0;
        for (std::size_t word = 0; word < cell_words_; ++word)
            for (Word rest = cells[word] & near[word]; rest; rest &= rest - 1) {
                const int cell = static_cast<int>(word) * word_bits + lowest_bit(rest);
                const OptionSet& on = on_cell_[cell];
                int count = 0;
                for (std::size_t i = 0; i < on.words.size(); ++i)
                    count += std::popcount(on.words[i] & options[on.first + i]);
                work += on.words.size();
                if (count == 0) {
                    ease_[cell] /= 1 + weight_of_failure * ease_[cell];
                    moves += work / 32;
                    return cell;
                }
                const float room = count == 1 ? 0 : count * ease_[cell];
                best = room < least ? cell : best;
                least = std::min(least, room);
            }
        moves += work / 32;
        return best;
    }

    TILEFIT_FOR_POPCNT int find_tightest_with_popcnt() { return find_tightest(); }
    int tightest() { return has_popcnt() ? find_tightest_with_popcnt() : find_tightest(); }

    void branch() {
        int cell = tightest();
        if (cell < 0) {  // the board is full, or what is left has no corner
            std::copy_n(empty(), cell_words_, watched());
            cell = tightest();
        }
        if (cell < 0) return finish();
        const OptionSet& on = on_cell_[cell];
        const std::size_t first = untried_.size();
        for (std::size_t i = 0; i < on.words.size(); ++i)
            for (Word rest = on.words[i] & live()[on.first + i]; rest; rest &= rest - 1) {
                untried_.push_back(static_cast<int>(on.first + i) * word_bits + lowest_bit(rest));
                const std::size_t place = first + random_.next() % (untried_.size() - first);
                std::swap(untried_.back(), untried_[place]);
            }
    }

    void finish() {
        std::vector<Placement> placements;
        for (const Played& played : path_)
            if (!problem_.is_blank(options_[played.option].piece))
                placements.push_back(options_[played.option].placement);
        if (stock_.meets_quota()) solution = placements;
    }

    std::shared_ptr<const Cover> cover_;
    const Problem& problem_;
    Random random_;
    std::vector<Option> options_;
    std::size_t words_, cell_words_;
    std::vector<OptionSet> on_cell_, of_piece_;
    std::vector<int> to_cover_;  // the cells, and the extra items of which few may be left
    std::vector<Word> states_;   // one for each depth
    std::vector<Played> path_;
    const bool some_required_ = std::ranges::count(problem_.optional, 1) < problem_.area();
    std::vector<float> ease_;
    std::vector<int> untried_, left_;
    Stock stock_{problem_};
    std::uint64_t round_ = 1, length_ = 1, restart_at_ = 0;
};

}  // namespace

std::unique_ptr<Seeker> make_restarts(std::shared_ptr<const Cover> cover, std::uint64_t seed) {
    require(!cover->folded(), "a folded cover can only be counted");
    return std::make_unique<Restarts>(std::move(cover), seed);
}

}  // namespace tilefit
