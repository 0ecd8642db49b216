// Beam search, for one solution of a large set, or for a dense packing. A depth-first search leaves
// the awkward pieces for last and never recovers. A beam keeps, for each area covered, the states
// that have spent the most awkward pieces and left the shortest edge. It goes in rounds of varying
// width, and learns from each which pieces are awkward: those that stayed unused for long.
//
// It needs no tables, and so takes a board of any size.
#include <cmath>
#include <deque>

#include "find/finder.hpp"
#include "find/fitter.hpp"
#include "find/history.hpp"
#include "find/rare_spots.hpp"
#include "find/widths.hpp"
#include "plan/schedule.hpp"
#include "support/budget.hpp"

namespace tilefit {
namespace {

// A state's score is the worth of the pieces it has spent, less these. Where no piece can run out
// and there may be gaps, a ragged edge does less harm.
constexpr double edge_cost = 0.3, loose_edge_cost = 0.12, gap_cost = 1;
constexpr double noise = 0.05;  // in a piece's worth, so that no two rounds are alike

constexpr int pocket_pieces = 2;        // a region is a pocket if it holds no more than these
constexpr std::size_t few_cells = 200;  // in all the shapes, for dead cells to be worth finding
constexpr std::size_t keep_factor = 4;  // candidates held for each place, as some prove dead
constexpr std::size_t leader_count = 16;

// Scores are whole numbers whose low bits are random, to break ties.
using Score = std::int64_t;
constexpr Score tie_bits = (1 << 20) - 1;
Score score_of(double worth) { return std::llround(worth * 1024) * (tie_bits + 1); }

class Beam final : public Finder {
  public:
    Beam(std::shared_ptr<const Problem> problem, const Neighbours& neighbours,
         std::vector<int> order, bool by_value, std::uint64_t seed, std::size_t memory)
        : owner_(std::move(problem)), problem_(*owner_), placements_(*problem_.placements),
          cells_(problem_.area()), order_(std::move(order)), step_of_(places_in(order_)),
          adjacency_(problem_, neighbours), move_lists_(problem_, step_of_, memory / 4),
          partials_(problem_), row_words_(partials_.empty().size()),
          fitter_(placements_, adjacency_, partials_),
          rare_spots_(problem_, adjacency_, partials_, order_, step_of_),
          by_value_(by_value || problem_.quota),
          largest_(std::ranges::max(problem_.quantities, {}, &Quantity::size).size), random_(seed),
          history_(problem_), widths_(cells_, largest_), worth_(placements_.shapes.size()),
          layers_(cells_ + 1) {
        std::size_t cells_in_shapes = 0;
        for (const Shape& shape : placements_.shapes) cells_in_shapes += shape.offsets.size();
        finds_dead_cells_ = placements_.slide && cells_in_shapes <= few_cells;
        for (int cell = 0; cell < cells_; ++cell) cell_keys_.push_back(random_.next());
        cell_keys_.resize(problem_.cell_count());  // most extra items are long past mattering
        for (const Quantity& quantity : problem_.quantities)
            piece_keys_.push_back(quantity.counted ? random_.next() : 0);
        const auto pieces = std::span(problem_.quantities).first(problem_.gap());
        learns_ = std::ranges::any_of(pieces, &Quantity::counted);
        loose_ = !learns_ && problem_.quantities.back().max > 0;
        edge_ = score_of(loose_ ? loose_edge_cost : edge_cost);
        if (!loose_) widths_.find_endgames(adjacency_, order_, step_of_);
        const double per_state =
            sizeof(State) + sizeof(Word) * row_words_ + 4.0 * keep_factor * sizeof(Candidate);
        widths_.fit_within(memory * 0.75, per_state, 2 * sizeof(History::Link));
    }

    bool run(std::uint64_t budget) override {
        const std::uint64_t stop = moves + capped(budget);
        solution.reset();
        while (!solution && moves < stop) {
            ++moves;
            if (rare_spots_.has_shapes_to_survey())
                rare_spots_.survey_next(moves);
            else if (next_ < current_.size() && accepted_ < widths_.at(area_))
                consider(current_[next_++]);
            else
                next_layer();
        }
        return solution.has_value();
    }

  private:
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

    void start_round() {
        for (double& each : piece_worth_ = history_.awkwardness) each += noise * random_.fraction();
        // Where values are what counts, area that is not spent on one more piece is wasted.
        const double richest = std::max(std::ranges::max(problem_.values), 1);
        for (int piece = 0; by_value_ && piece < problem_.gap(); ++piece)
            piece_worth_[piece] += gap_cost * largest_ * (problem_.values[piece] / richest);
        piece_worth_.back() = by_value_ ? 0 : -gap_cost;
        for (int shape = 0; shape < std::ssize(worth_); ++shape)
            worth_[shape] = score_of(piece_worth_[problem_.piece_of(shape)]) -
                            edge_ * adjacency_.outline[shape];
        moves += worth_.size() + cells_ / 8;

        std::ranges::fill(layers_, Layer{});
        history_.links.clear();
        leaders_.clear();
        in_use_.clear();
        current_.clear();
        area_ = furthest_ = 0;
        State state{0, 0, 0, 0, cells_, 0, -1};
        for (const Quantity& quantity : problem_.quantities)
            state.spare -= quantity.min * quantity.size;
        row_ = partials_.empty();
        // Now and then those pieces are left to the beam, in case these guesses never work.
        if (!widths_.is_narrowest())
            for (const auto& [piece, spots] : rare_spots_.spots)
                if (spots.are_few()) place_early(state, spots);
        area_ = state.area;
        branch(state, -1);
    }

    // Places a piece that has few spots, and fills any hole that it leaves.
    void place_early(State& state, const RareSpots::Spots& spots) {
        const Filled filled{row_.data()};
        const auto is_free = [&](Placement spot) {
            bool free = true;
            problem_.for_each_cell(spot, [&](int cell) { free &= !filled.has(cell); });
            return free && can_spend(state, problem_.piece_of(spot.shape));
        };
        const std::optional<Placement> best = rare_spots_.choose(spots, random_, is_free);
        if (!best) return;
        play(state, *best);
        std::vector<int> holes;
        adjacency_.for_each_pocket(filled, *best, largest_, [&](auto pocket) {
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
        history_.learn_from(leaders_, moves);
        widths_.next_round(learns_);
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

    // The state in hand has its cells and pieces in `row_`.
    void play(State& state, Placement placement) {
        const int piece = problem_.piece_of(placement.shape);
        state.spare -= partials_.spare_used_by(row_.data(), piece);
        state.area += problem_.quantities[piece].size;
        state.value += problem_.values[piece];
        partials_.play(row_.data(), placement);
        state.link = history_.add(state.link, placement);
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
        const std::size_t links = history_.links.size();
        play(state, candidate.placement);
        state.score = candidate.score & ~tie_bits;
        int urgent = -1;
        if (!settle_shadows(state, candidate.placement) ||
            !settle_dead_cells(state, candidate.placement) ||
            !check_pockets(candidate.placement, urgent) || !branch(state, urgent))
            return history_.links.resize(links);
        if (accepted_++ == 0) leaders_.clear();
        if (leaders_.size() < leader_count) leaders_.push_back(state.link);
    }

    // Cells that the last move keeps every piece apart from become gaps at once.
    bool settle_shadows(State& state, Placement last) {
        if (cells_ == problem_.cell_count()) return true;
        bool possible = true;
        problem_.for_each_cell(last, [&](int item) {
            for (int cell : adjacency_.shadow_of(item))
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
            for (int other : adjacency_.around(cell))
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
                       !adjacency_.reaches(filled, shape, cell);
            if (!dead) continue;
            if (!leave_empty(state, cell)) return false;
            look_around(cell);
        }
        return true;
    }

    // A pocket is filled next, so that a state cannot put off finding that no piece fits it.
    bool check_pockets(Placement last, int& urgent) {
        if (!adjacency_.connected || (loose_ && finds_dead_cells_)) return true;
        bool possible = true;
        const int limit = pocket_pieces * largest_ + 1;
        const int looks = adjacency_.for_each_pocket({row_.data()}, last, limit, [&](auto pocket) {
            possible &= partials_.can_fill(row_.data(), pocket);
            urgent = std::ranges::min(pocket, {}, [&](int cell) { return step_of_[cell]; });
        });
        moves += looks / 2;
        return possible;
    }

    Score gap_worth(int cell) {
        return worth_.back() + 2 * edge_ * adjacency_.filled_sides({row_.data()}, cell);
    }

    // Offers every way to cover a cell, or else the first empty one. Returns whether there is any.
    bool branch(State& state, int cell) {
        if (state.area == cells_) return finish(state);
        while (Filled{row_.data()}.has(order_[state.step])) ++state.step;
        if (cell < 0) cell = order_[state.step];
        const MoveList& list = move_lists_.at(cell, moves);
        bool any = list.words == 1 ? fastest_offers<1>(state, cell, list)
                                   : fastest_offers<0>(state, cell, list);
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

    template <int Words> bool fastest_offers(const State& state, int cell, const MoveList& list) {
        if (has_avx2()) return offers_with_avx2<Words>(state, cell, list);
        return offer_pieces<Words>(state, cell, list);
    }

    template <int Words>
    TILEFIT_FOR_AVX2 bool offers_with_avx2(const State& state, int cell, const MoveList& list) {
        return offer_pieces<Words>(state, cell, list);
    }

    template <int Words>
    TILEFIT_INLINE bool offer_pieces(const State& state, int cell, const MoveList& list) {
        const auto offer_item = [&](const MoveList::Item& item, int touching) TILEFIT_INLINE {
            const Score score = state.score + worth_[item.shape] + 2 * edge_ * touching;
            const int size = problem_.quantities[item.piece].size;
            if ((score | tie_bits) > layers_[state.area + size].threshold &&
                can_spend(state, item.piece))
                offer(state, score, size, {item.shape, placements_.cell_at(cell, -item.lead)});
        };
        return fitter_.for_each_fit<Words>(row_.data(), cell, list, moves, offer_item) > 0;
    }

    void offer(const State& state, Score score, int size, Placement placement) {
        const int area = state.area + size;
        Layer& layer = layers_[area];
        score |= random_.next() & tie_bits;
        if (score <= layer.threshold) return;
        const int parent = static_cast<int>(layers_[area_].states.size());
        layer.candidates.push_back({score, area_, parent, placement});
        furthest_ = std::max(furthest_, area);
        const std::size_t keep = keep_factor * widths_.at(area) + 8;
        if (layer.candidates.size() < 2 * keep) return;
        std::ranges::nth_element(layer.candidates, layer.candidates.begin() + keep, better);
        layer.threshold = layer.candidates[keep].score;
        layer.candidates.resize(keep);
        moves += 2 * keep;
    }

    // Only a solution that beats the last one is given: it has more value, or fewer gaps.
    bool finish(const State& state) {
        if (state.value < problem_.quota) return false;
        const int merit = by_value_ ? state.value : partials_.left(row_.data(), problem_.gap());
        if (merit <= best_merit_) return false;
        best_merit_ = merit;
        solution.emplace();
        history_.for_each_piece_in(state.link, [&](Placement each, int piece) {
            if (!problem_.is_blank(piece)) solution->push_back(each);
        });
        return false;
    }

    std::shared_ptr<const Problem> owner_;
    const Problem& problem_;
    const Placements& placements_;
    const int cells_;
    const std::vector<int> order_, step_of_;
    Adjacency adjacency_;
    MoveLists move_lists_;
    const Partials partials_;
    const std::size_t row_words_;
    Fitter fitter_;
    RareSpots rare_spots_;
    const bool by_value_;
    const int largest_;  // piece's size
    bool finds_dead_cells_;
    bool learns_;  // whether any piece can run out
    bool loose_;   // whether none can, and there may be gaps: then only the gaps matter
    Random random_;
    std::vector<Word> cell_keys_, piece_keys_;
    History history_;
    Widths widths_;

    std::vector<double> piece_worth_;
    std::vector<Score> worth_;  // by shape, in this round and with nothing beside it
    Score edge_;
    int best_merit_ = -1;

    std::vector<Layer> layers_;  // by the area covered
    std::deque<int> in_use_;     // the layers that hold states
    std::vector<Candidate> current_;
    std::vector<int> leaders_, beside_;
    std::vector<Word> seen_, row_;
    int area_ = 0, furthest_ = 0;
    std::size_t next_ = 0, accepted_ = 0;
};

}  // namespace

std::unique_ptr<Finder> make_beam(std::shared_ptr<const Problem> problem,
                                  const Neighbours& neighbours, std::vector<int> order,
                                  bool by_value, std::uint64_t seed, std::size_t memory) {
    require(is_permutation_of(order, problem->area()), "an order lists each cell once");
    for (int extra = problem->area(); extra < problem->cell_count(); ++extra)
        order.push_back(extra);
    return std::make_unique<Beam>(std::move(problem), neighbours, std::move(order), by_value, seed,
                                  memory);
}

}  // namespace tilefit
