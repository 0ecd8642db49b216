// Searching a position with few options to its end, in tight loops. Nearly all such positions
// have no solution, so a walk that asks first need hardly ever go through one move by move.
//
// It minds no quota or total, and not every limit on copies. So it may say "perhaps" wrongly, but
// never "no".
#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "branch/branching.hpp"
#include "branch/column_loops.hpp"
#include "branch/propagator.hpp"

namespace tilefit {

class Endgame {
  public:
    static constexpr int most_words = 8;

    explicit Endgame(const Branching& branching) : branching_(branching) {
        if (Propagator::suits(branching)) {
            propagator_.emplace(branching);
            limit_ = most_options_ = static_cast<double>(branching.options.size());
            return;
        }
        std::apply(
            [&](auto&... each) {
                (each.table.make_room(branching.item_count(), each.bits), ...);
                (each.by_item.resize(each.table.stride), ...);
            },
            stages_);
    }

    // Each of the open primary items must have an option, and it must take so many live
    // ones. Given a `count`, it tries to add all the solutions to that, and then says no.
    template <class Way>
    TILEFIT_INLINE bool may_complete(const Columns& table, const Word* live, Needs needs,
                                     std::uint64_t& work, std::int64_t* count) {
        const int patience = patience_ =
            propagator_ ? strikes_per_option * static_cast<int>(most_options_) : most_moves;
        is_counting_ = count;
        solutions_ =
            propagator_ ? propagator_->count(table, live, count ? INT64_MAX : 1, patience_) : 0;
        const bool perhaps = propagator_ ? patience_ < 0 || (solutions_ && !count)
                                         : search_packed<Way, 0>(table, live, needs);
        work += patience - patience_;
        if (count && !perhaps) *count += solutions_;
        // A search that runs out of patience is wasted, so the limit settles where that is rare.
        limit_ = patience_ < 0 ? limit_ * 0.95 : std::min(limit_ + 0.05, most_options_);
        return perhaps;
    }

    bool takes(int options) const { return options <= limit_; }
    void take_none() { limit_ = -1; }

  private:
    static constexpr int most_moves = 20'000, strikes_per_option = 150;
    static constexpr std::size_t run_length = 32;
    static constexpr int least_to_pack = 200;  // with fewer options, too little is left to repay it

    template <int Words> struct Position {
        Word live[Words];
        Word copies;  // with the next two, its `Needs`
        int area;
        std::uint16_t open;
        std::uint16_t
            next;  // the column to branch on; until it is played, the option that leads here
    };

    template <int Words> struct Stage {
        static constexpr int bits = Words * word_bits;
        Columns table;
        std::vector<Bits<Words>> by_item;  // the same columns, each in one piece, for striking
        std::vector<Position<Words>> stack, children;
    };

    // Goes on in the narrowest table that holds the live options.
    template <class Way, int From, int To = 2>
    TILEFIT_INLINE bool search_packed(const Columns& table, const Word* live, Needs needs) {
        if constexpr (To < (From ? From / 2 : most_words))
            if (count_of(live, From ? From : table.words) > To * word_bits)
                return search_packed<Way, From, 2 * To>(table, live, needs);
        Stage<To>& stage = std::get<Stage<To>>(stages_);
        Position<To> start{{}, needs.copies, needs.area, needs.open, 0};
        pack<Way, From, To>(table, branching_, live, stage.table, start.live);
        const Columns& own = stage.table;
        std::fill(&stage.by_item[branching_.first_shared_column()],
                  &stage.by_item[branching_.item_count()], Bits<To>{});
        for (int column = 0; column < own.count; ++column)
            for (int word = 0; word < To; ++word)
                stage.by_item[own.item_of[column]].words[word] = own.at(word, column);
        patience_ -= 4 * (From ? From : table.words);
        return search(Way{}, stage, start);
    }

    template <int Words>
    bool search(AnyProcessor, Stage<Words>& stage, const Position<Words>& start) {
        return search_inline<AnyProcessor>(stage, start);
    }

#ifdef TILEFIT_X86
    template <int Words>
    TILEFIT_FOR_AVX2 bool search(WithAvx2, Stage<Words>& stage, const Position<Words>& start) {
        return search_inline<WithAvx2>(stage, start);
    }
#endif

    // As in a sweep, each step is a loop of its own over a run of positions. One position's steps
    // each wait for the last, but those of different positions overlap.
    template <class Way, int Words>
    TILEFIT_INLINE bool search_inline(Stage<Words>& stage, const Position<Words>& start) {
        using Loops = ColumnLoops<Way, Words>;
        const Columns& table = stage.table;
        stage.children.resize(run_length * stage.bits + 1);
        stage.stack.resize(std::max<std::size_t>(stage.stack.size(), 1));
        stage.stack[0] = start;
        for (std::size_t top = 1; top > 0;) {
            const std::size_t size = std::min(top, run_length);
            const std::span<Position<Words>> run(&stage.stack[top -= size], size);
            for (Position<Words>& each : run)
                each.next = static_cast<std::uint16_t>(Loops::fewest(table, each.live));
            const std::span<Position<Words>> children =
                list_children<Words>(table, run, stage.children.data());
            if ((patience_ -= static_cast<int>(children.size())) < 0) return true;
            for (Position<Words>& child : children) {
                const int option = table.option_of[child.next];
                strike_at_once<Way>(stage, branching_.strikes(option), child.live);
                child.open -= branching_.rows[option].primaries;
                child.area -= branching_.rows[option].area;
            }
            if (branching_.has_counters)
                for (Position<Words>& child : children) count_copy(table, child);
            for (Position<Words>& child : children)
                child.next = Loops::reachable(table, child.live) == child.open;

            if (stage.stack.size() <= top + children.size())
                stage.stack.resize(2 * (top + children.size()) + 1);
            const std::size_t first = top;
            for (const Position<Words>& child : children) {
                stage.stack[top] = child;
                top += child.next;
            }
            if (branching_.minds_area) {
                const std::span<Position<Words>> kept(&stage.stack[first], top - first);
                for (Position<Words>& child : kept)
                    child.next = Loops::reachable_area(table, child.live) >= child.area;
                top = first;
                for (const Position<Words>& child : kept) {
                    const int is_kept = child.next;
                    stage.stack[top] = child;
                    top += is_kept;
                }
            }
            bool is_complete = false;
            for (std::size_t at = first; at < top; ++at) is_complete |= stage.stack[at].open == 0;
            if (is_complete) {
                if (!is_counting_) return true;
                const std::size_t end = std::exchange(top, first);
                for (std::size_t at = first; at < end; ++at)
                    if (stage.stack[at].open) stage.stack[top++] = stage.stack[at];
                solutions_ += end - top;
            }
            if constexpr (Words == most_words)
                for (std::size_t at = top; at-- > first;) {
                    Position<Words>& child = stage.stack[at];
                    const int options = count_of(child.live, Words);
                    if (options > Words / 2 * word_bits || options < least_to_pack) continue;
                    const Needs needs{child.copies, child.area, child.open};
                    if (search_packed<Way, Words>(table, child.live, needs)) return true;
                    child = stage.stack[--top];
                }
        }
        return false;
    }

    template <class Way, int Words>
    TILEFIT_INLINE static void strike_at_once(const Stage<Words>& stage,
                                              std::span<const Item> items, Word* live) {
        using Vector = std::conditional_t<(Words > 2), typename Way::Vector, WordPair>;
        constexpr int lanes = sizeof(Vector) / sizeof(Word);
        Vector struck[Words / lanes]{}, bits;
        const Bits<Words>* const by_item = stage.by_item.data();
        for (int item : items)
            for (int word = 0; word < Words; word += lanes) {
                std::memcpy(&bits, &by_item[item].words[word], sizeof bits);
                struck[word / lanes] |= bits;
            }
        for (int word = 0; word < Words; word += lanes) {
            std::memcpy(&bits, live + word, sizeof bits);
            bits &= ~struck[word / lanes];
            std::memcpy(live + word, &bits, sizeof bits);
        }
    }

    template <int Words>
    TILEFIT_INLINE void count_copy(const Columns& table, Position<Words>& child) const {
        const Row& row = branching_.rows[table.option_of[child.next]];
        const Word step = row.counter != no_counter;
        child.copies += step << row.counter % word_bits;
        const Word is_last = child.copies >> row.counter_top % word_bits & step;
        const int column = step ? table.column_of[row.piece] : 0;
        for (int word = 0; word < Words; ++word)
            child.live[word] &= ~(table.at(word, column) & -is_last);
        child.open -= is_last & (column < table.primaries);
    }

    template <int Words>
    TILEFIT_INLINE std::span<Position<Words>> list_children(const Columns& table,
                                                            std::span<const Position<Words>> run,
                                                            Position<Words>* first) const {
        Position<Words>* last = first;
        for (const Position<Words>& parent : run) {
            Word options[Words];
            int count = 0;
            for (int word = 0; word < Words; ++word)
                count +=
                    std::popcount(options[word] = table.at(word, parent.next) & parent.live[word]);
            Position<Words>* const eldest = last;
            for (; count > 0; --count) {
                int word = 0;
                for (int empty = 0; empty < Words - 1; ++empty)
                    word += (word == empty) & (options[empty] == 0);
                *last = parent;
                last++->next =
                    static_cast<std::uint16_t>(word * word_bits + std::countr_zero(options[word]));
                options[word] &= options[word] - 1;
            }
            if (branching_.has_counters && branching_.is_shared(table.item_of[parent.next]))
                for (Position<Words>* child = eldest; child + 1 < last; ++child) {
                    std::copy_n(child->live, Words, child[1].live);
                    child[1].live[child->next / word_bits] ^= Word{1} << child->next % word_bits;
                }
        }
        return {first, last};
    }

    const Branching& branching_;
    std::tuple<Stage<2>, Stage<4>, Stage<8>> stages_;
    std::optional<Propagator> propagator_;  // which then searches in place of the stages
    double most_options_ = most_words * word_bits, limit_ = most_options_;  // of the live options
    int patience_ = 0;
    bool is_counting_ = false;
    std::int64_t solutions_ = 0;
};

}  // namespace tilefit
