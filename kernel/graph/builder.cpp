#include <algorithm>
#include <utility>

#include "graph/graph.hpp"
#include "support/budget.hpp"

namespace tilefit {
namespace {

constexpr std::uint32_t none = -1;

constexpr int run_length = 128;

// One step's nodes, by their keys.
template <class Key> class Index {
  public:
    TILEFIT_INLINE void prefetch(const Key& key) const {
        prefetch_to_read(&slots_[hash(key) >> shift_]);
    }

    TILEFIT_INLINE std::uint32_t find(const Key& key) const { return slots_[slot_for(key)].node; }

    // Returns whether the key is new.
    bool add(const Key& key, std::uint32_t node) {
        if (3 * size_ >= slots_.size()) grow();
        Slot& slot = slots_[slot_for(key)];
        if (slot.node != none) return false;
        slot = {key, node};
        return ++size_;
    }

    // Most searches are for dead states. One look at a small table turns nearly all those away.
    void seal() {
        marks_.assign(slots_.size() / 8, 0);
        for (const Slot& slot : slots_)
            if (slot.node != none)
                marks_[mark_for(slot.key) / word_bits] |= Word{1} << mark_for(slot.key) % word_bits;
    }

    TILEFIT_INLINE bool may_hold(const Key& key) const {
        return marks_[mark_for(key) / word_bits] >> mark_for(key) % word_bits & 1;
    }

    std::size_t bytes() const { return bytes_in(slots_, marks_); }

  private:
    struct Slot {
        Key key;
        std::uint32_t node = none;
    };

    // Keys arrive in the order of their own hash, which would pile them up in one run of slots.
    static Word hash(const Key& key) { return std::rotl(key.hash(), 32) * 0xD6E8FEB86659FD93; }

    std::size_t mark_for(const Key& key) const { return hash(key) >> (shift_ - 3); }

    TILEFIT_INLINE std::size_t slot_for(const Key& key) const {
        std::size_t slot = hash(key) >> shift_;
        while (slots_[slot].node != none && slots_[slot].key != key)
            slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }

    void grow() {
        --shift_;
        for (const Slot& slot : std::exchange(slots_, LargeVector<Slot>(2 * slots_.size())))
            if (slot.node != none) slots_[slot_for(slot.key)] = slot;
    }

    LargeVector<Slot> slots_ = LargeVector<Slot>(8);
    std::vector<Word> marks_;
    std::size_t size_ = 0;
    int shift_ = word_bits - 3;
};

template <class Key> class KeyedBuilder final : public GraphBuilder {
  public:
    KeyedBuilder(std::unique_ptr<KeptStates> states, const Tables<Key>& tables, std::size_t memory)
        : states_(std::move(states)), plan_(*states_->plan), tables_(tables), memory_(memory),
          indexes_(plan_.last_step() + 1), step_(plan_.last_step()) {
        graph_->plan = states_->plan;
        graph_->layers.resize(step_ + 1);
        graph_->layers.back().completions = {step_ > 0 || is_solution(plan_, tables.start)};
    }

    std::shared_ptr<const Graph> run(std::uint64_t budget) override {
        const std::uint64_t stop = moves + capped(budget);
        while (step_ >= 0 && moves < stop) {
            std::vector<std::vector<Word>>& runs = states_->keys[step_];
            if (runs.empty()) {
                end_layer();
                continue;
            }
            const std::span<const Word> keys = runs.back();
            for (std::size_t at = 0; at < keys.size(); at += run_length * key_words)
                consider(keys.subspan(
                    at, std::min<std::size_t>(run_length * key_words, keys.size() - at)));
            states_->bytes -= bytes_in(runs.back());
            runs.pop_back();
            const Word in_hand = 3 * Word{bytes_in(arcs_)} + 2 * Word{indexes_[step_].bytes()};
            if (states_->bytes + graph_->bytes + index_bytes_ + in_hand > memory_ ||
                arcs_.size() > none / 2)
                throw std::bad_alloc();
        }
        return step_ < 0 ? graph_ : nullptr;
    }

  private:
    static constexpr int key_words = sizeof(Key) / sizeof(Word);

    // A node's arcs weigh less than 2^31 together. So while the top word of every number stays
    // under this, the numbers of the steps before it need no more words.
    static constexpr Word top_word_limit = Word{1} << 32;

    struct Child {
        Key key;
        std::uint16_t parent, move, distance;
    };

    // As in a sweep, each stage is a loop of its own, so that many cache misses overlap.
    void consider(std::span<const Word> keys) {
        Index<Key>& index = indexes_[step_];
        if (step_ == plan_.last_step()) {
            for (std::size_t at = 0; at < keys.size(); at += key_words)
                if (is_solution(plan_, key_at<Key>(&keys[at])))
                    index.add(key_at<Key>(&keys[at]), 0);
            return;
        }
        const std::span<const Child> children =
            has_avx2() ? likely_children_with_avx2(keys) : likely_children(keys);
        for (const Child& child : children) {
            (&index)[child.distance].prefetch(child.key);
            index.prefetch(key_at<Key>(&keys[child.parent * key_words]));
        }
        for (auto child = children.begin(); child != children.end();) {
            const std::size_t node = arcs_.size(), parent = child->parent;
            for (; child != children.end() && child->parent == parent; ++child)
                if (const std::uint32_t found = (&index)[child->distance].find(child->key);
                    found != none)
                    arcs_.push_back({found, child->move, child->distance, false});
            if (arcs_.size() == node) continue;
            arcs_.back().is_last = true;
            if (!index.add(key_at<Key>(&keys[parent * key_words]), node)) arcs_.resize(node);
        }
    }

    TILEFIT_FOR_AVX2 std::span<const Child> likely_children_with_avx2(std::span<const Word> keys) {
        return likely_children(keys);
    }

    TILEFIT_INLINE std::span<const Child> likely_children(std::span<const Word> keys) {
        const Step<Key>& step = tables_.steps[step_];
        const Index<Key>* const indexes = &indexes_[step_];
        const std::size_t count = keys.size() / key_words;
        children_.resize(std::max(children_.size(), count * word_bits * step.pages + 1));
        fitting_.resize(count * step.pages);
        for (std::size_t parent = 0; parent < count; ++parent)
            for (int page = 0; page < step.pages; ++page)
                fitting_[parent * step.pages + page] =
                    tables_.fitting(step, page, key_at<Key>(&keys[parent * key_words]));
        Child* last = children_.data();
        for (std::size_t parent = 0; parent < count; ++parent)
            for (int page = 0; page < step.pages; ++page)
                for (Word fits = fitting_[parent * step.pages + page]; fits;
                     fits &= fits - 1, ++moves) {
                    const int move = page * word_bits + lowest_bit(fits);
                    Key key = key_at<Key>(&keys[parent * key_words]);
                    const int distance = tables_.play(key, step, move);
                    *last = {key, static_cast<std::uint16_t>(parent),
                             static_cast<std::uint16_t>(move),
                             static_cast<std::uint16_t>(distance)};
                    last += indexes[distance].may_hold(key);
                }
        return {children_.data(), last};
    }

    void end_layer() {
        if (step_ < plan_.last_step()) store_layer();
        indexes_[step_].seal();
        index_bytes_ += indexes_[step_].bytes();
        if (const int passed = step_ + plan_.window_bits; passed <= plan_.last_step())
            index_bytes_ -= std::exchange(indexes_[passed], {}).bytes();
        --step_;
        ++moves;
    }

    void store_layer() {
        Graph::Layer& layer = graph_->layers[step_];
        layer.arcs = stored(arcs_);
        layer.words = words_;
        layer.completions.resize(room_for(std::max<std::size_t>(arcs_.size(), 1), words_));
        Word top_words = 0;
        for (std::size_t at = arcs_.size(); at-- > 0;) {
            const Graph::Arc arc = arcs_[at];
            const std::span<Word> sum(&layer.completions[at * words_], words_);
            if (!arc.is_last) std::ranges::copy(layer.completions_of(at + 1), sum.begin());
            add_multiple(sum, (&layer)[arc.distance].completions_of(arc.child),
                         tables_.steps[step_].moves[arc.move].weight);
            top_words |= sum.back();
        }
        words_ += top_words >= top_word_limit;
        graph_->bytes += bytes_in(layer.completions);
        arcs_.clear();
    }

    std::span<Graph::Arc> stored(const std::vector<Graph::Arc>& arcs) {
        std::vector<LargeVector<Graph::Arc>>& slabs = graph_->slabs;
        if (slabs.empty() || slabs.back().size() + arcs.size() > slabs.back().capacity()) {
            const std::size_t room =
                std::min(graph_->bytes, 2 * huge_page_bytes) / sizeof(Graph::Arc);
            slabs.emplace_back().reserve(std::max(arcs.size(), room));
            graph_->bytes += bytes_in(slabs.back());
        }
        slabs.back().insert(slabs.back().end(), arcs.begin(), arcs.end());
        return std::span(slabs.back()).last(arcs.size());
    }

    std::unique_ptr<KeptStates> states_;
    const Plan& plan_;
    const Tables<Key>& tables_;
    std::size_t memory_, index_bytes_ = 0;
    std::vector<Index<Key>> indexes_;
    std::shared_ptr<Graph> graph_ = std::make_shared<Graph>();
    int step_;
    std::size_t words_ = 1;
    std::vector<Graph::Arc> arcs_;  // of the step in hand
    std::vector<Word> fitting_;
    std::vector<Child> children_;
};

}  // namespace

std::unique_ptr<GraphBuilder> make_graph_builder(std::unique_ptr<KeptStates> states,
                                                 std::size_t memory) {
    const Plan& plan = *states->plan;
    require(!plan.cover->folded(), "a folded cover can only be counted");
    for (const std::vector<Entry>& moves : plan.moves)
        if (moves.size() > UINT16_MAX) throw std::bad_alloc();
    return std::visit(
        [&]<class Key>(const Tables<Key>& tables) -> std::unique_ptr<GraphBuilder> {
            return std::make_unique<KeyedBuilder<Key>>(std::move(states), tables, memory);
        },
        plan.tables);
}

}  // namespace tilefit
