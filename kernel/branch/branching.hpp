// A cover prepared for Knuth's rule: always branch on the item that has the fewest options left.
// That costs more for each move than a plan's fixed order, but on a solid, where a window is wide
// and few states merge, it makes far fewer.
//
// The items are the cover's cells, and then its pieces. Those that must be covered are primary: the
// board's cells, and each piece of which a solution has just one. Of these, the walk takes the one
// with the fewest options, and of equals the first. A move's number is its place among that item's
// options that still fit. Checkpoints store paths of those numbers, so this rule must never change.
#pragma once

#include "problem/cover.hpp"

namespace tilefit {

constexpr int no_opening = -1;

// A choice made in advance, to break symmetry: an item, and one of its options from each orbit
// under the symmetries that keep the item and the moves so far.
struct Opening {
    int item;
    std::vector<int> options;  // rising
    std::vector<int> next;     // for each of those, the opening that follows, or `no_opening`
};

struct Branching {
    using Item = std::uint16_t;

    // The walk begins with the first of the `openings`, if there are any.
    Branching(std::shared_ptr<const Cover> cover, std::vector<Opening> openings);

    int piece_item(int piece) const { return cover->cell_count + piece; }
    int item_count() const { return static_cast<int>(is_primary.size()); }

    // The items that an option uses up. Some are repeated, so that all rows are as long.
    std::span<const Item> row(int option) const {
        return {rows.data() + option * row_size, row_size};
    }

    std::shared_ptr<const Cover> cover;
    std::vector<Opening> openings;
    std::vector<int> options;  // those in play: all but the blanks of extra items
    std::vector<bool> is_primary;
    std::vector<Item> primaries_in;  // for each option
    std::vector<Item> rows;
    std::size_t row_size = 1;
};

// The items worth opening with, the likeliest first. There are none without symmetries.
std::vector<int> opening_items(const Branching& branching);

std::vector<Opening> make_openings(const Branching& branching, int first_item);

// The images of a cover's options, each worked out once.
class OptionImages {
  public:
    explicit OptionImages(const Cover& cover)
        : cover_(cover), images_(*cover.problem), known_(cover.problem->symmetries.size()) {}

    int operator()(int symmetry, int option) {
        if (known_[symmetry].empty()) known_[symmetry].assign(cover_.options.size(), -1);
        int& image = known_[symmetry][option];
        if (image < 0)
            image = cover_.option_for(images_(symmetry, cover_.options[option].placement));
        return image;
    }

  private:
    const Cover& cover_;
    Images images_;
    std::vector<std::vector<int>> known_;
};

}  // namespace tilefit
