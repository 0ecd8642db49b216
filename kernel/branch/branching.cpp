#include "branch/branching.hpp"

#include <algorithm>
#include <numeric>

namespace tilefit {
namespace {

constexpr int max_items = 65'000;  // an item and its column each take 16 bits
constexpr std::size_t max_openings = 100;
constexpr int max_opening_depth = 3;

class Opener {
  public:
    explicit Opener(const Branching& branching)
        : branching_(branching), problem_(*branching.cover->problem), image_of_(*branching.cover) {}

    std::vector<int> whole_group() const {
        std::vector<int> group(problem_.symmetries.size());
        std::iota(group.begin(), group.end(), 0);
        return group;
    }

    // One primary item of each orbit that some of the `group` keeps. Those that most keep come
    // first, and of those, the ones with the fewest options.
    std::vector<int> ranked_items(const std::vector<int>& live,
                                  const std::vector<int>& group) const {
        std::vector<int> counts(branching_.item_count());
        for (int option : live) {
            const std::span<const Branching::Item> row = branching_.row(option);
            for (std::size_t i = 0; i < row.size(); ++i)
                counts[row[i]] += i == 0 || row[i] != row[i - 1];
        }
        std::vector<std::tuple<int, int, int>> merits;
        for (int item = 0; item < branching_.item_count(); ++item) {
            const auto is_earlier = [&](int symmetry) { return item_image(symmetry, item) < item; };
            const int keepers = static_cast<int>(keeping(item, group).size());
            if (branching_.is_primary[item] && counts[item] > 1 && keepers > 0 &&
                std::ranges::none_of(group, is_earlier))
                merits.emplace_back(-keepers, counts[item], item);
        }
        std::ranges::sort(merits);
        std::vector<int> items;
        for (const auto& merit : merits) items.push_back(std::get<2>(merit));
        return items;
    }

    // Returns the new opening's number.
    int open(int item, const std::vector<int>& live, const std::vector<int>& group, int depth) {
        const std::vector<int> keepers = keeping(item, group);
        const int number = static_cast<int>(openings.size());
        openings.push_back({item, {}, {}});
        for (int option : live) {
            const auto has_earlier = [&](int symmetry) {
                return image_of_(symmetry, option) < option;
            };
            if (!uses(option, item) || std::ranges::any_of(keepers, has_earlier)) continue;
            const int next = after(option, live, keepers, depth);
            openings[number].options.push_back(option);
            openings[number].next.push_back(next);
        }
        return number;
    }

    std::vector<Opening> openings;

  private:
    int after(int option, std::vector<int> live, std::vector<int> group, int depth) {
        std::erase_if(group, [&](int symmetry) { return image_of_(symmetry, option) != option; });
        if (group.empty() || depth == max_opening_depth || openings.size() >= max_openings)
            return no_opening;
        std::erase_if(live, [&](int other) {
            return std::ranges::any_of(branching_.row(option),
                                       [&](int item) { return uses(other, item); });
        });
        std::erase_if(group, [&](int symmetry) {  // such as the mirror in a flat board's own plane
            return std::ranges::all_of(
                live, [&](int other) { return image_of_(symmetry, other) == other; });
        });
        const std::vector<int> items = ranked_items(live, group);
        return items.empty() ? no_opening : open(items[0], live, group, depth + 1);
    }

    bool uses(int option, int item) const {
        return std::ranges::count(branching_.row(option), item) > 0;
    }

    int item_image(int symmetry, int item) const {
        const auto& [cells, pieces] = problem_.symmetries[symmetry];
        const int piece = item - problem_.cell_count();
        return piece < 0 ? cells[item] : branching_.piece_item(pieces[piece]);
    }

    std::vector<int> keeping(int item, std::vector<int> group) const {
        std::erase_if(group, [&](int symmetry) { return item_image(symmetry, item) != item; });
        return group;
    }

    const Branching& branching_;
    const Problem& problem_;
    OptionImages image_of_;
};

}  // namespace

Branching::Branching(std::shared_ptr<const Cover> whole, std::vector<Opening> first_moves)
    : cover(std::move(whole)), openings(std::move(first_moves)), is_primary(cover->cell_count) {
    require(!cover->folded(), "a folded cover can only be counted");
    require(cover->cell_count + std::ssize(cover->quantities) <= max_items,
            "the cover has too many items to branch on");
    std::fill_n(is_primary.begin(), cover->area, true);
    for (const Quantity& piece : cover->quantities)
        is_primary.push_back(piece.min == 1 && piece.max == 1);
    for (const Option& option : cover->options)
        row_size = std::max<std::size_t>(row_size,
                                         option.size + (cover->quantities[option.piece].max == 1));

    for (const Option& option : cover->options) {
        const Quantity& piece = cover->quantities[option.piece];
        if (piece.size > 0 && piece.max > 0)
            options.push_back(static_cast<int>(primaries_in.size()));
        primaries_in.push_back(
            static_cast<Item>(piece.size + is_primary[piece_item(option.piece)]));
        for (int cell : cover->cells_of(option)) rows.push_back(static_cast<Item>(cell));
        if (piece.max == 1) rows.push_back(static_cast<Item>(piece_item(option.piece)));
        rows.resize(primaries_in.size() * row_size, Item{rows.back()});
    }

    for (int number = 0; const auto& [item, chosen, next] : openings) {
        const auto is_later = [&](int other) {
            return other == no_opening || (other > number && other < std::ssize(openings));
        };
        require(item >= 0 && item < item_count() && is_primary[item] &&
                    chosen.size() == next.size() && std::ranges::is_sorted(chosen) &&
                    std::ranges::all_of(next, is_later),
                "not an opening of this cover");
        ++number;
    }
}

std::vector<int> opening_items(const Branching& branching) {
    const Opener opener(branching);
    return opener.ranked_items(branching.options, opener.whole_group());
}

std::vector<Opening> make_openings(const Branching& branching, int first_item) {
    require(first_item >= 0 && first_item < branching.item_count(), "no such item");
    Opener opener(branching);
    opener.open(first_item, branching.options, opener.whole_group(), 1);
    return std::move(opener.openings);
}

}  // namespace tilefit
