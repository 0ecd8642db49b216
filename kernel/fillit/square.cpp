#include "fillit/square.hpp"

#include <algorithm>

#include "support/require.hpp"

namespace tilefit::fillit {
namespace {

bool is_tetromino(Word mask) {
    constexpr Word four_by_four = 0x000F'000F'000F'000F, first_column = 0x0001'0001'0001'0001;
    // Four cells are connected just when they share at least three edges.
    const int edges = std::popcount(mask & mask >> 1) + std::popcount(mask & mask >> stride);
    return !(mask & ~four_by_four) && std::popcount(mask) == 4 && edges >= 3 && (mask & 0xF) &&
           (mask & first_column);
}

}  // namespace

Square::Square(int length, const std::vector<Word>& masks, const std::vector<int>& counts)
    : side(length) {
    require(side >= 1 && side <= max_side, "the side is out of range");
    require(masks.size() <= max_shapes && counts.size() == masks.size(), "too many shapes");
    for (int cell = 0; cell < side * stride; ++cell) empty[cell] = cell % stride < side;
    int pieces = 0;
    for (int shape = 0; shape < std::ssize(masks); ++shape) {
        require(is_tetromino(masks[shape]), "a shape is no tetromino");
        require(counts[shape] >= 0 && counts[shape] <= max_pieces - pieces, "too many pieces");
        pieces += left[shape] = counts[shape];
        auto next = shapes.emplace_back().begin();
        Bits<1>{{masks[shape]}}.for_each([&](int cell) { *next++ = cell; });
        for (int corner = 0; corner < side * stride; ++corner) {
            const auto inside = [&](int cell) {
                return corner % stride + cell % stride < side &&
                       corner / stride + cell / stride < side;
            };
            if (std::ranges::all_of(shapes[shape], inside)) hopeful[corner] |= 1u << shape;
        }
    }
}

}  // namespace tilefit::fillit
