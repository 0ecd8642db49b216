#include "plan/lookahead.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "support/budget.hpp"
#include "support/thread_pool.hpp"

namespace tilefit {
namespace {

using Key = Bits<1>;
using Pieces = std::uint32_t;  // a bit for each counter

constexpr int node_bits = 22, distance_bits = 6;
constexpr int max_window_bits = word_bits - node_bits;
constexpr int max_listed_pieces = 24;
constexpr int bits_per_key = 12;
constexpr int nodes_per_run = 64, nodes_per_claim = 16;
constexpr std::size_t sets_per_thread = 20'000;  // below this, another costs more than it gains

// The windows of one step, as nodes of a graph.
struct Layer {
    LargeVector<Word> windows;
    LargeVector<Word> slots;  // while nodes are added: each a window, above its node's number + 1

    LargeVector<std::uint32_t> arc_ends;   // for each node
    LargeVector<std::uint32_t> arcs;       // a node's number, above how many steps later it is
    LargeVector<std::uint8_t> arc_pieces;  // a counter's number + 1, or 0

    // The sets of pieces that complete the board. Each thread has a list of those that it found.
    struct Place {
        std::uint32_t begin, size : 22, list : 10;
    };
    struct alignas(64) List {
        LargeVector<Pieces> sets;
    };
    LargeVector<Place> places;  // for each node
    std::vector<List> lists;

    TILEFIT_INLINE std::span<const Pieces> sets_of(std::size_t node) const {
        const Place place = places[node];
        return {lists[place.list].sets.data() + place.begin, place.size};
    }

    std::size_t set_count() const {
        std::size_t count = 0;
        for (const List& list : lists) count += list.sets.size();
        return count;
    }

    std::size_t bytes() const {
        std::size_t sum = bytes_in(windows, slots, arc_ends, arcs, arc_pieces, places);
        for (const List& list : lists) sum += bytes_in(list.sets);
        return sum;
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
    Builder(std::shared_ptr<const Plan> plan, std::vector<double> worth, std::size_t memory,
            int threads)
        : tables_(std::get<Tables<Key>>(plan->tables)), last_(plan->last_step()),
          window_bits_(plan->window_bits), worth_(std::move(worth)), memory_(memory),
          layers_(last_ + 1), piece_numbers_(plan->cover->quantities.size()), back_(last_),
          result_(std::make_shared<Lookahead>(plan)) {
        int number = 0;
        for (const Counter& counter : plan->counters) piece_numbers_[counter.piece] = ++number;
        all_pieces_ = (Pieces{1} << number) - 1;
        listers_.resize(std::clamp<std::size_t>(memory / 8 / (all_pieces_ + 1), 1, threads));
        layers_[0].node_for(0);
    }

    std::shared_ptr<const Lookahead> run(std::uint64_t budget) override {
        stop_ = moves + capped(budget);
        while (moves < stop_ && step < last_) {
            search_forwards();
            if (bytes() > memory_) throw std::bad_alloc();
        }
        if (moves < stop_) stop_ = moves + (stop_ - moves) * listers_.size();
        while (moves < stop_ && back_ >= 0) list_backwards();
        return back_ < 0 ? result_ : nullptr;
    }

    std::shared_ptr<const Lookahead> finish() override {
        step = last_;
        back_ = -1;
        return result_;
    }

  private:
    struct Child {
        Word window;
        std::uint16_t distance, piece;
        std::uint32_t parent;
    };

    // One thread's room to work in.
    struct alignas(64) Lister {
        std::vector<Pieces> found;
        std::vector<std::uint8_t> seen;  // for each set of pieces, whether it is among those found
        std::optional<Lookahead::Filter> filter;  // of the step in hand
    };

    std::size_t bytes() const {
        std::size_t sum = result_->bytes + listers_.size() * (all_pieces_ + 1);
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
        if (layer.lists.empty() && !begin_layer(layer)) return void(back_ = -1);
        const int threads = static_cast<int>(layer.lists.size());
        if (back_ < last_)
            share_out(next_, nodes, threads, [&](int thread, std::size_t first, std::size_t end) {
                std::size_t work = 0;
                while (first < end) work += list_sets(layer, first++, thread);
                return work;
            });
        if (back_ < last_ && next_ < nodes) return;
        share_out(filtered_, nodes, threads, [&](int thread, std::size_t first, std::size_t end) {
            return add_to_filter(layer, first, end, filter_of(thread, layer));
        });
        if (filtered_ == nodes) end_layer(layer);
    }

    // Each thread fills a filter of its own, as the words of a shared one would pass to and fro.
    Lookahead::Filter& filter_of(int thread, const Layer& layer) {
        std::optional<Lookahead::Filter>& own = listers_[thread].filter;
        return own ? *own : own.emplace(layer.set_count());
    }

    // Gives the threads runs of nodes from `next` on, until the budget is spent.
    template <class Job>
    void share_out(std::size_t& next, std::size_t nodes, int threads, Job job) {
        std::atomic<std::size_t> claimed = next;
        std::atomic<std::uint64_t> spent = moves;
        pool_.run(threads, [&](int thread) {
            for (std::size_t first;
                 spent < stop_ && (first = claimed.fetch_add(nodes_per_claim)) < nodes;)
                spent += job(thread, first, std::min(first + nodes_per_claim, nodes));
        });
        next = std::min<std::size_t>(claimed, nodes);
        moves = spent;
    }

    // Returns whether this step is still worth listing.
    bool begin_layer(Layer& layer) {
        // From one step to the one before, the sets grow by less than half as a rule.
        const std::size_t expected = back_ == last_ ? 0 : (&layer)[1].set_count() * 3 / 2;
        if (expected > worth_[back_] || back_ < first_kept_) return false;
        // Where memory is short, the lists will never reach the early steps.
        const auto fits = [&] { return bytes() + 7 * Word{expected} <= memory_; };
        while (!fits() && first_kept_ < back_) layers_[first_kept_++] = {};
        if (!fits()) return false;
        const std::size_t spare_filters = (memory_ - bytes() - 7 * expected) / (2 * expected + 1);
        const std::size_t threads = std::min(expected / sets_per_thread, 1 + spare_filters);
        layer.lists.resize(std::clamp<std::size_t>(threads, 1, listers_.size()));
        layer.places.resize(layer.windows.size());
        for (Layer::List& list : layer.lists) list.sets.reserve(expected / layer.lists.size());
        if (back_ < last_) return true;
        layer.lists[0].sets = {0};  // the full board needs no piece
        std::ranges::fill(layer.places, Layer::Place{0, 1, 0});
        return true;
    }

    // Returns its cost in moves.
    std::size_t list_sets(Layer& layer, std::size_t node, int thread) {
        Lister& own = listers_[thread];
        own.seen.resize(all_pieces_ + 1);
        std::size_t size = 0, work = 2;
        for (std::uint32_t arc = node ? layer.arc_ends[node - 1] : 0; arc < layer.arc_ends[node];
             ++arc) {
            const Layer& to = (&layer)[layer.arcs[arc] % (1 << distance_bits)];
            const Pieces piece = Pieces{1} << layer.arc_pieces[arc] >> 1;
            const std::span<const Pieces> sets = to.sets_of(layer.arcs[arc] >> distance_bits);
            if (own.found.size() <= size + sets.size())
                own.found.resize(2 * (size + sets.size()) + 1);
            Pieces* const found = own.found.data();
            std::uint8_t* const seen = own.seen.data();
            for (Pieces set : sets) {
                const bool is_new = ((set & piece) | seen[set | piece]) == 0;
                seen[set | piece] |= is_new;
                found[size] = set | piece;
                size += is_new;
            }
            work += sets.size();
        }
        const std::span<const Pieces> found(own.found.data(), size);
        std::uint8_t* const seen = own.seen.data();
        for (Pieces set : found) seen[set] = 0;
        LargeVector<Pieces>& sets = layer.lists[thread].sets;
        if (sets.size() > UINT32_MAX || size >> 22) throw std::bad_alloc();
        layer.places[node] = {static_cast<std::uint32_t>(sets.size()),
                              static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(thread)};
        sets.insert(sets.end(), found.begin(), found.end());
        return work / 2;
    }

    std::size_t add_to_filter(const Layer& layer, std::size_t first, std::size_t end,
                              Lookahead::Filter& filter) {
        constexpr std::size_t delay = 32;  // between asking for a word and setting its bits
        Word waiting[delay];
        std::size_t added = 0;
        for (std::size_t node = first; node < end; ++node)
            for (Pieces set : layer.sets_of(node)) {
                Word& key = waiting[added % delay];
                if (added++ >= delay) filter.add(key);
                key = layer.windows[node] | Word{all_pieces_ ^ set} << window_bits_;
                filter.prefetch(key);
            }
        for (Word key : std::span(waiting, std::min(added, delay))) filter.add(key);
        return 1 + added / 4;
    }

    void end_layer(Layer& layer) {
        Lookahead::Filter& whole = filter_of(0, layer);
        const int threads = static_cast<int>(layer.lists.size());
        std::atomic<int> merged = 0;
        pool_.run(threads, [&](int) {
            for (int part; (part = merged++) < threads;)
                for (const Lister& other : std::span(listers_).subspan(1))
                    if (other.filter) whole.absorb(*other.filter, part, threads);
        });
        result_->extend(std::move(whole));
        for (Lister& each : listers_) each.filter.reset();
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
    std::vector<Lister> listers_;
    Pieces all_pieces_ = 0;
    int first_kept_ = 0;
    int back_;                  // the step in hand on the way back
    std::size_t next_ = 0;      // node of the step in hand
    std::size_t filtered_ = 0;  // its nodes whose sets are in the filter
    std::uint64_t stop_ = 0;
    std::shared_ptr<Lookahead> result_;
    ThreadPool pool_;
};

}  // namespace

Lookahead::Filter::Filter(std::size_t keys)
    : words_(Word{keys} * bits_per_key / word_bits + 1), size_(words_.size()) {}

Lookahead::Filter::Filter(std::span<const Word> saved)
    : words_(saved.begin(), saved.end()), size_(words_.size()) {}

Lookahead::Lookahead(std::shared_ptr<const Plan> own)
    : plan(std::move(own)), filters(plan->last_step() + 1), exact_from(plan->last_step() + 1) {
    require(plan->key_bits() <= word_bits, "this plan cannot look ahead");
}

void Lookahead::extend(Filter filter) {
    require(exact_from > 0, "every step has its filter");
    bytes += filter.bytes();
    filters[--exact_from] = std::move(filter);
}

std::unique_ptr<LookaheadBuilder> make_lookahead_builder(std::shared_ptr<const Plan> plan,
                                                         std::vector<double> worth,
                                                         std::size_t memory, int threads) {
    require(threads >= 1 && threads <= 1024, "the number of threads is out of range");
    require(std::ssize(worth) == plan->last_step() + 1, "each step needs its worth");
    if (plan->key_bits() > word_bits || plan->window_bits > max_window_bits) return nullptr;
    if (plan->cover->folded() || plan->counters.size() > max_listed_pieces) return nullptr;
    for (const Counter& counter : plan->counters)
        if (counter.min != 1 || counter.max != 1 || counter.piece < 0) return nullptr;
    return std::make_unique<Builder>(std::move(plan), std::move(worth), memory, threads);
}

}  // namespace tilefit
