#include "problem.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "random.hpp"

namespace tilefit {
namespace {

constexpr int max_side = 1000;
constexpr std::size_t max_cells = 40'000;
constexpr std::size_t max_pieces = 3001;
constexpr int max_piece_size = 100;

void require_reading_order(const std::vector<Cell>& cells) {
    for (Cell cell : cells)
        require(cell.row >= 0 && cell.row < max_side && cell.column >= 0 && cell.column < max_side,
                "a cell is out of range");
    require(std::adjacent_find(cells.begin(), cells.end(), std::greater_equal{}) == cells.end(),
            "cells must be distinct and in reading order");
}

void subtract(std::vector<Cell>& cells, Cell origin) {
    for (Cell& cell : cells) cell = {cell.row - origin.row, cell.column - origin.column};
}

Cell corner_of(const std::vector<Cell>& cells) {
    Cell corner{max_side, max_side};
    for (Cell cell : cells)
        corner = {std::min(corner.row, cell.row), std::min(corner.column, cell.column)};
    return corner;
}

bool is_connected(std::vector<Cell> cells) {
    std::size_t reached = 1;  // the reached cells gather at the front
    for (std::size_t from = 0; from < reached; ++from)
        for (std::size_t to = reached; to < cells.size(); ++to) {
            const Cell a = cells[from], b = cells[to];
            if (std::abs(a.row - b.row) + std::abs(a.column - b.column) == 1)
                std::swap(cells[reached++], cells[to]);
        }
    return reached == cells.size();
}

}  // namespace

void require(bool condition, const char* message) {
    if (!condition) throw std::invalid_argument(message);
}

bool is_permutation_of(const std::vector<int>& items, std::size_t count) {
    std::vector<bool> seen(count);
    for (int item : items) {
        if (static_cast<std::size_t>(item) >= count || seen[item]) return false;
        seen[item] = true;
    }
    return items.size() == count;
}

Cell Transform::operator()(Cell cell) const {
    const int row = flip_rows ? -cell.row : cell.row;
    const int column = flip_columns ? -cell.column : cell.column;
    return transpose ? Cell{column, row} : Cell{row, column};
}

Problem::Problem(std::vector<Cell> board, const std::vector<int>& optional_cells,
                 std::vector<Stock> pieces, std::vector<Orientation> shapes)
    : cells(std::move(board)), stock(std::move(pieces)), orientations(std::move(shapes)) {
    require(cells.size() <= max_cells, "too many cells");
    require_reading_order(cells);
    subtract(cells, corner_of(cells));
    for (Cell cell : cells) {
        height = std::max(height, cell.row + 1);
        width = std::max(width, cell.column + 1);
    }
    index_.assign(width * height, -1);
    for (int i = 0; i < cell_count(); ++i) index_[cells[i].row * width + cells[i].column] = i;

    optional.assign(cells.size(), false);
    for (int cell : optional_cells) {
        require(cell >= 0 && cell < cell_count(), "an optional cell is not on the board");
        optional[cell] = true;
    }

    require(!stock.empty() && stock.size() <= max_pieces, "too many or too few pieces");
    require(stock.back().size == 1, "the last piece must be the gap");
    int least_area = 0;
    for (const Stock& piece : stock) {
        require(piece.size >= 1 && piece.size <= max_piece_size, "a piece's size is out of range");
        require(piece.min >= 0 && piece.min <= piece.max && piece.max <= cell_count(),
                "a quantity is out of range");
        least_area += piece.min * piece.size;
        require(least_area <= cell_count(), "the pieces need more cells than there are");
    }

    require(orientations.size() <= 8 * stock.size(), "too many orientations");
    int previous = -1;
    for (auto& [piece, offsets] : orientations) {
        require(piece >= std::max(previous, 0) && piece < gap(), "orientations must go by piece");
        require(std::ssize(offsets) == stock[piece].size, "an orientation has the wrong size");
        require_reading_order(offsets);
        subtract(offsets, offsets.front());
        // A piece's orientations are congruent, so the first speaks for all.
        if (piece != previous && !is_connected(offsets)) pieces_connected = false;
        previous = piece;
    }
    orientations.push_back({gap(), {{0, 0}}});
}

std::vector<int> Problem::trial_turns(std::uint64_t seed) const {
    std::vector<int> order(orientations.size()), turns(order.size());
    std::iota(order.begin(), order.end(), 0);
    if (seed) Random(seed).shuffle(order);
    std::ranges::stable_sort(order, {}, [&](int orientation) {
        const int piece = orientations[orientation].piece;
        return std::tuple{piece == gap(), stock[piece].min == 0, -stock[piece].size};
    });
    for (int turn = 0; turn < std::ssize(order); ++turn) turns[order[turn]] = turn;
    return turns;
}

void Problem::add_symmetry(Transform transform, std::vector<int> partners) {
    require(symmetries.size() < 7, "too many symmetries");
    partners.push_back(gap());
    require(is_permutation_of(partners, stock.size()), "partners must pair the pieces off");
    Symmetry symmetry;
    symmetry.pieces = std::move(partners);

    std::vector<Cell> images(cells.size());
    std::transform(cells.begin(), cells.end(), images.begin(), transform);
    subtract(images, corner_of(images));
    for (int cell = 0; cell < cell_count(); ++cell) {
        const int image = at(images[cell]);
        require(image >= 0 && optional[image] == optional[cell], "the board lacks this symmetry");
        symmetry.cells.push_back(image);
    }

    for (const auto& [piece, offsets] : orientations) {
        images.resize(offsets.size());
        std::transform(offsets.begin(), offsets.end(), images.begin(), transform);
        symmetry.leaders.push_back(offsets[std::ranges::min_element(images) - images.begin()]);
        std::ranges::sort(images);
        subtract(images, images.front());
        const auto own =
            std::ranges::equal_range(orientations, symmetry.pieces[piece], {}, &Orientation::piece);
        const auto match = std::ranges::find(own, images, &Orientation::offsets);
        require(match != own.end(), "the pieces lack this symmetry");
        symmetry.orientations.push_back(static_cast<int>(match - orientations.begin()));
    }
    require(is_permutation_of(symmetry.orientations, orientations.size()),
            "orientations must be distinct");
    symmetries.push_back(std::move(symmetry));
}

}  // namespace tilefit
