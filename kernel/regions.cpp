#include "regions.hpp"

#include <algorithm>

namespace tilefit {
namespace {

constexpr std::size_t max_options = 40'000;

// The board as a bit map, with a blank column so that no row touches the next.
template <class Map> class Regions {
  public:
    explicit Regions(const Problem& problem)
        : problem_(problem), stride_(problem.width + 1), areas_(areas_that_pieces_make(problem)) {
        for (int cell = 0; cell < problem.cell_count(); ++cell) {
            board_.set(bit_of(cell));
            if (problem.optional[cell]) optional_.set(bit_of(cell));
        }
    }

    bool fillable_without(std::span<const int> cells) const {
        Map taken;
        for (int cell : cells) taken.set(bit_of(cell));
        for (Map open = board_ ^ taken; open.any();) {
            const Map region = flood(open);
            if (!fillable(region)) return false;
            open = open ^ region;
        }
        return true;
    }

  private:
    int bit_of(int cell) const {
        return problem_.cells[cell].row * stride_ + problem_.cells[cell].column;
    }

    // The region around the first of the open cells.
    Map flood(const Map& open) const {
        Map region, before;
        region.set(open.first());
        while (region != before) {
            before = region;
            region = (region | region >> 1 | region << stride_ | region >> stride_) & open;
            region = region | (((open + region) ^ open) & open);  // a carry runs along a row
        }
        return region;
    }

    bool fillable(const Map& region) const {
        const int size = region.count();
        const int gaps = std::min((region & optional_).count(), problem_.stock.back().max);
        for (int area = size; area >= size - gaps; --area)
            if (areas_[area]) return true;
        return false;
    }

    const Problem& problem_;
    int stride_;
    Areas areas_;
    Map board_, optional_;
};

}  // namespace

Areas areas_that_pieces_make(const Problem& problem) {
    Areas areas = 1;
    for (int piece = 0; piece < problem.gap(); ++piece)
        for (int copy = 0; copy < problem.stock[piece].max; ++copy) {
            const Areas before = areas;
            areas |= areas << problem.stock[piece].size;
            if (areas == before) break;
        }
    return areas;
}

void drop_options_that_cut_off_regions(Cover& cover) {
    const Problem& problem = *cover.problem;
    // Room for either way round, so that a board and its transpose are treated alike.
    const int bits = (problem.width + 1) * (problem.height + 1);
    if (bits > widest_bits || cover.options.size() > max_options) return;
    with_width(bits, [&]<class Map>(Map) {
        const Regions<Map> regions(problem);
        std::erase_if(cover.options, [&](const Option& option) {
            return !regions.fillable_without(cover.cells_of(option));
        });
    });
}

}  // namespace tilefit
