// The solutions as a graph. Its nodes are the states of a sweep that lead to a solution, which are
// usually very few of them, and its paths are the solutions. Each node knows its number of
// completions, so the n-th solution takes one step a piece.
//
// A path through the anchor stands for as many solutions as that move's weight.
#pragma once

#include "sweep/sweep.hpp"

namespace tilefit {

class Graph {
  public:
    // A node is known by its first arc. Its arcs are in the order of their moves.
    struct Arc {
        std::uint32_t child;  // a node of the step that lies `distance` ahead
        std::uint16_t move;
        std::uint16_t distance : 15;
        std::uint16_t is_last : 1;
    };

    struct Layer {
        std::span<Arc> arcs;
        std::vector<Word> completions;  // `words` for each arc: by way of it or of its node's later
        std::size_t words = 1;

        Digits completions_of(std::size_t node) const {
            return {&completions[node * words], words};
        }
    };

    Digits total() const { return layers[0].completions_of(0); }

    // Any index below the total gives another solution.
    std::vector<Placement> solution(Number index) const;

    std::shared_ptr<const Plan> plan;
    // For each step. The first and the last have just the node 0, which may have no arcs.
    std::vector<Layer> layers;
    std::vector<LargeVector<Arc>> slabs;  // hold the arcs, as a walk reaches them at random
    std::size_t bytes = 0;
};

// Goes through a sweep's states from the last step to the first.
class GraphBuilder {
  public:
    virtual ~GraphBuilder() = default;

    // Plays about `budget` moves. Returns null until it is done. Throws std::bad_alloc if the graph
    // and the states that are left need more than its memory.
    virtual std::shared_ptr<const Graph> run(std::uint64_t budget) = 0;

    std::uint64_t moves = 0;
};

std::unique_ptr<GraphBuilder> make_graph_builder(std::unique_ptr<KeptStates> states,
                                                 std::size_t memory);

// For each move, the weighted number of paths that make it: the ways to a node, times the ways on.
class Frequencies {
  public:
    explicit Frequencies(std::shared_ptr<const Graph> graph);

    // Returns whether it is done.
    bool run(std::uint64_t budget);

    std::vector<std::pair<Placement, Number>> paths;

  private:
    std::shared_ptr<const Graph> graph_;
    std::vector<std::vector<Word>> ways_;  // for each step, to each node
    int step_ = 0;
};

}  // namespace tilefit
