#include "lines/lines.hpp"
#include "support/large.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/compiler.hpp"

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
      placed_(std::move(placed)), style_(std::move(style)), labels_of_piece_(names_.size()),
      copies_(names_.size()), numbered_(names_.size()) {
    const Grid* grid = std::get_if<Grid>(&style_);
    owner_of_.resize(grid ? grid->blank.size() : std::get<Lists>(style_).spots.size());
    const auto is_spot = [&](std::size_t spot) { return spot < owner_of_.size(); };
    const auto is_named = [&](std::size_t piece) { return piece < names_.size(); };
    require(std::ssize(spot_of_) == placements_->area && std::ranges::all_of(spot_of_, is_spot),
            "each cell needs a spot");
    for (const auto& [piece, spots] : placed_)
        require(is_named(piece) && !spots.empty() && std::ranges::all_of(spots, is_spot),
                "not a placed piece");
    require(!grid ||
                (grid->width > 0 && !grid->blank.empty() && grid->blank.size() % grid->width == 0),
            "the grid has no whole rows");
    for (const std::string& name : names_) letters_ += name.size() == 1 ? name[0] : 0;
    first_of_.assign(owner_of_.size(), -1);
}

std::span<const Code> LineWriter::write(std::span<const Code> solutions, std::size_t size,
                                        std::string& text) {
    const Grid* grid = std::get_if<Grid>(&style_);
    while (!solutions.empty() && text.size() < size) {
        require(solutions.size() >= 2 && std::uint64_t(solutions[1]) <= solutions.size() - 2,
                "not a batch of solutions");
        const std::span<const Code> codes = solutions.subspan(2, solutions[1]);
        solutions = solutions.subspan(2 + codes.size());
        ++lines;
        if (grid && write_letters(*grid, codes, text)) continue;
        find_owners(codes);
        grid ? write_labels(*grid, text) : write_lists(std::get<Lists>(style_), text);
    }
    return solutions;
}

// Works out a placement's spots once. The last few thousand are kept.
TILEFIT_INLINE inline const LineWriter::Covering& LineWriter::covering(Code code) {
    auto& [known, found] =
        known_[static_cast<std::uint64_t>(code) * 0x9E3779B97F4A7C15 >> (64 - known_bits)];
    if (known != code || found.spots.empty()) [[unlikely]]
        std::tie(known, found) = std::pair{code, work_out(code)};
    return found;
}

LineWriter::Covering LineWriter::work_out(Code code) const {
    const Placement placement{static_cast<int>(code >> code_cell_bits),
                              static_cast<int>(code % (1 << code_cell_bits))};
    require(placements_->exists(placement) && placement.shape + 1 < std::ssize(placements_->shapes),
            "no such placement");
    const Shape& shape = placements_->shapes[placement.shape];
    require(shape.piece >= 0 && shape.piece < std::ssize(names_) && shape.size > 0,
            "each piece needs a name");
    Covering covering{shape.piece, shape.offsets};
    covering.spots.resize(shape.size);
    for (int& spot : covering.spots) spot = spot_of_[placements_->cell_at(placement.cell, spot)];
    return covering;
}

template <class Visit>
void LineWriter::for_each_covering(std::span<const Code> codes, Visit visit) {
    for (const Covering& placed : placed_) visit(placed);
    for (Code code : codes) visit(covering(code));
}

// The quick way, for when every piece is there once and has a name of one byte.
bool LineWriter::write_letters(const Grid& grid, std::span<const Code> codes, std::string& text) {
    if (placed_.size() + codes.size() > names_.size()) return false;
    std::string& marks = texts_[0] = grid.blank;
    char* const letters = marks.data();
    const char* const letter_of = letters_.data();
    std::array<std::uint8_t, 256> used{};
    used[0] = true;
    bool are_letters = true;
    for_each_covering(codes, [&](const Covering& covering) {
        const char letter = letter_of[covering.piece];
        are_letters &= !std::exchange(used[std::uint8_t(letter)], true);
        for (int spot : covering.spots) letters[spot] = letter;
    });
    if (!are_letters) return false;
    const std::size_t start = text.size(), width = grid.width, rows = marks.size() / width;
    text.resize(start + marks.size() + rows, ' ');
    for (std::size_t row = 0; row < rows; ++row)
        std::copy_n(letters + row * width, width, &text[start + row * (width + 1)]);
    text.back() = '\n';
    return true;
}

void LineWriter::find_owners(std::span<const Code> codes) {
    for (int piece : piece_of_) copies_[piece] = 0;
    piece_of_.resize(placed_.size() + codes.size());
    std::ranges::fill(owner_of_, -1);
    int owner = 0;
    for_each_covering(codes, [&](const Covering& covering) {
        ++copies_[piece_of_[owner] = covering.piece];
        for (int spot : covering.spots) owner_of_[spot] = owner;
        first_of_[covering.spots[0]] = owner++;
    });
    // Without a branch, since it could not be predicted.
    order_.resize(piece_of_.size() + 1);
    std::size_t met = 0;
    for (int& first : first_of_) {
        order_[met] = first;
        met += std::exchange(first, -1) >= 0;
    }
    order_.resize(met);
    require(met == piece_of_.size(), "placements overlap");
}

void LineWriter::write_labels(const Grid& grid, std::string& text) {
    bool commas = false;
    std::size_t longest = 1;
    label_of_.resize(piece_of_.size());
    for (int owner : order_) {
        const int piece = piece_of_[owner];
        label_of_[owner] = label(piece, copies_[piece] > 1 ? ++numbered_[piece] : 0);
        longest = std::max<std::size_t>(longest, label_of_[owner].size);
        commas |= copies_[piece] > 1 || (!letters_[piece] && !is_one_character(names_[piece]));
    }
    for (int piece : piece_of_) numbered_[piece] = 0;

    // A label is copied as a whole block, and the next overwrites what was too much.
    const std::size_t start = text.size();
    text.resize(start + room_for(owner_of_.size(), longest + 1) + block_bytes);
    char* out = &text[start];
    const char* const labels = labels_.data();
    const Label* const label_of = label_of_.data();
    const std::span<const int> owner_of = owner_of_;
    const std::size_t width = grid.width;
    for (std::size_t row = 0; row < owner_of.size(); row += width) {
        for (std::size_t spot = row; spot < row + width; ++spot) {
            if (const int owner = owner_of[spot]; owner >= 0) {
                const Label own = label_of[owner];
                std::memcpy(out, labels + own.begin, block_bytes);
                if (own.size > block_bytes) [[unlikely]]
                    std::memcpy(out, labels + own.begin, own.size);
                out += own.size;
            } else {
                *out++ = grid.blank[spot];
            }
            *out = ',';
            out += commas;
        }
        out -= commas;
        *out++ = ' ';
    }
    out[-1] = '\n';
    text.resize(out - text.data());
}

// The copy 0 stands for a piece that is there just once.
TILEFIT_INLINE inline LineWriter::Label LineWriter::label(int piece, int copy) {
    std::vector<Label>& known = labels_of_piece_[piece];
    while (std::ssize(known) <= copy) [[unlikely]] {
        std::string text = names_[piece];
        if (!known.empty()) (text += ':') += std::to_string(known.size());
        known.push_back(
            {static_cast<int>(labels_.size()) - block_bytes, static_cast<int>(text.size())});
        labels_.insert(labels_.size() - block_bytes, text);
    }
    return known[copy];
}

void LineWriter::write_lists(const Lists& lists, std::string& text) {
    texts_.resize(std::max(texts_.size(), piece_of_.size()));
    for (int owner : order_) texts_[owner] = names_[piece_of_[owner]];
    for (int spot = 0; spot < std::ssize(owner_of_); ++spot)
        if (const int owner = owner_of_[spot]; owner >= 0)
            texts_[owner].append(lists.spots[spot]).append(", ");
    text += lists.opening;
    for (int owner : order_) {
        if (owner != order_[0]) text += ", ";
        text.append(texts_[owner], 0, texts_[owner].size() - 2).append(lists.after_piece);
    }
    (text += lists.closing) += '\n';
}

}  // namespace tilefit
