#include "lines/lines.hpp"

#include <algorithm>
#include <utility>

namespace tilefit {
namespace {

bool is_one_character(const std::string& utf8) {
    return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }) == 1;
}

}  // namespace

LineWriter::LineWriter(std::shared_ptr<const Placements> placements, std::vector<int> spot_of,
                       std::vector<std::string> names, std::vector<Covering> placed,
                       std::variant<Grid, Lists> style)
    : placements_(std::move(placements)), spot_of_(std::move(spot_of)), names_(std::move(names)),
      placed_(std::move(placed)), style_(std::move(style)), copies_(names_.size()) {
    const Grid* grid = std::get_if<Grid>(&style_);
    owner_of_.resize(grid ? grid->blank.size() : std::get<Lists>(style_).spots.size());
    const auto is_spot = [&](std::size_t spot) { return spot < owner_of_.size(); };
    const auto is_named = [&](std::size_t piece) { return piece < names_.size(); };
    require(std::ssize(spot_of_) == placements_->cell_count() &&
                std::ranges::all_of(spot_of_, is_spot),
            "each cell needs a spot");
    for (const auto& [piece, spots] : placed_)
        require(is_named(piece) && std::ranges::all_of(spots, is_spot), "not a placed piece");
    for (const Shape& shape : std::span(placements_->shapes).first(placements_->shapes.size() - 1))
        require(is_named(shape.piece), "each piece needs a name");
    if (!grid) return;

    require(grid->width > 0 && !grid->blank.empty(), "the grid is empty");
    for (int spot = 0; spot < std::ssize(grid->blank); ++spot) {
        place_of_.push_back(static_cast<int>(blank_line_.size()));
        blank_line_ += grid->blank[spot];
        if ((spot + 1) % grid->width == 0) blank_line_ += ' ';
    }
    blank_line_.back() = '\n';
}

std::span<const Code> LineWriter::write(std::span<const Code> solutions, std::size_t size,
                                        std::string& text) {
    const Grid* grid = std::get_if<Grid>(&style_);
    while (!solutions.empty() && text.size() < size) {
        require(solutions.size() >= 2 && std::size_t(solutions[1]) <= solutions.size() - 2,
                "not a batch of solutions");
        const std::span<const Code> codes = solutions.subspan(2, solutions[1]);
        solutions = solutions.subspan(2 + codes.size());
        if (grid && write_letters(codes, text)) continue;
        find_owners(codes);
        grid ? write_labels(*grid, text) : write_lists(std::get<Lists>(style_), text);
    }
    return solutions;
}

// Calls `visit` with each placement's piece, which returns a function to be called with its spots.
template <class Visit>
void LineWriter::for_each_covered(std::span<const Code> codes, Visit visit) const {
    for (const auto& [piece, spots] : placed_) std::ranges::for_each(spots, visit(piece));
    const int* const spot_of = spot_of_.data();
    for (Code code : codes) {
        const std::size_t number = code >> code_cell_bits, cell = code % (1 << code_cell_bits);
        require(number < placements_->shapes.size() - 1 && cell < spot_of_.size(),
                "no such placement");
        const Shape& shape = placements_->shapes[number];
        const int* const here = &placements_->cell_on[placements_->site_of[cell]];
        const auto cover = visit(shape.piece);
        for (int offset : shape.offsets) {
            require(here[offset] >= 0, "no such placement");
            cover(spot_of[here[offset]]);
        }
    }
}

// The quick way, for when every piece is there once and has a name of one byte.
bool LineWriter::write_letters(std::span<const Code> codes, std::string& text) {
    if (placed_.size() + codes.size() > 128) return false;
    const std::size_t start = text.size();
    text += blank_line_;
    char* const line = &text[start];
    const int* const place_of = place_of_.data();
    std::array<bool, 256> used{};
    bool are_letters = true;
    for_each_covered(codes, [&](int piece) {
        const char letter = names_[piece][0];
        are_letters &=
            names_[piece].size() == 1 && !std::exchange(used[std::uint8_t(letter)], true);
        return [=](int spot) { line[place_of[spot]] = letter; };
    });
    if (!are_letters) text.resize(start);
    return are_letters;
}

void LineWriter::find_owners(std::span<const Code> codes) {
    for (int piece : piece_of_) copies_[piece] = 0;
    piece_of_.clear();
    std::ranges::fill(owner_of_, -1);
    for_each_covered(codes, [&](int piece) {
        piece_of_.push_back(piece);
        ++copies_[piece];
        return [this, owner = static_cast<int>(piece_of_.size()) - 1](int spot) {
            owner_of_[spot] = owner;
        };
    });
    if (texts_.size() < piece_of_.size()) texts_.resize(piece_of_.size());
    for (std::size_t owner = 0; owner < piece_of_.size(); ++owner) texts_[owner].clear();
}

void LineWriter::write_labels(const Grid& grid, std::string& text) {
    const auto is_short = [&](int piece) {
        return copies_[piece] == 1 && is_one_character(names_[piece]);
    };
    const bool commas = !std::ranges::all_of(piece_of_, is_short);
    // From here on `copies_` counts, downwards from 0, the copies met of a piece that has several.
    for (int piece : piece_of_) copies_[piece] = copies_[piece] == 1;
    for (int spot = 0, column = 0; spot < std::ssize(owner_of_); ++spot) {
        if (const int owner = owner_of_[spot]; owner < 0) {
            text += grid.blank[spot];
        } else {
            if (const int piece = piece_of_[owner]; texts_[owner].empty()) {
                texts_[owner] += names_[piece];
                if (copies_[piece] <= 0)
                    (texts_[owner] += ':') += std::to_string(-(--copies_[piece]));
            }
            for (char byte : texts_[owner]) text += byte;
        }
        if (++column == grid.width) column = 0;
        if (column == 0 || commas) text += column ? ',' : ' ';
    }
    text.back() = '\n';
}

void LineWriter::write_lists(const Lists& lists, std::string& text) {
    order_.clear();
    for (int spot = 0; spot < std::ssize(owner_of_); ++spot) {
        const int owner = owner_of_[spot];
        if (owner < 0) continue;
        if (texts_[owner].empty()) order_.push_back(owner);
        (texts_[owner] += texts_[owner].empty() ? std::string_view(names_[piece_of_[owner]])
                                                : ", ") += lists.spots[spot];
    }
    text += lists.opening;
    for (int owner : order_)
        ((text += owner == order_[0] ? "" : ", ") += texts_[owner]) += lists.after_piece;
    (text += lists.closing) += '\n';
}

}  // namespace tilefit
