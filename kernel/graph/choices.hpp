// The solutions of a graph, counted apart for each choice of the cells that stay open.
//
// It goes from the last step to the first. Each node gets a list: the choices that its completions
// make among the cells ahead, and how many completions make each. A node's list is the sum of its
// children's, and an arc that leaves a cell open adds that cell to every choice in the child's.
#pragma once

#include "graph/graph.hpp"

namespace tilefit {

class OpenChoices {
  public:
    // A choice is a number. 0 is the empty one, and any other is a cell and a choice of later ones.
    struct Link {
        int cell;
        std::uint32_t rest;
    };

    // The graph's problem must have no symmetries, since those would change a solution's choice.
    OpenChoices(std::shared_ptr<const Graph> graph, std::size_t memory);

    // Returns whether it is done. Throws std::bad_alloc if the lists need more than the memory.
    bool run(std::uint64_t budget);

    // Once it is done: the choices that have a solution, and for each the `words` of their number.
    std::span<const std::uint32_t> choices() const { return lists_[0].choices; }
    Digits totals() const { return lists_[0].counts; }

    std::vector<Link> links{{-1, 0}};
    const std::size_t words;
    int step;

  private:
    struct Lists {
        // For the first arc of each node: where its list begins, and its length.
        std::vector<std::size_t> starts;
        std::vector<std::uint32_t> sizes;
        LargeVector<std::uint32_t> choices;
        LargeVector<Word> counts;
    };

    template <int Words> std::uint64_t add_node();
    void end_layer();
    std::uint32_t with_cell(int cell, std::uint32_t rest);

    std::shared_ptr<const Graph> graph_;
    std::size_t memory_, bytes_ = 0;
    std::vector<Lists> lists_;             // for each step
    std::size_t arc_ = 0;                  // the first of the node in hand
    std::vector<std::uint32_t> extended_;  // for each choice, that with this step's cell, or 0
    std::vector<Word> sums_;               // for each choice; all 0 between nodes
    std::vector<std::uint32_t> met_;       // the choices whose sums are not 0
};

}  // namespace tilefit
