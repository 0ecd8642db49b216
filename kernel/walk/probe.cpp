#include "walk/probe.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/budget.hpp"
#include "support/random.hpp"

namespace tilefit {
namespace {

constexpr double log_of_zero = -INFINITY;

double log_sum(double a, double b) {
    if (a < b) std::swap(a, b);
    return b == log_of_zero ? a : a + std::log2(1 + std::exp2(b - a));
}

struct Node {
    int parent, move;
    Task::Edges edges;
    int first_child = 0;  // none, since the root is no child
    float moves = 1;      // that the walk makes here
};

// Keeps `count` nodes, each as likely as another and evenly spread: Deville's pivotal method.
// Taking every nth would fall into step with a regular tree.
void thin(std::vector<Node>& nodes, int count, Random& random) {
    const double chance = static_cast<double>(count) / static_cast<double>(nodes.size());
    std::vector<bool> chosen(nodes.size());
    std::size_t holder = 0;  // of the chances that no node has won yet
    double held = 0;
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        held += chance;
        if (held < 1) {
            if (random.fraction() * held < chance) holder = next;
            continue;
        }
        const bool holder_wins = random.fraction() * (2 - held) < 1 - chance;
        chosen[holder_wins ? std::exchange(holder, next) : next] = true;
        held -= 1;
    }
    if (held > 0.5) chosen[holder] = true;  // it is 0 or 1 but for rounding
    std::size_t kept = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i)
        if (chosen[i]) nodes[kept++] = nodes[i];
    nodes.resize(kept);
}

class Prober {
  public:
    Prober(Walk& walk, const Task& task) : walk_(walk), task_(task) {
        walk.start({});
        nodes_.push_back({-1, 0, task.edges_at_root()});
    }

    void sample(int samples, std::uint64_t budget, Random random) {
        const std::uint64_t stop = walk_.moves + capped(budget);
        double log_weight = 0;
        for (int begin = 0; begin < std::ssize(nodes_);) {
            const int end = static_cast<int>(nodes_.size());
            log_weights_.push_back(log_weight);
            children_.clear();
            result.reached_bottom = expand_level(begin, end, stop);
            if (!result.reached_bottom) return;
            if (std::ssize(children_) > samples) {
                log_weight += std::log2(static_cast<double>(children_.size()) / samples);
                thin(children_, samples, random);
            }
            for (const Node& child : children_) {
                int& first = nodes_[child.parent].first_child;
                if (!first) first = static_cast<int>(nodes_.size());
                nodes_.push_back(child);
            }
            begin = end;
        }
    }

    // Goes through the sample in the walk's order, and cuts whenever a part has its share.
    void cut(int parts) {
        std::vector<double> shares_of_a_move;
        for (double log_weight : log_weights_)
            shares_of_a_move.push_back(std::exp2(log_weight - result.log_moves));
        Path path;
        double passed = 0, last_cut = 0;
        for (int at = 0; at >= 0; at = following(at, path)) {
            const bool due = std::floor(passed * parts) > std::floor(last_cut * parts);
            if (due && passed * parts < parts - 0.5 && path > task_.start) {
                result.cuts.push_back(path);
                result.shares.push_back(passed - last_cut);
                last_cut = passed;
            }
            passed += nodes_[at].moves * shares_of_a_move[path.size()];
        }
        result.shares.push_back(passed - last_cut);
    }

    Probe result{log_of_zero, log_of_zero, log_of_zero, true, {}, {}};

  private:
    // Returns whether the budget sufficed.
    bool expand_level(int begin, int end, std::uint64_t stop) {
        const std::size_t depth = log_weights_.size() - 1;
        double moves = 0, unique = 0, total = 0;
        int at = begin;
        for (; at < end && walk_.moves < stop; ++at) {
            go_to(at, depth);
            const std::uint64_t before = walk_.moves;
            const int orbit = walk_.look(branches_);
            nodes_[at].moves = static_cast<float>(walk_.moves - before);
            moves += nodes_[at].moves;
            unique += orbit > 0;
            total += orbit;
            for (int move : branches_)
                if (const auto edges = task_.edges_after(nodes_[at].edges, depth, move))
                    children_.push_back({at, move, *edges});
        }
        if (at < end) {  // a level that is half measured would draw all the cuts to that half
            for (int each = begin; each < at; ++each) nodes_[each].moves = 1;
            moves = end - begin;
        }
        const auto add = [&](double& sum, double seen) {
            sum = log_sum(sum, log_weights_.back() + std::log2(seen));
        };
        add(result.log_moves, moves);
        add(result.log_unique, unique);
        add(result.log_total, total);
        return at == end;
    }

    // Takes the walk there from the last node, by way of their common ancestor.
    void go_to(int node, std::size_t depth) {
        detour_.clear();
        for (; depth > 0 && (depth > chain_.size() || chain_[depth - 1] != node); --depth) {
            detour_.push_back(node);
            node = nodes_[node].parent;
        }
        for (; chain_.size() > depth; chain_.pop_back()) walk_.ascend();
        for (; !detour_.empty(); detour_.pop_back()) {
            walk_.descend(nodes_[detour_.back()].move);
            chain_.push_back(detour_.back());
        }
    }

    // The next node in the walk's order, or -1. `path` follows.
    int following(int at, Path& path) const {
        if (const int child = nodes_[at].first_child) {
            path.push_back(nodes_[child].move);
            return child;
        }
        for (; at > 0; at = nodes_[at].parent, path.pop_back())
            if (at + 1 < std::ssize(nodes_) && nodes_[at + 1].parent == nodes_[at].parent) {
                path.back() = nodes_[at + 1].move;
                return at + 1;
            }
        return -1;
    }

    Walk& walk_;
    const Task& task_;
    std::vector<Node> nodes_;          // level by level, each in the walk's order
    std::vector<double> log_weights_;  // for each level, how many nodes one stands for
    std::vector<int> chain_;           // the nodes down to where the walk is, without the root
    std::vector<Node> children_;
    std::vector<int> branches_, detour_;
};

}  // namespace

Probe probe(Walk& walk, const Task& task, int parts, int samples, std::uint64_t budget,
            std::uint64_t seed) {
    require(parts >= 1 && samples >= 1 && samples <= 1 << 20, "a probe's size is out of range");
    Prober prober(walk, task);
    prober.sample(samples, budget, Random(seed));
    prober.cut(parts);
    walk.start({});
    return std::move(prober.result);
}

}  // namespace tilefit
