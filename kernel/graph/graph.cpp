#include "graph/graph.hpp"

#include <algorithm>

namespace tilefit {

std::vector<Placement> Graph::solution(Number index) const {
    const Problem& problem = *plan->cover->problem;
    index.resize(std::max(index.size(), total().size()));
    Number beyond = index;
    require(!take_away(beyond, total()), "there is no solution of that number");

    std::vector<Placement> placements;
    Placement anchor{};
    int image = 0;  // which of the solutions that the path stands for
    std::size_t node = 0;
    for (int step = 0; step < plan->last_step();) {
        const Arc* arc = &layers[step].arcs[node];
        int turn = 0;
        while (take_away(index, layers[step + arc->distance].completions_of(arc->child)))
            if (++turn == plan->moves[step][arc->move].weight) {
                turn = 0;
                ++arc;
            }
        const Option& option = plan->option_at(step, arc->move);
        if (!problem.is_blank(option.piece)) placements.push_back(option.placement);
        if (turn > 0) std::tie(anchor, image) = std::pair{option.placement, turn};
        node = arc->child;
        step += arc->distance;
    }
    if (image == 0) return placements;
    Images image_of(problem);
    const int symmetry = image_of.moving(anchor).at(image - 1);
    for (Placement& placement : placements) placement = image_of(symmetry, placement);
    return placements;
}

Frequencies::Frequencies(std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)), ways_(graph_->layers.size()) {
    ways_[0].resize(graph_->total().size());
    ways_[0][0] = 1;
}

// Every node has a completion, so no number here is greater than the total.
bool Frequencies::run(std::uint64_t budget) {
    const Plan& plan = *graph_->plan;
    const std::size_t words = graph_->total().size();
    Number weighted(words);
    for (std::uint64_t work = 0; step_ < plan.last_step() && work < budget; ++step_) {
        const Graph::Layer& layer = graph_->layers[step_];
        std::vector<Number> sums(plan.moves[step_].size());
        for (std::size_t arc = 0, node = 0; arc < layer.arcs.size(); ++arc) {
            const auto [child, move, distance, is_last] = layer.arcs[arc];
            const Graph::Layer& to = graph_->layers[step_ + distance];
            std::ranges::fill(weighted, 0);
            add_multiple(weighted, {&ways_[step_][node * words], words},
                         plan.moves[step_][move].weight);
            ways_[step_ + distance].resize(
                room_for(std::max<std::size_t>(to.arcs.size(), 1), words));
            add_words(&ways_[step_ + distance][child * words], weighted.data(), words);
            sums[move].resize(words);
            for (std::size_t i = 0; i < std::min(to.words, words); ++i)
                add_multiple(std::span(sums[move]).subspan(i), weighted,
                             to.completions_of(child)[i]);
            work += words * to.words;
            if (is_last) node = arc + 1;
        }
        release(ways_[step_]);
        for (int move = 0; move < std::ssize(sums); ++move)
            if (const Option& option = plan.option_at(step_, move);
                !sums[move].empty() && !plan.cover->problem->is_blank(option.piece))
                paths.emplace_back(option.placement, std::move(sums[move]));
    }
    return step_ == plan.last_step();
}

}  // namespace tilefit
