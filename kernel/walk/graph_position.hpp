// A walk's position in the graph of solutions. It makes the same moves as one in the plan's tables,
// less all those that lead nowhere.
#pragma once

#include "graph/graph.hpp"
#include "walk/plan_moves.hpp"

namespace tilefit {

class GraphPosition : public PlanMoves {
  public:
    explicit GraphPosition(std::shared_ptr<const Graph> graph)
        : PlanMoves(graph->plan), graph_(std::move(graph)), stack_(plan_->last_step() + 1),
          top_(stack_.data()) {
        *top_ = {graph_->layers[0].arcs.empty() ? nullptr : &graph_->layers[0].arcs[0], nullptr, 0};
        top_->arc = top_->first;
    }

    int step() const { return top_->step; }
    bool solved() const { return top_->step == plan_->last_step(); }

    TILEFIT_INLINE int next(int move, std::uint64_t& work) {
        ++work;
        return seek(move) ? top_->arc->move : -1;
    }

    int piece(int move) const { return plan_->option_at(top_->step, move).piece; }

    TILEFIT_INLINE bool play(int move) {
        if (!seek(move) || top_->arc->move != move) return false;
        const Graph::Arc* const child = child_of(*top_->arc);
        if (!top_->arc->is_last) prefetch_to_read(child_of(top_->arc[1]));
        top_[1] = {child, child, top_->step + top_->arc->distance};
        ++top_;
        return true;
    }

    void undo(int) { --top_; }
    void remember_dead() {}

  private:
    struct Node {
        const Graph::Arc *first, *arc;  // null in a graph without solutions
        int step;
    };

    const Graph::Arc* child_of(const Graph::Arc& arc) const {
        return graph_->layers[top_->step + arc.distance].arcs.data() + arc.child;
    }

    // Points `arc` at the first whose move is no less, if there is one.
    TILEFIT_INLINE bool seek(int move) {
        const Graph::Arc*& arc = top_->arc;
        if (!arc) return false;
        if (arc->move > move) arc = top_->first;
        while (arc->move < move && !arc->is_last) ++arc;
        return arc->move >= move;
    }

    std::shared_ptr<const Graph> graph_;
    std::vector<Node> stack_;
    Node* top_;
};

}  // namespace tilefit
