// A walk's position when it branches on the item with the fewest options; see branching.hpp.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "branch/endgame.hpp"
#include "branch/frontier.hpp"
#include "walk/walk.hpp"

namespace tilefit {

class BranchPosition {
  public:
    // With a `seed`, it branches on the frontier, in random order. Its paths then mean nothing.
    BranchPosition(std::shared_ptr<const Branching> branching, std::optional<std::uint64_t> seed,
                   bool endgame)
        : branching_(std::move(branching)), cover_(*branching_->cover), image_of_(cover_),
          levels_(cover_.area + 2), top_(levels_.data()) {
        for (const Quantity& quantity : cover_.quantities) left_.push_back(quantity.max);
        top_->table = &whole_table();
        top_->open = static_cast<int>(std::ranges::count(branching_->is_primary, true));
        top_->opening = branching_->openings.empty() ? no_opening : 0;
        if (seed) {
            frontier_.emplace(cover_, top_->own, *seed);
            return;
        }
        require(cover_.options.size() <= UINT16_MAX, "the cover has too many options to pack");
        endgame_.emplace(*branching_);
        if (!endgame) endgame_->take_none();
        if (top_->open > 0 &&
            PlainColumns::reachable<0>(top_->own, top_->live.data()) == top_->open)
            list_moves<PlainColumns>(*top_);
    }

    // The walk starts from the top.
    void restart() {
        if (!frontier_) return;
        frontier_->restart();
        list_frontier_moves(*top_);
    }

    int step() const { return static_cast<int>(top_ - levels_.data()); }
    bool solved() const { return top_->open == 0; }

    int next(int move, std::uint64_t& work) {
        work += 1 + std::exchange(work_, 0);
        return move < std::ssize(top_->moves) ? move : -1;
    }

    int piece(int move) const { return cover_.options[top_->moves[move]].piece; }

    // Declines a move that is sure to lead nowhere.
    bool play(int move) {
        if (frontier_) return play_on_frontier(move);
#ifdef TILEFIT_X86
        if (has_avx2()) return play_with_avx2(move);
#endif
        return play_inline<PlainColumns>(move);
    }

    // Whether the endgame is asked depends on the search so far, so it might decline the move now.
    void replay(int move) {
        is_replaying_ = true;
        play(move);
        is_replaying_ = false;
    }

    void undo(int move) {
        --top_;
        ++left_[piece(move)];
    }

    void remember_dead() {}

    // These three are for a watcher.
    Placement placement(int step, int move) const {
        return cover_.options[levels_[step].moves[move]].placement;
    }

    int item() const {
        if (top_->opening != no_opening) return branching_->openings[top_->opening].item;
        return top_->table->item_of[PlainColumns::fewest<0>(*top_->table, top_->live.data())];
    }

    // The open items that the move just declined leaves with no option, or that never had one.
    std::vector<int> stranded() const {
        const Columns& table = *top_->table;
        std::vector<int> items;
        for (int column = 0; column < table.primaries; ++column) {
            const int item = table.item_of[column];
            const auto has_option = [&](const Level& level) {
                for (int word = 0; word < table.words; ++word)
                    if (table.at(word, column) & level.live[word]) return true;
                return false;
            };
            if (top_->moves.empty()
                    ? item < branching_->item_count() && !has_option(*top_)
                    : has_option(*top_) && !has_option(top_[1]) &&
                          std::ranges::count(branching_->row(top_->played), item) == 0)
                items.push_back(item);
        }
        return items;
    }

    // The openings may let several images of a solution through. The least of those stands for all.
    void report(Batch& found, bool every, std::uint64_t& work) {
        std::vector<std::vector<int>> images(1);
        for (const Level* level = levels_.data(); level < top_; ++level)
            images[0].push_back(level->played);
        std::ranges::sort(images[0]);
        const auto symmetries = frontier_ ? 0 : std::ssize(cover_.problem->symmetries);
        for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
            std::vector<int> image = images[0];
            for (int& option : image) option = image_of_(symmetry, option);
            std::ranges::sort(image);
            work += image.size();
            if (image < images[0] && passes_openings(image)) return;
            images.push_back(std::move(image));
        }
        std::sort(images.begin() + 1, images.end());
        images.erase(std::remove(images.begin() + 1, images.end(), images[0]), images.end());
        images.erase(std::unique(images.begin(), images.end()), images.end());
        for (const std::vector<int>& image : std::span(images).first(every ? images.size() : 1)) {
            std::vector<Placement> placements;
            for (int option : image)
                if (!cover_.problem->is_blank(cover_.options[option].piece))
                    placements.push_back(cover_.options[option].placement);
            found.add(placements, every ? 1 : static_cast<int>(images.size()));
        }
    }

  private:
    struct Level {
        const Columns* table = nullptr;  // its own, or that of a level above
        Columns own;
        std::vector<Word> live;
        std::vector<int> moves;  // their options
        int open = 0;            // primary items
        int opening = no_opening;
        int played = 0;
    };

    const Columns& whole_table() {
        Columns& table = top_->own;
        const std::vector<int>& options = branching_->options;
        table.make_room(branching_->item_count(), static_cast<int>(options.size()));
        table.words = words_for(static_cast<int>(options.size()));
        std::ranges::fill(table.item_of, static_cast<std::uint16_t>(table.stride - 1));
        for (bool primary : {true, false}) {
            for (int item = 0; item < branching_->item_count(); ++item)
                if (branching_->is_primary[item] == primary) {
                    table.column_of[item] = static_cast<std::uint16_t>(table.count);
                    table.item_of[table.count++] = static_cast<std::uint16_t>(item);
                }
            if (primary) table.primaries = table.count = (table.count + lanes - 1) / lanes * lanes;
        }
        top_->live.resize(table.words);
        for (int bit = 0; bit < std::ssize(options); ++bit) {
            const auto mark = [&](int item) {
                table.bits[bit / word_bits * table.stride + table.column_of[item]] |=
                    Word{1} << bit % word_bits;
            };
            std::ranges::for_each(branching_->row(options[bit]), mark);
            mark(branching_->piece_item(cover_.options[options[bit]].piece));
            table.option_of[bit] = static_cast<std::uint16_t>(options[bit]);
            top_->live[bit / word_bits] |= Word{1} << bit % word_bits;
        }
        return table;
    }

#ifdef TILEFIT_X86
    TILEFIT_FOR_AVX2 bool play_with_avx2(int move) { return play_inline<VectorColumns>(move); }
#endif

    template <class Way> TILEFIT_INLINE bool play_inline(int move) {
        const int option = top_->played = top_->moves[move], kind = cover_.options[option].piece;
        const Columns& table = *top_->table;
        Level& below = top_[1];
        below.live.resize(table.words);
        Word* const live = below.live.data();
        strike<0>(table, branching_->row(option), top_->live.data(), live);
        prepare_below(option);
        work_ += table.words;
        if (Way::template reachable<0>(table, live) < below.open) return false;

        below.opening = opening_after(top_->opening, option);
        below.moves.clear();
        if (below.open > 0) {
            int options = 0;
            for (Word word : below.live) options += std::popcount(word);
            if (!is_replaying_ && endgame_->takes(options) &&
                !endgame_->may_complete<Way>(table, live, below.open, work_))
                return false;
            if (2 * words_for(options) <= table.words) {
                const std::vector<Word> unpacked = below.live;
                below.own.make_room(branching_->item_count(), options);
                pack<Way, 0, 0>(table, unpacked.data(), below.own, live);
                below.live.resize(below.own.words);
                below.table = &below.own;
            }
            work_ += 4 * table.words;
            list_moves<Way>(below);
        }
        --left_[kind];
        ++top_;
        return true;
    }

    bool play_on_frontier(int move) {
        const int option = top_->played = top_->moves[move];
        Level& below = top_[1];
        below.live = top_->live;
        frontier_->play(step(), cover_.options[option], below.live.data());
        prepare_below(option);
        work_ += 4 + below.table->words / 16;
        if (below.open > 0 && !list_frontier_moves(below)) return false;
        --left_[cover_.options[option].piece];
        ++top_;
        return true;
    }

    // Once the option's own items are out of the live options below.
    TILEFIT_INLINE void prepare_below(int option) {
        Level& below = top_[1];
        const Columns& table = *(below.table = top_->table);
        if (const int kind = cover_.options[option].piece; left_[kind] == 1) {
            const int column = table.column_of[branching_->piece_item(kind)];
            for (int word = 0; word < table.words; ++word)
                below.live[word] &= ~table.at(word, column);
        }
        below.open = top_->open - branching_->primaries_in[option];
    }

    bool list_frontier_moves(Level& level) {
        const int depth = static_cast<int>(&level - levels_.data());
        const int cell = frontier_->tightest(depth, level.live.data(), work_);
        level.moves.clear();
        if (cell == Frontier::dead_end) return false;
        frontier_->list_options(cell, level.live.data(), level.moves);
        for (int& move : level.moves) move = branching_->options[move];
        return true;
    }

    template <class Way> TILEFIT_INLINE void list_moves(Level& level) const {
        const Columns& table = *level.table;
        const Opening* const opening =
            level.opening == no_opening ? nullptr : &branching_->openings[level.opening];
        const int column = opening ? table.column_of[opening->item]
                                   : Way::template fewest<0>(table, level.live.data());
        require(column < table.primaries, "not an opening of this cover");
        for (int word = 0; word < table.words; ++word)
            for (Word rest = table.at(word, column) & level.live[word]; rest; rest &= rest - 1) {
                const int option = table.option_of[word * word_bits + std::countr_zero(rest)];
                if (!opening || std::ranges::binary_search(opening->options, option))
                    level.moves.push_back(option);
            }
    }

    int opening_after(int number, int option) const {
        if (number == no_opening) return no_opening;
        const Opening& opening = branching_->openings[number];
        return opening
            .next[std::ranges::lower_bound(opening.options, option) - opening.options.begin()];
    }

    bool passes_openings(const std::vector<int>& solution) const {
        for (int number = branching_->openings.empty() ? no_opening : 0; number != no_opening;) {
            const std::vector<int>& allowed = branching_->openings[number].options;
            const auto met = std::ranges::find_first_of(solution, allowed);
            if (met == solution.end()) return false;
            number = opening_after(number, *met);
        }
        return true;
    }

    std::shared_ptr<const Branching> branching_;
    const Cover& cover_;
    std::optional<Endgame> endgame_;  // one of these two
    std::optional<Frontier> frontier_;
    OptionImages image_of_;
    std::vector<Level> levels_;
    Level* top_;
    std::vector<int> left_;  // for each piece
    std::uint64_t work_ = 0;
    bool is_replaying_ = false;
};

}  // namespace tilefit
