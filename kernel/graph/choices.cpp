#include "graph/choices.hpp"

#include <algorithm>
#include <utility>

namespace tilefit {

// The lists are soon dropped, but the links become the result, which takes far more in Python.
constexpr int share_of_links = 10;

OpenChoices::OpenChoices(std::shared_ptr<const Graph> graph, std::size_t memory)
    : words(graph->total().size()), step(graph->plan->last_step() - 1), graph_(std::move(graph)),
      memory_(memory), lists_(step + 2), extended_(1), sums_(words) {
    require(graph_->plan->anchor == no_anchor, "a path must stand for one solution");
    if (std::ranges::all_of(graph_->total(), [](Word word) { return word == 0; })) {
        step = -1;
        return;
    }
    Lists& full = lists_.back();
    full = {{0}, {1}, {0}, LargeVector<Word>(words, 0)};
    full.counts[0] = 1;
}

bool OpenChoices::run(std::uint64_t budget) {
    for (std::uint64_t work = 0; step >= 0 && work < budget; ++work) {
        if (arc_ == graph_->layers[step].arcs.size())
            end_layer();
        else
            work += words == 1 ? add_node<1>() : add_node<0>();
    }
    return step < 0;
}

std::uint32_t OpenChoices::with_cell(int cell, std::uint32_t rest) {
    if (extended_[rest]) return extended_[rest];
    if (links.size() * (sizeof(Word) * words + 24) > memory_ / share_of_links)
        throw std::bad_alloc();
    links.push_back({cell, rest});
    sums_.resize(links.size() * words);
    return extended_[rest] = static_cast<std::uint32_t>(links.size() - 1);
}

// `Words` is `words`, or 0 where that is not known when compiling. Returns the work that it took.
template <int Words> std::uint64_t OpenChoices::add_node() {
    const Plan& plan = *graph_->plan;
    const Problem& problem = *plan.cover->problem;
    const std::span<const Graph::Arc> arcs = graph_->layers[step].arcs;
    const std::size_t width = Words ? Words : words, node = arc_;
    std::size_t met = 0, work = 0;
    do {
        const Graph::Arc arc = arcs[arc_];
        const Lists& to = lists_[step + arc.distance];
        const std::size_t begin = to.starts[arc.child], end = begin + to.sizes[arc.child];
        const Option& option = plan.option_at(step, arc.move);
        const bool opens = problem.is_open_cell(option.piece);
        met_.resize(std::max(met_.size(), met + end - begin + 1));
        for (std::size_t at = begin; at < end; ++at) {
            const std::uint32_t choice =
                opens ? with_cell(option.placement.cell, to.choices[at]) : to.choices[at];
            Word* const sum = &sums_[choice * width];
            met_[met] = choice;
            met += std::all_of(sum, sum + width, [](Word word) { return word == 0; });
            add_words(sum, &to.counts[at * width], width);
        }
        work += end - begin + 4;
    } while (!arcs[arc_++].is_last);

    Lists& own = lists_[step];
    own.starts.resize(arcs.size());
    own.sizes.resize(arcs.size());
    const std::size_t start = own.starts[node] = own.choices.size();
    own.sizes[node] = static_cast<std::uint32_t>(met);
    // A vector that grows may take up to twice its size.
    if (bytes_ + 2 * Word{start + met} * (4 + sizeof(Word) * width) > memory_)
        throw std::bad_alloc();
    own.choices.insert(own.choices.end(), met_.begin(), met_.begin() + met);
    own.counts.resize((start + met) * width);
    Word* count = own.counts.data() + start * width;
    for (std::uint32_t choice : std::span(met_).first(met))
        for (std::size_t word = 0; word < width; ++word)
            *count++ = std::exchange(sums_[choice * width + word], 0);
    return work + met;
}

void OpenChoices::end_layer() {
    const auto bytes_of = [](const Lists& lists) {
        return bytes_in(lists.starts, lists.sizes, lists.choices, lists.counts);
    };
    bytes_ += bytes_of(lists_[step]);
    if (const int passed = step + graph_->plan->window_bits; passed < graph_->plan->last_step())
        bytes_ -= bytes_of(std::exchange(lists_[passed], {}));
    extended_.assign(links.size(), 0);
    arc_ = 0;
    --step;
}

}  // namespace tilefit
