#include "fillit/packer.hpp"

#include <algorithm>

#include "fillit/attempt.hpp"
#include "support/require.hpp"

namespace tilefit::fillit {

Packer::Packer(int side, const std::vector<Word>& masks, const std::vector<int>& counts)
    : square_(side, masks, counts) {
    std::uint32_t value = 1;  // 26 pieces of 19 shapes take it to 2^12 * 3^7 at most
    for (int shape = 0; shape < square_.shape_count(); ++shape) {
        place_values_[shape] = value;
        value *= square_.left[shape] + 1;
    }
}

std::vector<int> Packer::positions(int shape, int end) const {
    require(shape >= 0 && shape < square_.shape_count(), "no such shape");
    std::vector<int> corners;
    square_.for_each_position(shape, [&](int corner) {
        if (corner < end) corners.push_back(corner);
    });
    return corners;
}

void Packer::place(int shape, int corner) {
    require(shape >= 0 && shape < square_.shape_count() && square_.left[shape] > 0,
            "no such piece is left");
    require(corner >= 0 && corner < cell_limit && square_.allows(shape, corner),
            "the piece cannot lie there");
    for (int cell : square_.cells_of(shape, corner)) square_.empty[cell] = false;
    --square_.left[shape];
    placed_.emplace_back(shape, corner);
    weights_.reset();
}

void Packer::reject_last() {
    require(!placed_.empty(), "no piece is placed");
    const auto [shape, corner] = placed_.back();
    placed_.pop_back();
    for (int cell : square_.cells_of(shape, corner)) square_.empty[cell] = true;
    ++square_.left[shape];
    weights_.reset();
    square_.hopeful[corner] &= ~(1u << shape);
    for (int view = 0; view < view_count; ++view)
        if (views_[view])
            views_[view]->hopeful[first_seen_in(view, shape, corner)] &= ~(1u << shape);
}

Outcome Packer::attempt(int view, std::uint64_t seed, std::int32_t budget) {
    require(view >= 0 && view < view_count, "no such view");
    return Attempt(*this, view, seed).run(budget);
}

int Packer::seen_in(int view, int cell) const {
    const int row = view & 2 ? square_.side - 1 - cell / stride : cell / stride;
    const int column = view & 4 ? square_.side - 1 - cell % stride : cell % stride;
    return view & 1 ? column * stride + row : row * stride + column;
}

int Packer::first_seen_in(int view, int shape, int corner) const {
    int first = cell_limit;
    for (int cell : square_.cells_of(shape, corner)) first = std::min(first, seen_in(view, cell));
    return first;
}

const Packer::View& Packer::view_of(int view) {
    if (views_[view]) return *views_[view];
    View& made = views_[view].emplace();
    for (int shape = 0; shape < square_.shape_count(); ++shape) {
        const int first = first_seen_in(view, shape, 0);
        made.masks[shape] = 0;
        for (int cell : square_.shapes[shape])
            made.masks[shape] |= Word{1} << (seen_in(view, cell) - first);
        for (int corner = 0; corner < cell_limit; ++corner)
            if (square_.hopeful[corner] >> shape & 1)
                made.hopeful[first_seen_in(view, shape, corner)] |= 1u << shape;
    }
    return made;
}

}  // namespace tilefit::fillit
