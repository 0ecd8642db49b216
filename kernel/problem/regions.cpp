#include "problem/regions.hpp"

#include <algorithm>

namespace tilefit {
namespace {

constexpr std::size_t max_options = 40'000;

// `Cells` has a bit for each cell.
template <class Cells> class Regions {
  public:
    explicit Regions(const Cover& cover)
        : problem_(*cover.problem), areas_(areas_that_pieces_make(problem_)), around_(cover.area) {
        for (int cell = 0; cell < cover.area; ++cell) {
            for (int other : cover.neighbours[cell]) around_[cell].set(other);
            if (problem_.optional[cell]) optional_.set(cell);
        }
        part_of_.resize(cover.area);
        for (Cells open = Cells::lowest(cover.area); open.any();) {
            const Cells part = flood(open.first(), open, open);
            part.for_each([&](int cell) { part_of_[cell] = part; });
            open = open ^ part;
            if (!fillable(part)) unfillable_ = unfillable_ | part;
        }
    }

    bool fillable_without(std::span<const int> cells) const {
        Cells open = part_of_[cells[0]], beside;
        if ((unfillable_ & ~open).any()) return false;
        for (int cell : cells) {
            open.flip(cell);
            beside = beside | around_[cell];
        }
        // Every new region touches the placement. So one that reaches all the cells beside it
        // is the last, and has all that are still open.
        while ((beside = beside & open).any()) {
            const Cells region = flood(beside.first(), open, beside);
            if (!(beside & ~region).any()) return fillable(open);
            if (!fillable(region)) return false;
            open = open ^ region;
        }
        return true;
    }

  private:
    // The open cells that can be reached from one. It stops early once it has all that are
    // `wanted`.
    Cells flood(int start, const Cells& open, const Cells& wanted) const {
        Cells region;
        region.set(start);
        for (Cells front = region; front.any() && (wanted & ~region).any();) {
            Cells next;
            front.for_each([&](int cell) { next = next | around_[cell]; });
            front = next & open & ~region;
            region = region | front;
        }
        return region;
    }

    bool fillable(const Cells& region) const {
        const int size = region.count(), most_gaps = problem_.quantities.back().max;
        const int gaps = most_gaps ? std::min((region & optional_).count(), most_gaps) : 0;
        for (int area = size; area >= size - gaps; --area)
            if (areas_[area]) return true;
        return false;
    }

    const Problem& problem_;
    Areas areas_;
    std::vector<Cells> around_, part_of_;  // for each cell
    Cells optional_, unfillable_;
};

}  // namespace

Areas areas_that_pieces_make(const Problem& problem) {
    Areas areas = 1;
    for (int piece = 0; piece < problem.gap(); ++piece)
        for (int copy = 0; copy < problem.quantities[piece].max; ++copy) {
            const Areas before = areas;
            areas |= areas << problem.quantities[piece].size;
            if (areas == before) break;
        }
    return areas;
}

void drop_options_that_cut_off_regions(Cover& cover) {
    if (cover.area > widest_bits || cover.options.size() > max_options) return;
    with_width(cover.area, [&]<class Cells>(Cells) {
        const Regions<Cells> regions(cover);
        std::erase_if(cover.options, [&](const Option& option) {
            const int size = cover.quantities[option.piece].size;
            return size > 0 && !regions.fillable_without(cover.cells_of(option).first(size));
        });
    });
}

}  // namespace tilefit
