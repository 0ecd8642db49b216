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

  private:
    template <class Visit> void for_each_covered(std::span<const Code> codes, Visit visit) const;
    bool write_letters(std::span<const Code> codes, std::string& text);
    void find_owners(std::span<const Code> codes);
    void write_labels(const Grid& grid, std::string& text);
    void write_lists(const Lists& lists, std::string& text);

    std::shared_ptr<const Placements> placements_;
    std::vector<int> spot_of_;
    std::vector<std::string> names_;
    std::vector<Covering> placed_;
    std::variant<Grid, Lists> style_;
    std::string blank_line_;
    std::vector<int> place_of_;  // for each spot, in the blank line

    // The solution in hand. Its placements are numbered from 0, the placed ones first.
    std::vector<int> owner_of_, piece_of_, copies_;  // by spot or -1, by placement, and by piece
    std::vector<std::string> texts_;                 // by placement
    std::vector<int> order_;
};

}  // namespace tilefit
