// Solutions as lines of text, straight from their codes. Python supplies every word of a format.
//
// A line is made of spots: the places of the board in reading order, holes included.
#pragma once

#include <string>
#include <variant>

#include "problem/problem.hpp"

namespace tilefit {

class LineWriter {
  public:
    struct Covering {
        int piece;
        std::vector<int> spots;  // rising
    };

    // A mark for each spot, in rows. A covered spot has its piece's name, and where a piece has
    // several copies, ":" and the copy's number. If any mark is long, commas separate them all.
    struct Grid {
        std::string blank;  // a character for each spot
        int width;
    };

    // A list of the pieces, each with a list of its spots. A piece's name opens its list.
    struct Lists {
        std::vector<std::string> spots;
        std::string opening, after_piece, closing;
    };

    // `spot_of` is for each cell. The `placed` pieces are in every solution.
    LineWriter(std::shared_ptr<const Placements> placements, std::vector<int> spot_of,
               std::vector<std::string> names, std::vector<Covering> placed,
               std::variant<Grid, Lists> style);

    // Writes solutions, packed as in a walk's `Batch`, until the text has `size` bytes. Returns the
    // solutions that are left.
    std::span<const Code> write(std::span<const Code> solutions, std::size_t size,
                                std::string& text);

    std::size_t lines = 0;  // written so far

  private:
    static constexpr int known_bits = 15, block_bytes = 16;

    struct Label {
        int begin, size;  // in `labels_`
    };

    const Covering& covering(Code code);
    Covering work_out(Code code) const;
    Label label(int piece, int copy);
    template <class Visit> void for_each_covering(std::span<const Code> codes, Visit visit);
    bool write_letters(const Grid& grid, std::span<const Code> codes, std::string& text);
    void find_owners(std::span<const Code> codes);
    void write_labels(const Grid& grid, std::string& text);
    void write_lists(const Lists& lists, std::string& text);

    std::shared_ptr<const Placements> placements_;
    std::vector<int> spot_of_;
    std::vector<std::string> names_;
    std::string letters_;  // for each piece its name, or 0 if that has several bytes
    std::vector<Covering> placed_;
    std::variant<Grid, Lists> style_;
    std::vector<std::pair<Code, Covering>> known_{1 << known_bits};
    std::string labels_ = std::string(block_bytes, ' ');  // it ends in a spare block
    std::vector<std::vector<Label>> labels_of_piece_;

    // The solution in hand. Its placements, the owners of spots, are numbered from 0.
    std::vector<int> owner_of_, first_of_;  // by spot, or -1; the second only at an owner's first
    std::vector<int> copies_, numbered_;    // by piece
    std::vector<int> piece_of_, order_;     // by owner; and the owners in reading order
    std::vector<Label> label_of_;
    std::vector<std::string> texts_{1};
};

}  // namespace tilefit
