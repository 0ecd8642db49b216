// The board as a search without tables sees it: which cells adjoin, and what a new piece does to
// the empty cells beside it. It may seal off a pocket, or leave a cell that nothing can cover.
#pragma once

#include <algorithm>
#include <optional>

#include "problem/regions.hpp"

namespace tilefit {

// A bit for each cell, in words that someone else owns. Cell -1 is off the board, and is filled.
struct Filled {
    Word* words;

    static int words_for(int cells) { return cells / word_bits + 1; }
    bool has(int cell) const {
        const unsigned bit = cell + 1;
        return words[bit / word_bits] >> bit % word_bits & 1;
    }
    void flip(int cell) {
        const unsigned bit = cell + 1;
        words[bit / word_bits] ^= Word{1} << bit % word_bits;
    }
};

class Adjacency {
  public:
    Adjacency(const Problem& problem, const Neighbours& neighbours)
        : problem_(problem), placements_(*problem.placements), visits_(problem.cell_count()) {
        require(std::ssize(neighbours) == problem.area(), "each cell needs its neighbours");
        for (const std::vector<int>& each : neighbours)
            sides = std::max(sides, static_cast<int>(each.size()));
        for (const std::vector<int>& each : neighbours) {
            for (int cell : each) {
                require(cell >= 0 && cell < problem.area(), "a neighbour is not on the board");
                around_.push_back(cell);
            }
            around_.insert(around_.end(), sides - each.size(), -1);
        }
        // An extra item has only itself beside it, so it is in no region and touches nothing.
        for (int extra = problem.area(); extra < problem.cell_count(); ++extra)
            around_.insert(around_.end(), sides, extra);
        for (int shape = 0; shape < std::ssize(placements_.shapes); ++shape) measure(shape);
        if (problem.area() < problem.cell_count()) find_shadows();
    }

    // Just `sides` cells, of which some may be -1.
    std::span<const int> around(int cell) const {
        return {around_.data() + cell * sides, static_cast<std::size_t>(sides)};
    }

    int filled_sides(Filled filled, int cell) const {
        int count = 0;
        for (int other : around(cell)) count += filled.has(other);
        return count;
    }

    // Calls `visit` with each empty region of fewer than `limit` cells that touches a placement.
    // Returns how many cells it looked at.
    template <class Visit>
    int for_each_pocket(Filled filled, Placement last, int limit, Visit visit) {
        const std::uint64_t first_flood = flood_ + 1;
        int looks = 0;
        problem_.for_each_cell(last, [&](int own) {
            for (int start : around(own)) {
                if (filled.has(start) || visits_[start] >= first_flood) continue;
                if (flood(filled, start, limit, first_flood)) visit(std::span<const int>(region_));
                looks += static_cast<int>(region_.size());
            }
        });
        return looks;
    }

    // Whether a sliding shape can still cover an empty cell.
    bool reaches(Filled filled, int shape, int cell) const {
        const std::vector<int>& offsets = placements_.shapes[shape].offsets;
        return std::ranges::any_of(offsets, [&](int lead) {
            return std::ranges::none_of(offsets, [&](int offset) {
                return filled.has(placements_.cell_at(cell, offset - lead));
            });
        });
    }

    // The cells that no piece can cover once an item is taken: those beside a piece that keeps
    // apart.
    std::span<const int> shadow_of(int item) const {
        return item < problem_.area() ? std::span<const int>() : shadows_[item - problem_.area()];
    }

    int sides = 0;
    bool connected = true;     // whether every shape hangs together, so that none leaps a wall
    std::vector<int> outline;  // for each shape, its length in sides of cells

  private:
    // The placements of one shape are alike, so the first speaks for all.
    void measure(int shape) {
        Placement first{shape, std::max(placements_.shapes[shape].only_at, 0)};
        while (first.cell < problem_.cell_count() && !placements_.exists(first)) ++first.cell;
        outline.push_back(0);
        if (first.cell >= problem_.area()) return;
        const std::uint64_t own = ++flood_, reached = ++flood_;
        problem_.for_each_cell(first, [&](int cell) { visits_[cell] = own; });
        region_ = {first.cell};
        visits_[first.cell] = reached;
        for (std::size_t next = 0; next < region_.size(); ++next)
            for (int other : around(region_[next])) {
                outline.back() += other < 0 || visits_[other] < own;
                if (other < 0 || visits_[other] != own) continue;
                visits_[other] = reached;
                region_.push_back(other);
            }
        connected &= std::ssize(region_) == placements_.shapes[shape].size;
    }

    void find_shadows() {
        std::vector<std::optional<std::vector<int>>> needs(problem_.area());  // on every placement
        std::vector<int> items;
        for (int shape = 0; shape < problem_.gap_shape(); ++shape) {
            if (problem_.is_blank(problem_.piece_of(shape))) continue;
            const int size = placements_.shapes[shape].size;
            items.clear();
            problem_.for_each_cell({shape, placements_.shapes[shape].only_at},
                                   [&](int item) { items.push_back(item); });
            for (int cell : std::span(items).first(size)) {
                if (!needs[cell]) needs[cell].emplace(items.begin() + size, items.end());
                std::erase_if(*needs[cell],
                              [&](int item) { return !std::ranges::binary_search(items, item); });
            }
        }
        shadows_.resize(problem_.cell_count() - problem_.area());
        for (int cell = 0; cell < problem_.area(); ++cell)
            for (int item : needs[cell].value_or(std::vector<int>()))
                shadows_[item - problem_.area()].push_back(cell);
    }

    // Whether the region is small. One that runs into an earlier flood's cells is not.
    bool flood(Filled filled, int start, int limit, std::uint64_t first_flood) {
        region_.assign(1, start);
        visits_[start] = ++flood_;
        for (std::size_t next = 0; next < region_.size(); ++next) {
            if (std::ssize(region_) >= limit) return false;
            for (int other : around(region_[next])) {
                if (filled.has(other) || visits_[other] == flood_) continue;
                if (visits_[other] >= first_flood) return false;
                visits_[other] = flood_;
                region_.push_back(other);
            }
        }
        return true;
    }

    const Problem& problem_;
    const Placements& placements_;
    std::vector<int> around_, region_;
    std::vector<std::vector<int>> shadows_;
    std::vector<std::uint64_t> visits_;  // for each cell, the last flood that reached it
    std::uint64_t flood_ = 0;
};

}  // namespace tilefit
