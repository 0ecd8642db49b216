// Beam search, for one solution of a large set, or for a dense packing. A depth-first search leaves
// the awkward pieces for last and never recovers. A beam keeps, for each area covered, the states
// that have spent the most awkward pieces and left the shortest edge. It goes in rounds of varying
// width, and learns from each which pieces are awkward: those that stayed unused for long.
//
// It needs no tables, and so takes a board of any size.
#include <cmath>
#include <deque>

#include "plan/schedule.hpp"
#include "seek/menus.hpp"
#include "seek/partial.hpp"
#include "seek/seeker.hpp"
#include "support/random.hpp"

namespace tilefit {
namespace {

// A state's score is the worth of the pieces it has spent, less these. Where no piece can run out
// and there may be gaps, a ragged edge does less harm.
constexpr double edge_cost = 0.3, loose_edge_cost = 0.12, gap_cost = 1;
constexpr double noise = 0.05;        // in a piece's worth, so that no two rounds are alike
constexpr double remembering = 0.98;  // of the awkwardness, or it would come to swamp the edges

constexpr double first_width = 2, widening = 1.4;
constexpr double endgame_boost = 40;
constexpr int endgame_pieces = 10;
constexpr int pocket_pieces = 2;        // a region is a pocket if it holds no more than these
constexpr std::size_t few_cells = 200;  // in all the shapes, for dead cells to be worth finding
constexpr std::size_t keep_factor = 4;  // candidates held for each place, as some prove dead
constexpr std::size_t leader_count = 16;
constexpr std::size_t few_spots = 32;  // a piece with no more than these is fussy

// Scores are whole numbers whose low bits are random, to break ties.
using Score = std::int64_t;
constexpr Score tie_bits = (1 << 20) - 1;
Score score_of(double worth) { return std::llround(worth * 1024) * (tie_bits + 1); }

class Beam final : public Seeker {
  public:
    Beam(std::shared_ptr<const Problem> problem, const Neighbours& neighbours,
         std::vector<int> order, bool by_value, std::uint64_t seed, std::size_t memory)
        : owner_(std::move(problem)), problem_(*owner_), placements_(*problem_.placements),
          cells_(problem_.area()), order_(std::move(order)), step_of_(places_in(order_)),
          terrain_(problem_, neighbours), menus_(problem_, step_of_, memory / 4),
          partials_(problem_), row_words_(partials_.empty().size()),
          areas_(areas_that_pieces_make(problem_)), by_value_(by_value || problem_.quota),
          random_(seed), awkwardness_(problem_.quantities.size()),
          worth_(placements_.shapes.size()), layers_(cells_ + 1) {
        std::size_t cells_in_shapes = 0;
        for (const Shape& shape : placements_.shapes) cells_in_shapes += shape.offsets.size();
        finds_dead_cells_ = placements_.slide && cells_in_shapes <= few_cells;
        for (int cell = 0; cell < cells_; ++cell) cell_keys_.push_back(random_.next());
        cell_keys_.resize(problem_.cell_count());  // most extra items are long past mattering
        for (const Quantity& quantity : problem_.quantities) {
            largest_ = std::max(largest_, quantity.size);
            piece_keys_.push_back(quantity.counted ? random_.next() : 0);
        }
        const auto pieces = std::span(problem_.quantities).first(problem_.gap());
        learns_ = std::ranges::any_of(pieces, &Quantity::counted);
        loose_ = !learns_ && problem_.quantities.back().max > 0;
        edge_ = score_of(loose_ ? loose_edge_cost : edge_cost);
        plan_widths(memory * 0.75);
    }

    bool run(std::uint64_t budget) override {
        const std::uint64_t stop = moves + std::min<std::uint64_t>(budget, 1ull << 40);
        solution.reset();
        while (!solution && moves < stop) {
            ++moves;
            if (surveyed_ < problem_.gap_shape())
                survey(surveyed_++);
            else if (next_ < current_.size() && accepted_ < width_at(area_))
                consider(current_[next_++]);
            else
                next_layer();
        }
        return solution.has_value();
    }

  private:
    struct Link {
        int parent;
        Placement placement;
    };

    struct State {
        Score score;
        Word hash;
        int area, step;  // all cells before the step are filled
        int spare;       // the area not promised to copies that must still be placed
        int value;
        int link;  // its last move, in the history
    };

    // A state and a move. Most are never played.
    struct Candidate {
        Score score;
        int layer, parent;
        Placement placement;
    };

    struct Layer {
        std::vector<Candidate> candidates;
        Score threshold = INT64_MIN;
        std::vector<State> states;
        std::vector<Word> rows;
        int needed_until = 0;  // the area of its states' last candidate
    };

    // Where a piece can lie on the empty board. A ring, say, has few spots that leave no pocket.
    struct Spots {
        std::vector<Placement> clean, with_pocket;
    };

    // Early on there are many good ways ahead, and at the end few: so the end gets the width, and
    // so does the end of each separate part of the board.
    void plan_widths(double memory) {
        endgame_.assign(cells_ + 1, false);
        for (int step = 0, furthest = 0, start = 0; step < cells_ && !loose_; ++step) {
            for (int other : terrain_.around(order_[step]))
                if (other >= 0) furthest = std::max(furthest, step_of_[other]);
            if (furthest > step) continue;
            start = std::max(start, step + 1 - endgame_pieces * largest_);
            while (start <= step) endgame_[start++] = true;
        }
        const double boosted = std::ranges::count(endgame_, true) * endgame_boost;
        const double per_state =
            sizeof(State) + sizeof(Word) * row_words_ + 4.0 * keep_factor * sizeof(Candidate);
        const double boost = boosted ? endgame_boost : 1;
        const double per_width =
            2 * sizeof(Link) * (cells_ + boosted) + per_state * boost * (largest_ + 2);
        max_width_ = std::clamp(memory / per_width, 2 * first_width, 1e5 / boost);
        widest_ = std::min(widest_, max_width_);
    }

    std::size_t width_at(int area) const {
        return static_cast<std::size_t>(width_ * (endgame_[area] ? endgame_boost : 1));
    }

    void survey(int shape) {
        const int piece = problem_.piece_of(shape);
        const Quantity& quantity = problem_.quantities[piece];
        if (!terrain_.connected || quantity.min != 1) return;
        Spots& spots = spots_[piece];
        std::vector<Word> row = partials_.empty();
        const auto flip = [&](int cell) { Filled{row.data()}.flip(cell); };
        const auto look_at = [&](Placement spot) {
            if (!placements_.exists(spot)) return;
            bool clean = true, possible = true;
            problem_.for_each_cell(spot, flip);
            moves += terrain_.for_each_pocket({row.data()}, spot, quantity.size, [&](auto pocket) {
                clean = false;
                possible &= can_fill(row.data(), pocket);
            });
            problem_.for_each_cell(spot, flip);
            if (possible) (clean ? spots.clean : spots.with_pocket).push_back(spot);
        };
        if (!placements_.slide) return look_at({shape, placements_.shapes[shape].only_at});
        for (int step = 0; step < cells_ && spots.clean.size() <= few_spots; ++step, ++moves)
            look_at({shape, order_[step]});
    }

    void start_round() {
        for (double& each : piece_worth_ = awkwardness_) each += noise * random_.fraction();
        // Where values are what counts, area that is not spent on one more piece is wasted.
        const double richest = std::max(std::ranges::max(problem_.values), 1);
        for (int piece = 0; by_value_ && piece < problem_.gap(); ++piece)
            piece_worth_[piece] += gap_cost * largest_ * (problem_.values[piece] / richest);
        piece_worth_.back() = by_value_ ? 0 : -gap_cost;
        for (int shape = 0; shape < std::ssize(worth_); ++shape)
            worth_[shape] =
                score_of(piece_worth_[problem_.piece_of(shape)]) - edge_ * terrain_.outline[shape];
        moves += worth_.size() + cells_ / 8;

        std::ranges::fill(layers_, Layer{});
        history_.clear();
        leaders_.clear();
        in_use_.clear();
        current_.clear();
        area_ = furthest_ = 0;
        State state{0, 0, 0, 0, cells_, 0, -1};
        for (const Quantity& quantity : problem_.quantities)
            state.spare -= quantity.min * quantity.size;
        row_ = partials_.empty();
        // Now and then the fussy pieces are left to the beam, in case these guesses never work.
        if (width_ > 1.1 * first_width)
            for (const auto& [piece, spots] : spots_)
                if (spots.clean.size() <= few_spots) place_early(state, spots);
        area_ = state.area;
        branch(state, -1);
    }

    // A beam would pass a fussy piece's few chances by, or spend what must go in its hole.
    void place_early(State& state, const Spots& spots) {
        const Filled filled{row_.data()};
        const auto is_free = [&](Placement spot) {
            bool free = true;
            problem_.for_each_cell(spot, [&](int cell) { free &= !filled.has(cell); });
            return free && can_spend(state, problem_.piece_of(spot.shape));
        };
        // Of a few spots at random, the earliest: it had better not lie in the endgame.
        std::optional<Placement> best;
        for (const std::vector<Placement>* list : {&spots.clean, &spots.with_pocket})
            for (int tries = best || list->empty() ? 0 : 4; tries > 0; --tries) {
                const Placement spot = (*list)[random_.next() % list->size()];
                if (is_free(spot) && (!best || step_of_[spot.cell] < step_of_[best->cell]))
                    best = spot;
            }
        if (!best) return;
        play(state, *best);
        std::vector<int> holes;
        terrain_.for_each_pocket(filled, *best, largest_, [&](auto pocket) {
            holes.insert(holes.end(), pocket.begin(), pocket.end());
        });
        for (int cell : holes)
            for (int shape = 0; shape <= problem_.gap_shape(); ++shape) {
                const Placement plug{shape, cell};
                if (placements_.shapes[shape].size <= std::ssize(holes) &&
                    placements_.exists(plug) && is_free(plug) &&
                    (shape != problem_.gap_shape() || problem_.optional[cell]))
                    play(state, plug);
            }
    }

    // Ties are broken all the way, so that no library's sort can change the result.
    static bool better(const Candidate& a, const Candidate& b) {
        if (a.score != b.score) return a.score > b.score;
        return std::tie(a.layer, a.parent, a.placement) < std::tie(b.layer, b.parent, b.placement);
    }

    void next_layer() {
        do ++area_;
        while (area_ <= furthest_ && layers_[area_].candidates.empty());
        if (area_ > furthest_) return next_round();
        for (; !in_use_.empty() && layers_[in_use_[0]].needed_until < area_; in_use_.pop_front())
            layers_[in_use_[0]] = {};
        current_ = std::exchange(layers_[area_].candidates, {});
        std::ranges::sort(current_, better);
        moves += 8 + 2 * current_.size();
        next_ = accepted_ = 0;
        seen_.assign(std::bit_ceil(2 * current_.size()), 0);
    }

    void next_round() {
        learn();
        // Where pieces can run out, narrow rounds are instructive out of all proportion, so they
        // come again.
        if (!learns_) {
            width_ = std::min(2 * width_, max_width_);
        } else if ((width_ *= widening) > widest_) {
            widest_ = std::min(2 * widest_, max_width_);
            width_ = first_width;
        }
        start_round();
    }

    bool is_repeat(Word hash) {
        for (std::size_t slot = hash >> 32;; ++slot) {
            Word& seen = seen_[slot & (seen_.size() - 1)];
            if (seen == 0 || seen == (hash | 1)) return std::exchange(seen, hash | 1);
        }
    }

    bool can_spend(const State& state, int piece) const {
        return partials_.has_left(row_.data(), piece) &&
               partials_.spare_used_by(row_.data(), piece) <= state.spare;
    }

    bool can_fill(const Word* row, std::span<const int> region) const {
        int gaps = 0;
        for (int cell : region) gaps += problem_.optional[cell];
        for (gaps = std::min(gaps, partials_.left(row, problem_.gap())); gaps >= 0; --gaps)
            if (areas_[region.size() - gaps]) return true;
        return false;
    }

    // The state in hand has its cells and pieces in `row_`.
    void play(State& state, Placement placement) {
        const int piece = problem_.piece_of(placement.shape);
        state.spare -= partials_.spare_used_by(row_.data(), piece);
        state.area += problem_.quantities[piece].size;
        state.value += problem_.values[piece];
        partials_.play(row_.data(), placement);
        history_.push_back({state.link, placement});
        state.link = static_cast<int>(history_.size()) - 1;
        state.hash = hash_after(state, placement);
    }

    Word hash_after(const State& state, Placement placement) const {
        Word hash = state.hash + piece_keys_[problem_.piece_of(placement.shape)];
        problem_.for_each_cell(placement, [&](int cell) { hash += cell_keys_[cell]; });
        return hash;
    }

    void consider(const Candidate& candidate) {
        const Layer& layer = layers_[candidate.layer];
        State state = layer.states[candidate.parent];
        if (is_repeat(hash_after(state, candidate.placement))) return;
        std::copy_n(&layer.rows[candidate.parent * row_words_], row_words_, row_.begin());
        moves += 4 + row_words_ / 32;
        const std::size_t links = history_.size();
        play(state, candidate.placement);
        state.score = candidate.score & ~tie_bits;
        int urgent = -1;
        if (!settle_shadows(state, candidate.placement) ||
            !settle_dead_cells(state, candidate.placement) ||
            !check_pockets(candidate.placement, urgent) || !branch(state, urgent))
            return history_.resize(links);
        if (accepted_++ == 0) leaders_.clear();
        if (leaders_.size() < leader_count) leaders_.push_back(state.link);
    }

    bool settle_shadows(State& state, Placement last) {
        if (cells_ == problem_.cell_count()) return true;
        bool possible = true;
        problem_.for_each_cell(last, [&](int item) {
            for (int cell : terrain_.shadow_of(item))
                if (possible && problem_.optional[cell] && !Filled{row_.data()}.has(cell))
                    possible = leave_empty(state, cell);
        });
        return possible;
    }

    bool leave_empty(State& state, int cell) {
        if (!problem_.optional[cell] || !can_spend(state, problem_.gap())) return false;
        state.score += gap_worth(cell);
        play(state, {problem_.gap_shape(), cell});
        return true;
    }

    // Cells beside the last move that nothing can cover become gaps at once, if they may.
    bool settle_dead_cells(State& state, Placement last) {
        if (!finds_dead_cells_) return true;
        const Filled filled{row_.data()};
        beside_.clear();
        std::size_t next = 0;
        const auto look_around = [&](int cell) {
            for (int other : terrain_.around(cell))
                if (!filled.has(other) &&
                    std::find(beside_.begin() + next, beside_.end(), other) == beside_.end())
                    beside_.push_back(other);
        };
        problem_.for_each_cell(last, look_around);
        while (next < beside_.size()) {
            const int cell = beside_[next++];
            bool dead = !filled.has(cell);
            for (int shape = 0; dead && shape < problem_.gap_shape(); ++shape, ++moves)
                dead = !partials_.has_left(row_.data(), problem_.piece_of(shape)) ||
                       !terrain_.reaches(filled, shape, cell);
            if (!dead) continue;
            if (!leave_empty(state, cell)) return false;
            look_around(cell);
        }
        return true;
    }

    // A pocket is filled next, so that a state cannot put off finding that no piece fits it.
    bool check_pockets(Placement last, int& urgent) {
        if (!terrain_.connected || (loose_ && finds_dead_cells_)) return true;
        bool possible = true;
        const int limit = pocket_pieces * largest_ + 1;
        const int looks = terrain_.for_each_pocket({row_.data()}, last, limit, [&](auto pocket) {
            possible &= can_fill(row_.data(), pocket);
            urgent = std::ranges::min(pocket, {}, [&](int cell) { return step_of_[cell]; });
        });
        moves += looks / 2;
        return possible;
    }

    Score gap_worth(int cell) {
        return worth_.back() + 2 * edge_ * terrain_.filled_sides({row_.data()}, cell);
    }

    // Offers every way to cover a cell, or else the first empty one. Returns whether there is any.
    bool branch(State& state, int cell) {
        if (state.area == cells_) return finish(state);
        while (Filled{row_.data()}.has(order_[state.step])) ++state.step;
        if (cell < 0) cell = order_[state.step];
        const Menu& menu = menus_.at(cell, moves);
        bool any = menu.words == 1 ? fastest_offers<1>(state, cell, menu)
                                   : fastest_offers<0>(state, cell, menu);
        if (problem_.optional[cell] && can_spend(state, problem_.gap())) {
            offer(state, state.score + gap_worth(cell), 1, {problem_.gap_shape(), cell});
            any = true;
        }
        if (!any) return false;
        Layer& layer = layers_[area_];
        if (layer.states.empty()) in_use_.push_back(area_);
        layer.states.push_back(state);
        layer.rows.insert(layer.rows.end(), row_.begin(), row_.end());
        layer.needed_until = std::max(layer.needed_until, state.area + largest_);
        return true;
    }

    template <int Words> bool fastest_offers(const State& state, int cell, const Menu& menu) {
        if (has_avx2()) return offers_with_avx2<Words>(state, cell, menu);
        return offer_pieces<Words>(state, cell, menu);
    }

    template <int Words>
    TILEFIT_FOR_AVX2 bool offers_with_avx2(const State& state, int cell, const Menu& menu) {
        return offer_pieces<Words>(state, cell, menu);
    }

    // `Words` is the menu's, or 0 where that is not known when compiling.
    template <int Words>
    TILEFIT_INLINE bool offer_pieces(const State& state, int cell, const Menu& menu) {
        const Filled filled{row_.data()};
        const int words = Words ? Words : menu.words, offsets = std::ssize(menu.offsets);
        // For each word of the menu's cells: the filled ones, then three bits of a count of sides.
        planes_.assign(4 * words, 0);
        for (int bit = 0; bit < offsets; ++bit)
            planes_[bit / word_bits * 4] |=
                Word{filled.has(placements_.cell_at(cell, menu.offsets[bit]))} << bit % word_bits;

        fitting_.resize(std::max(fitting_.size(), menu.items.size() + 1));
        int count = 0, tried = 0;
        int* const fitting = fitting_.data();
        const Word *const planes = planes_.data(), *const masks = menu.masks.data();
        partials_.for_each_piece_left(row_.data(), [&](int piece) {
            const int end = menu.first_of[piece + 1];
            tried += 4 + end - menu.first_of[piece];
            for (int item = menu.first_of[piece]; item < end; ++item) {
                Word clash = 0;
                for (int word = 0; word < words; ++word)
                    clash |= masks[item * words + word] & planes[4 * word];
                fitting[count] = item;
                count += !clash;
            }
        });
        moves += 2 + (tried * words + offsets) / 16 + count * words / 4;

        for (int word = 0; word < words; ++word) {
            Word covered = 0;
            for (int i = 0; i < count; ++i) covered |= masks[fitting[i] * words + word];
            moves += std::popcount(covered) / 4;
            for (; covered; covered &= covered - 1) {
                const int bit = lowest_bit(covered);
                const int other = placements_.cell_at(cell, menu.offsets[word * word_bits + bit]);
                const Word sides = terrain_.filled_sides(filled, other);
                for (int plane = 0; plane < 3; ++plane)
                    planes_[4 * word + 1 + plane] |= (sides >> plane & 1) << bit;
            }
        }
        for (int i = 0; i < count; ++i) {
            const Menu::Item& item = menu.items[fitting[i]];
            int touching = 0;
            for (int word = 0; word < words; ++word)
                for (int plane = 0; plane < 3; ++plane)
                    touching += std::popcount(masks[fitting[i] * words + word] &
                                              planes[4 * word + 1 + plane])
                                << plane;
            const Score score = state.score + worth_[item.shape] + 2 * edge_ * touching;
            const int size = problem_.quantities[item.piece].size;
            if ((score | tie_bits) > layers_[state.area + size].threshold &&
                can_spend(state, item.piece))
                offer(state, score, size, {item.shape, placements_.cell_at(cell, -item.lead)});
        }
        return count > 0;
    }

    void offer(const State& state, Score score, int size, Placement placement) {
        const int area = state.area + size;
        Layer& layer = layers_[area];
        score |= random_.next() & tie_bits;
        if (score <= layer.threshold) return;
        const int parent = static_cast<int>(layers_[area_].states.size());
        layer.candidates.push_back({score, area_, parent, placement});
        furthest_ = std::max(furthest_, area);
        const std::size_t keep = keep_factor * width_at(area) + 8;
        if (layer.candidates.size() < 2 * keep) return;
        std::ranges::nth_element(layer.candidates, layer.candidates.begin() + keep, better);
        layer.threshold = layer.candidates[keep].score;
        layer.candidates.resize(keep);
        moves += 2 * keep;
    }

    template <class Visit> void for_each_piece_in(int link, Visit visit) const {
        for (; link >= 0; link = history_[link].parent)
            if (const Placement placement = history_[link].placement;
                placement.shape != problem_.gap_shape())
                visit(placement, problem_.piece_of(placement.shape));
    }

    // Only a solution that beats the last one is given: it has more value, or fewer gaps.
    bool finish(const State& state) {
        if (state.value < problem_.quota) return false;
        const int merit = by_value_ ? state.value : partials_.left(row_.data(), problem_.gap());
        if (merit <= best_merit_) return false;
        best_merit_ = merit;
        solution.emplace();
        for_each_piece_in(state.link, [&](Placement each, int piece) {
            if (!problem_.is_blank(piece)) solution->push_back(each);
        });
        return false;
    }

    // A piece grows more awkward by how long its copies waited, in the states that got furthest.
    void learn() {
        if (leaders_.empty()) return;
        std::vector<double> waited(problem_.quantities.size(), 1);
        for (int leader : leaders_) {
            int area = 0, since = 0;
            for_each_piece_in(
                leader, [&](Placement, int piece) { area += problem_.quantities[piece].size; });
            for_each_piece_in(leader, [&](Placement, int piece) {
                since += problem_.quantities[piece].size;
                waited[piece] -=
                    1.0 * since / area / problem_.quantities[piece].max / leaders_.size();
            });
            moves += area / 4;
        }
        for (int piece = 0; piece < problem_.gap(); ++piece)
            if (problem_.quantities[piece].counted)
                awkwardness_[piece] = remembering * awkwardness_[piece] + waited[piece] - 0.5;
    }

    std::shared_ptr<const Problem> owner_;
    const Problem& problem_;
    const Placements& placements_;
    const int cells_;
    const std::vector<int> order_, step_of_;
    Terrain terrain_;
    Menus menus_;
    const Partials partials_;
    const std::size_t row_words_;
    const Areas areas_;
    const bool by_value_;
    bool finds_dead_cells_;
    bool learns_;  // whether any piece can run out
    bool loose_;   // whether none can, and there may be gaps: then only the gaps matter
    int largest_ = 1;
    Random random_;
    std::vector<Word> cell_keys_, piece_keys_;
    std::map<int, Spots> spots_;  // by piece
    int surveyed_ = 0;            // shapes

    std::vector<double> awkwardness_, piece_worth_;
    std::vector<Score> worth_;  // by shape, in this round and with nothing beside it
    Score edge_;
    std::vector<bool> endgame_;  // by area
    double width_ = first_width / widening, widest_ = 4 * first_width, max_width_;
    int best_merit_ = -1;

    std::vector<Layer> layers_;  // by the area covered
    std::deque<int> in_use_;     // the layers that hold states
    std::vector<Candidate> current_;
    std::vector<Link> history_;
    std::vector<int> leaders_, fitting_, beside_;
    std::vector<Word> seen_, row_, planes_;
    int area_ = 0, furthest_ = 0;
    std::size_t next_ = 0, accepted_ = 0;
};

}  // namespace

std::unique_ptr<Seeker> make_beam(std::shared_ptr<const Problem> problem,
                                  const Neighbours& neighbours, std::vector<int> order,
                                  bool by_value, std::uint64_t seed, std::size_t memory) {
    require(is_permutation_of(order, problem->area()), "an order lists each cell once");
    for (int extra = problem->area(); extra < problem->cell_count(); ++extra)
        order.push_back(extra);
    return std::make_unique<Beam>(std::move(problem), neighbours, std::move(order), by_value, seed,
                                  memory);
}

}  // namespace tilefit
