// A cell's move list holds the placements that cover it and otherwise only cells later in an order.
// The lists are made when they are first needed. Where shapes slide, cells with the same
// surroundings share one, so a large board needs hardly more of them than a small one.
#pragma once

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "problem/problem.hpp"
#include "support/bits.hpp"

namespace tilefit {

struct MoveList {
    struct Item {
        int shape, piece;
        int lead;  // the shape's offset that lies on the move list's cell
    };

    std::vector<int> offsets;   // of all the cells that the items cover, from the move list's cell
    std::vector<Item> items;    // by piece
    std::vector<int> first_of;  // for each piece but the gap, its first item; and then the end
    std::vector<Word> masks;    // `words` for each item, with a bit for each of the offsets
    int words;
};

class MoveLists {
  public:
    MoveLists(const Problem& problem, const std::vector<int>& step_of, std::size_t memory)
        : problem_(problem), placements_(*problem.placements), step_of_(step_of), memory_(memory),
          of_cell_(problem.cell_count()), shapes_(placements_.slide ? 1 : problem.cell_count()) {
        int reach = 0;
        for (const Shape& shape : placements_.shapes)
            if (!shape.offsets.empty()) reach = std::max(reach, shape.offsets.back());
        bit_of_.assign(2 * reach + 1, -1);
        for (int shape = 0; shape < problem.gap_shape(); ++shape)
            if (const Quantity& piece = problem.quantities[problem.piece_of(shape)];
                piece.max > 0 && piece.size > 0)
                enrol(shape);
        for (std::vector<int>& shapes : shapes_)
            std::ranges::stable_sort(shapes, {},
                                     [&](int shape) { return problem.piece_of(shape); });
        for (int offset : nearby_) bit_of(offset) = -1;
    }

    // The result lasts until the next call. Adds the cost of making it to `moves`.
    const MoveList& at(int cell, std::uint64_t& moves) {
        if (of_cell_[cell]) return *of_cell_[cell];
        if (bytes_ > memory_) {
            known_.clear();
            std::ranges::fill(of_cell_, nullptr);
            bytes_ = 0;
        }
        const std::size_t own = placements_.slide ? 0 : cell;
        std::vector<Word> surroundings(nearby_.size() / word_bits + 1, own);
        for (std::size_t bit = 0; bit < nearby_.size(); ++bit)
            surroundings[bit / word_bits] |= Word{is_open(cell, nearby_[bit])} << bit % word_bits;
        moves += 4 + nearby_.size() / 8;
        const auto [place, fresh] = known_.try_emplace(std::move(surroundings));
        MoveList& list = place->second;
        if (fresh) {
            list = make(cell, shapes_[own]);
            moves += 20 + 4 * shapes_[own].size() + list.masks.size();
            bytes_ += 300 + sizeof(Word) * (list.masks.size() + 2 * list.items.size() +
                                            list.offsets.size() + list.first_of.size());
        }
        return *(of_cell_[cell] = &list);
    }

  private:
    int& bit_of(int offset) { return bit_of_[bit_of_.size() / 2 + offset]; }

    bool is_open(int cell, int offset) const {
        const int other = placements_.cell_at(cell, offset);
        return other >= 0 && step_of_[other] >= step_of_[cell];
    }

    void enrol(int number) {
        const Shape& shape = placements_.shapes[number];
        if (!placements_.slide) {
            int first = shape.only_at;
            problem_.for_each_cell({number, shape.only_at}, [&](int cell) {
                if (step_of_[cell] < step_of_[first]) first = cell;
            });
            return shapes_[first].push_back(number);
        }
        shapes_[0].push_back(number);
        for (int lead : shape.offsets)
            for (int offset : shape.offsets)
                if (std::exchange(bit_of(offset - lead), 0) < 0) nearby_.push_back(offset - lead);
    }

    MoveList make(int cell, const std::vector<int>& shapes) {
        MoveList list;
        list.first_of.assign(problem_.gap() + 1, 0);
        for (int number : shapes) {
            const Shape& shape = placements_.shapes[number];
            for (int lead : shape.offsets | std::views::take(shape.size)) {
                const auto open = [&](int offset) { return is_open(cell, offset - lead); };
                if (!placements_.slide && placements_.cell_at(cell, -lead) != shape.only_at)
                    continue;
                if (!std::ranges::all_of(shape.offsets, open)) continue;
                list.items.push_back({number, shape.piece, lead});
                ++list.first_of[shape.piece + 1];
                for (int offset : shape.offsets)
                    if (int& bit = bit_of(offset - lead); bit < 0) {
                        bit = static_cast<int>(list.offsets.size());
                        list.offsets.push_back(offset - lead);
                    }
            }
        }
        for (int piece = 0; piece < problem_.gap(); ++piece)
            list.first_of[piece + 1] += list.first_of[piece];
        list.words = static_cast<int>(list.offsets.size()) / word_bits + 1;
        for (const MoveList::Item& item : list.items) {
            const auto mask = list.masks.insert(list.masks.end(), list.words, 0);
            for (int offset : placements_.shapes[item.shape].offsets) {
                const int bit = bit_of(offset - item.lead);
                mask[bit / word_bits] |= Word{1} << bit % word_bits;
            }
        }
        for (int offset : list.offsets) bit_of(offset) = -1;
        return list;
    }

    const Problem& problem_;
    const Placements& placements_;
    const std::vector<int>& step_of_;
    std::size_t memory_, bytes_ = 0;
    std::vector<const MoveList*> of_cell_;
    std::vector<std::vector<int>> shapes_;  // for each cell, or one list for all if they slide
    std::vector<int> nearby_;               // every offset between two cells of a sliding shape
    std::vector<int> bit_of_;               // by offset; -1 except while a move list is made
    std::map<std::vector<Word>, MoveList> known_;
};

}  // namespace tilefit
