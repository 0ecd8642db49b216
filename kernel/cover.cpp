#include "cover.hpp"

#include <algorithm>
#include <numeric>

#include "regions.hpp"

namespace tilefit {
namespace {

// Both keep the set-up well under the 0.2 s in which a search must be able to stop.
constexpr std::size_t max_trials = 1'500'000;
constexpr std::size_t max_pool = 3'000'000;

bool add_placements(Cover& cover) {
    const Problem& problem = *cover.problem;
    if (problem.cells.size() * problem.orientations.size() > max_trials) return false;
    std::size_t probes = 0;
    for (int orientation = 0; orientation < std::ssize(problem.orientations); ++orientation) {
        const auto& [piece, offsets] = problem.orientations[orientation];
        if (problem.stock[piece].max == 0) continue;
        const int size = problem.stock[piece].size;
        for (int cell = 0; cell < problem.cell_count(); ++cell) {
            if (piece == problem.gap() && !problem.optional[cell]) continue;
            const int begin = static_cast<int>(cover.pool.size());
            for (Cell offset : offsets) {
                const int covered = problem.neighbour(cell, offset);
                if (covered < 0) break;
                cover.pool.push_back(covered);
                ++probes;
            }
            if (std::ssize(cover.pool) == begin + size)
                cover.options.push_back(
                    {{orientation, cell}, piece, 1, piece != problem.gap(), begin, size});
            else
                cover.pool.resize(begin);
            if (cover.pool.size() > max_pool || probes > 4 * max_pool) return false;
        }
    }
    return true;
}

// A piece that must be used prunes most when it has few placements, since they run out early.
// Failing that, one that may be used prunes most when it has many.
int choose_anchor(const Cover& cover) {
    const Problem& problem = *cover.problem;
    if (problem.symmetries.empty()) return -1;
    std::vector<int> placements(cover.stock.size());
    for (const Option& option : cover.options) ++placements[option.piece];
    const auto merit = [&](int piece) {
        return cover.stock[piece].min ? std::pair{1, -placements[piece]}
                                      : std::pair{0, placements[piece]};
    };
    int best = -1;
    for (int piece = 0; piece < problem.gap(); ++piece) {
        const auto keeps = [&](const Symmetry& each) { return each.pieces[piece] == piece; };
        if (cover.stock[piece].max == 1 && std::ranges::all_of(problem.symmetries, keeps) &&
            (best < 0 || merit(piece) > merit(best)))
            best = piece;
    }
    return best;
}

// For each item, the number of its orbit; `firsts` gets the least member of each.
std::vector<int> number_orbits(const std::vector<int>& images, std::vector<int>& firsts) {
    std::vector<int> orbit(images.size(), -1);
    for (int first = 0; first < std::ssize(images); ++first) {
        if (orbit[first] >= 0) continue;
        for (int item = first; orbit[item] < 0; item = images[item])
            orbit[item] = static_cast<int>(firsts.size());
        firsts.push_back(first);
    }
    return orbit;
}

int orbit_length(const std::vector<int>& images, int first) {
    int length = 1;
    for (int item = images[first]; item != first; item = images[item]) ++length;
    return length;
}

}  // namespace

std::vector<int> Cover::cells_in(const std::vector<int>& order) const {
    require(is_permutation_of(order, own_cell.size()), "an order lists each cell once");
    std::vector<int> cells;
    std::vector<bool> met(cell_count);
    for (int cell : order) {
        if (!met[own_cell[cell]]) cells.push_back(own_cell[cell]);
        met[own_cell[cell]] = true;
    }
    return cells;
}

std::vector<int> Cover::uncovered() const {
    std::vector<std::uint8_t> coverable(cell_count);
    for (const Option& option : options)
        for (int cell : cells_of(option)) coverable[cell] = true;
    std::vector<int> cells;
    for (int cell = 0; cell < cell_count; ++cell)
        if (!coverable[cell]) cells.push_back(cell);
    return cells;
}

bool Cover::hopeless() const {
    std::vector<std::uint8_t> placeable(stock.size());
    for (const Option& option : options) placeable[option.piece] = true;
    for (std::size_t piece = 0; piece < stock.size(); ++piece)
        if (stock[piece].min > 0 && !placeable[piece]) return true;
    return !uncovered().empty();
}

std::shared_ptr<Cover> make_cover(std::shared_ptr<const Problem> problem, bool whole) {
    auto cover = std::make_shared<Cover>();
    cover->problem = problem;
    cover->stock = problem->stock;
    cover->cell_count = problem->cell_count();
    cover->own_cell.resize(cover->cell_count);
    std::iota(cover->own_cell.begin(), cover->own_cell.end(), 0);
    if (!add_placements(*cover)) return nullptr;
    if (problem->pieces_connected) {
        for (int cell : cover->own_cell)
            cover->neighbours.push_back(
                {problem->neighbour(cell, {-1, 0}), problem->neighbour(cell, {0, -1}),
                 problem->neighbour(cell, {0, 1}), problem->neighbour(cell, {1, 0})});
        if (!whole) drop_options_that_cut_off_regions(*cover);
    }
    cover->anchor = choose_anchor(*cover);
    return cover;
}

std::shared_ptr<Cover> fold(const Cover& cover, int index) {
    const Problem& problem = *cover.problem;
    require(!cover.folded, "the cover is folded already");
    require(index >= 0 && index < std::ssize(problem.symmetries), "no such symmetry");
    const Symmetry& symmetry = problem.symmetries[index];

    auto folded = std::make_shared<Cover>();
    folded->problem = cover.problem;
    folded->folded = true;
    std::vector<int> first_cells, first_pieces;
    folded->own_cell = number_orbits(symmetry.cells, first_cells);
    folded->cell_count = static_cast<int>(first_cells.size());
    const std::vector<int> piece_orbit = number_orbits(symmetry.pieces, first_pieces);
    for (int piece : first_pieces) folded->stock.push_back(cover.stock[piece]);

    std::vector<int> orbits;
    for (const Option& option : cover.options) {
        int members = 1;
        Placement image = problem.image(symmetry, option.placement);
        for (; image > option.placement; image = problem.image(symmetry, image)) ++members;
        if (image != option.placement) continue;  // the least member stands for the orbit

        orbits.clear();
        for (int cell : cover.cells_of(option)) orbits.push_back(folded->own_cell[cell]);
        std::ranges::sort(orbits);
        orbits.erase(std::unique(orbits.begin(), orbits.end()), orbits.end());
        int covered = 0;
        for (int orbit : orbits) covered += orbit_length(symmetry.cells, first_cells[orbit]);
        const int copies = members / orbit_length(symmetry.pieces, option.piece);
        const bool disjoint = covered == members * option.size;
        if (problem.quota && members * option.members > problem.quota) continue;
        if (!disjoint || copies > cover.stock[option.piece].max) continue;

        folded->options.push_back({option.placement, piece_orbit[option.piece], copies,
                                   members * option.members, static_cast<int>(folded->pool.size()),
                                   static_cast<int>(orbits.size())});
        folded->pool.insert(folded->pool.end(), orbits.begin(), orbits.end());
    }
    return folded;
}

}  // namespace tilefit
