#include "plan/lookahead.hpp"
#include "support/budget.hpp"

#include <algorithm>

namespace tilefit {
namespace {

using Key = Bits<1>;
using Pieces = std::uint32_t;  // a bit for each counter

constexpr int node_bits = 22, distance_bits = 6;
constexpr int max_window_bits = word_bits - node_bits;
constexpr int max_listed_pieces = 24;
constexpr int bits_per_key = 12;
constexpr int nodes_per_run = 64;

// The windows of one step, as nodes of a graph.
struct Layer {
    LargeVector<Word> windows;
    LargeVector<Word> slots;  // while nodes are added: each a window, above its node's number + 1

    LargeVector<std::uint32_t> arc_ends;   // for each node
    LargeVector<std::uint32_t> arcs;       // a node's number, above how many steps later it is
    LargeVector<std::uint8_t> arc_pieces;  // a counter's number + 1, or 0

    LargeVector<std::uint32_t> set_bounds;  // each node's lie between one and the next
    LargeVector<Pieces> sets;               // that complete the board

    std::size_t bytes() const {
        return bytes_in(windows, slots, arc_ends, arcs, arc_pieces, set_bounds, sets);
    }

    std::size_t slot_for(Word window) const {
        return Key{{window}}.hash() >> std::countl_zero(Word{slots.size() - 1});
    }

    void make_room_for(std::size_t more) {
        const std::size_t nodes = windows.size() + more;
        if (2 * nodes <= slots.size()) return;
        if (nodes >= Word{1} << node_bits) throw std::bad_alloc();
        slots.assign(std::bit_ceil(3 * nodes), 0);
        for (std::size_t node = 0; node < windows.size(); ++node) {
            std::size_t slot = slot_for(windows[node]);
            while (slots[slot]) slot = (slot + 1) & (slots.size() - 1);
            slots[slot] = windows[node] << node_bits | (node + 1);
        }
    }

    TILEFIT_INLINE std::uint32_t node_for(Word window) {
        if (2 * windows.size() >= slots.size()) [[unlikely]]
            make_room_for(64);
        std::size_t slot = slot_for(window);
        while (slots[slot] && slots[slot] >> node_bits != window)
            slot = (slot + 1) & (slots.size() - 1);
        if (!slots[slot]) {
            windows.push_back(window);
            slots[slot] = window << node_bits | windows.size();
        }
        return (slots[slot] & ((1 << node_bits) - 1)) - 1;
    }
};

class Builder final : public LookaheadBuilder {
  public:
    Builder(std::shared_ptr<const Plan> plan, std::vector<double> worth, std::size_t memory)
        : tables_(std::get<Tables<Key>>(plan->tables)), last_(plan->last_step()),
          window_bits_(plan->window_bits), worth_(std::move(worth)), memory_(memory),
          layers_(last_ + 1), piece_numbers_(plan->cover->quantities.size()), back_(last_) {
        int number = 0;
        for (const Counter& counter : plan->counters) piece_numbers_[counter.piece] = ++number;
        all_pieces_ = (Pieces{1} << number) - 1;
        seen_.resize(all_pieces_ + 1);
        layers_[0].node_for(0);
        result_->filters.resize(last_ + 1);
        result_->exact_from = last_ + 1;
        result_->plan = std::move(plan);
    }

    std::shared_ptr<const Lookahead> run(std::uint64_t budget) override {
        stop_ = moves + capped(budget);
        while (moves < stop_ && step < last_) {
            search_forwards();
            if (bytes() > memory_) throw std::bad_alloc();
        }
        while (moves < stop_ && back_ >= 0) list_backwards();
        return back_ < 0 ? result_ : nullptr;
    }

  private:
    struct Child {
        Word window;
        std::uint16_t distance, piece;
        std::uint32_t parent;
    };

    std::size_t bytes() const {
        std::size_t sum = result_->bytes + seen_.size();
        for (int at = 0; at <= std::min(step + window_bits_, last_); ++at)
            sum += layers_[at].bytes();
        return sum;
    }

    void search_forwards() {
        Layer& layer = layers_[step];
        if (next_ == 0) {
            release(layer.slots);
            layer.arc_ends.resize(layer.windows.size());
            layer.arcs.reserve(2 * layer.windows.size());
            layer.arc_pieces.reserve(2 * layer.windows.size());
        }
        while (next_ < layer.windows.size() && moves < stop_) {
            if (has_avx2())
                expand_run_with_avx2(layer);
            else
                expand_run(layer);
        }
        if (next_ < layer.windows.size()) return;
        if (layer.bytes() > huge_page_bytes) {
            layer.windows.shrink_to_fit();
            layer.arcs.shrink_to_fit();
            layer.arc_pieces.shrink_to_fit();
        }
        next_ = 0;
        ++step;
        ++moves;
    }

    TILEFIT_FOR_AVX2 void expand_run_with_avx2(Layer& layer) { expand_run(layer); }

    // As in a sweep, each stage is a loop of its own.
    TILEFIT_INLINE void expand_run(Layer& layer) {
        const Step<Key>* const steps = &tables_.steps[step];
        const Key* const spent = &tables_.overdue[step];
        const std::size_t end = std::min(next_ + nodes_per_run, layer.windows.size());
        children_.resize(
            std::max<std::size_t>(children_.size(), nodes_per_run * word_bits * steps->pages));
        Child* const first = children_.data();
        Child* last = first;
        for (std::size_t node = next_; node < end; ++node) {
            const Key window{{layer.windows[node]}};
            for (int page = 0; page < steps->pages; ++page)
                for (Word fits = tables_.fitting(*steps, page, window | *spent); fits;
                     fits &= fits - 1) {
                    const Move<Key>& move = steps->moves[page * word_bits + lowest_bit(fits)];
                    *last++ = {(window | move.change).words[0], 0, piece_numbers_[move.piece],
                               static_cast<std::uint32_t>(node)};
                }
        }
        moves += last - first + 1;

        Child* kept = first;
        for (Child* child = first; child < last; ++child) {
            Key window = Key{{child->window}} & tables_.window;
            const int distance = slide(window, tables_.window, steps->passed_over);
            *kept = {window.words[0], static_cast<std::uint16_t>(distance), child->piece,
                     child->parent};
            kept += tables_.has_way_on(steps[distance], window | spent[distance]);
        }
        if (layer.windows.size() > 16384)  // so the next layers will not fit in the cache
            for (const Child* child = first; child < kept; ++child)
                if (const Layer& to = (&layer)[child->distance]; !to.slots.empty())
                    prefetch_to_read(&to.slots[to.slot_for(child->window)]);

        for (const Child* child = first; child < kept; ++child) {
            const std::uint32_t node = (&layer)[child->distance].node_for(child->window);
            layer.arcs.push_back(node << distance_bits | child->distance);
            layer.arc_pieces.push_back(static_cast<std::uint8_t>(child->piece));
            layer.arc_ends[child->parent] = static_cast<std::uint32_t>(layer.arcs.size());
        }
        for (; next_ < end; ++next_)  // for the nodes without an arc
            layer.arc_ends[next_] =
                std::max(layer.arc_ends[next_], next_ ? layer.arc_ends[next_ - 1] : 0);
    }

    void list_backwards() {
        Layer& layer = layers_[back_];
        const std::size_t nodes = layer.windows.size();
        if (next_ == 0 && !begin_layer(layer)) return void(back_ = -1);
        for (; next_ < nodes && moves < stop_; ++next_)
            list_sets(layer, next_ ? layer.arc_ends[next_ - 1] : 0);
        if (next_ < nodes) return;
        if (filtered_ == 0) result_->filters[back_] = Lookahead::Filter(layer.sets.size());
        add_some_sets(layer, result_->filters[back_]);
        if (filtered_ == nodes) end_layer(layer);
    }

    // Returns whether this step is still worth listing.
    bool begin_layer(Layer& layer) {
        // From one step to the one before, the sets grow by less than half as a rule.
        const std::size_t expected = back_ == last_ ? 0 : (&layer)[1].sets.size() * 3 / 2;
        if (expected > worth_[back_] || back_ < first_kept_) return false;
        // Where memory is short, the lists will never reach the early steps.
        const auto fits = [&] { return bytes() + 7 * Word{expected} <= memory_; };
        while (!fits() && first_kept_ < back_) layers_[first_kept_++] = {};
        if (!fits()) return false;
        layer.set_bounds.assign(layer.windows.size() + 1, 0);
        layer.sets.reserve(expected);
        if (back_ < last_) return true;
        layer.arc_ends.resize(layer.windows.size());
        layer.sets.assign(layer.windows.size(), 0);  // the full board needs no piece
        return true;
    }

    void list_sets(Layer& layer, std::uint32_t first) {
        std::size_t size = 0, work = 2;
        for (std::uint32_t arc = first; arc < layer.arc_ends[next_]; ++arc) {
            const Layer& to = (&layer)[layer.arcs[arc] % (1 << distance_bits)];
            const std::uint32_t child = layer.arcs[arc] >> distance_bits;
            const Pieces piece = Pieces{1} << layer.arc_pieces[arc] >> 1;
            const std::span<const Pieces> sets(to.sets.data() + to.set_bounds[child],
                                               to.sets.data() + to.set_bounds[child + 1]);
            if (found_.size() <= size + sets.size()) found_.resize(2 * (size + sets.size()));
            Pieces* const found = found_.data();
            std::uint8_t* const seen = seen_.data();
            for (Pieces set : sets) {
                const bool is_new = ((set & piece) | seen[set | piece]) == 0;
                seen[set | piece] |= is_new;
                found[size] = set | piece;
                size += is_new;
            }
            work += sets.size();
        }
        for (std::size_t i = 0; i < size; ++i) seen_[found_[i]] = 0;
        layer.sets.insert(layer.sets.end(), found_.begin(), found_.begin() + size);
        if (layer.sets.size() > UINT32_MAX) throw std::bad_alloc();
        layer.set_bounds[next_ + 1] = static_cast<std::uint32_t>(layer.sets.size());
        moves += work / 2;
    }

    void add_some_sets(const Layer& layer, Lookahead::Filter& filter) {
        constexpr std::size_t delay = 32;  // between asking for a word and setting its bits
        constexpr std::size_t enough = 1 << 20;
        Word waiting[delay];
        std::size_t added = 0;
        for (; filtered_ < layer.windows.size() && added < enough; ++filtered_)
            for (std::size_t i = layer.set_bounds[filtered_]; i < layer.set_bounds[filtered_ + 1];
                 ++i) {
                Word& key = waiting[added % delay];
                if (added++ >= delay) filter.add(key);
                key = layer.windows[filtered_] | Word{all_pieces_ ^ layer.sets[i]} << window_bits_;
                filter.prefetch(key);
            }
        for (Word key : std::span(waiting, std::min(added, delay))) filter.add(key);
        moves += 1 + added / 4;
    }

    void end_layer(Layer& layer) {
        result_->exact_from = back_;
        result_->bytes += result_->filters[back_].bytes();
        release(layer.windows, layer.arc_ends, layer.arcs, layer.arc_pieces);
        if (back_ + window_bits_ <= last_) layers_[back_ + window_bits_] = {};
        next_ = filtered_ = 0;
        --back_;
    }

    const Tables<Key>& tables_;
    const int last_, window_bits_;
    const std::vector<double> worth_;
    const std::size_t memory_;
    std::vector<Layer> layers_;
    std::vector<std::uint16_t> piece_numbers_;
    std::vector<Child> children_;
    std::vector<Pieces> found_;
    std::vector<std::uint8_t> seen_;  // for each set of pieces, whether it is among those found
    Pieces all_pieces_ = 0;
    int first_kept_ = 0;
    int back_;                  // the step in hand on the way back
    std::size_t next_ = 0;      // node of the step in hand
    std::size_t filtered_ = 0;  // its nodes whose sets are in the filter
    std::uint64_t stop_ = 0;
    std::shared_ptr<Lookahead> result_ = std::make_shared<Lookahead>();
};

}  // namespace

Lookahead::Filter::Filter(std::size_t keys)
    : words_(Word{keys} * bits_per_key / word_bits + 1), size_(words_.size()) {}

std::unique_ptr<LookaheadBuilder> make_lookahead_builder(std::shared_ptr<const Plan> plan,
                                                         std::vector<double> worth,
                                                         std::size_t memory) {
    require(std::ssize(worth) == plan->last_step() + 1, "each step needs its worth");
    if (plan->key_bits() > word_bits || plan->window_bits > max_window_bits) return nullptr;
    if (plan->cover->folded() || plan->counters.size() > max_listed_pieces) return nullptr;
    for (const Counter& counter : plan->counters)
        if (counter.min != 1 || counter.max != 1 || counter.piece == quota_piece) return nullptr;
    return std::make_unique<Builder>(std::move(plan), std::move(worth), memory);
}

}  // namespace tilefit
