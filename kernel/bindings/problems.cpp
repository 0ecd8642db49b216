#include "bindings/support.hpp"
#include "find/finder.hpp"
#include "plan/forecast.hpp"
#include "problem/blocking.hpp"
#include "problem/colouring.hpp"
#include "sweep/grouped.hpp"
#include "sweep/sweep.hpp"
#include "walk/choice_walks.hpp"
#include "walk/walk.hpp"

namespace tilefit {
namespace {

using Moves = std::vector<std::vector<Code>>;  // for each step
using Weights = std::vector<std::pair<Code, int>>;
using Counters = std::vector<std::tuple<int, int, int, int, int>>;

// Large pieces have thousands of points and placements, so they pass by Python's own calls.
nb::object fast_sequence(nb::handle given) {
    nb::object sequence = nb::steal(PySequence_Fast(given.ptr(), "not a sequence"));
    if (!sequence) throw nb::python_error();
    return sequence;
}

std::span<PyObject*> items_of(nb::handle fast) {
    return {PySequence_Fast_ITEMS(fast.ptr()),
            static_cast<std::size_t>(PySequence_Fast_GET_SIZE(fast.ptr()))};
}

// A point is a number, or a tuple of up to three.
std::vector<Point> points_of(nb::handle given) {
    const nb::object sequence = fast_sequence(given);
    std::vector<Point> points(items_of(sequence).size());
    for (auto point = points.begin(); PyObject*& each : items_of(sequence)) {
        const auto values = PyTuple_Check(each) ? items_of(each) : std::span(&each, 1);
        require(values.size() <= point->size(), "too many axes");
        for (auto axis = point++->end() - values.size(); PyObject* value : values) {
            int overflow = 0;
            require(PyLong_Check(value), "not a point");
            const long at = PyLong_AsLongAndOverflow(value, &overflow);
            require(!overflow && at == (*axis++ = static_cast<int>(at)), "not a point");
        }
    }
    return points;
}

auto new_placements(nb::handle cells, const std::vector<std::pair<int, nb::object>>& shapes,
                    bool slide, int extra_count, std::vector<std::vector<int>> extras) {
    require(extras.empty() || extras.size() == shapes.size(), "each shape needs its extra items");
    std::vector<Placements::Blocks> blocks;
    blocks.reserve(shapes.size());
    for (const auto& [piece, points] : shapes)
        blocks.push_back({piece, points_of(points),
                          extras.empty() ? std::vector<int>() : std::move(extras[blocks.size()])});
    return share(std::make_shared<Placements>(points_of(cells), blocks, slide, extra_count));
}

nb::list cells_of_each(Shared<Placements>& self, int number, nb::handle given) {
    const Placements& placements = *self.value;
    require(number >= 0 && number + 1 < std::ssize(placements.shapes), "no such shape");
    const nb::object names = fast_sequence(given);
    require(std::ssize(items_of(names)) == placements.area, "each cell needs a name");
    const Shape& shape = placements.shapes[number];
    nb::list each;
    placements.for_each_placement(number, [&](int first) {
        const nb::object cells = nb::steal(PyTuple_New(shape.size));
        if (!cells) throw nb::python_error();
        for (int at = 0; at < shape.size; ++at) {
            const int cell = placements.cell_at(first, shape.offsets[at]);
            PyTuple_SET_ITEM(cells.ptr(), at, Py_NewRef(items_of(names)[cell]));
        }
        each.append(cells);
    });
    return each;
}

// The pieces that have a placement, perhaps several times each.
std::vector<int> placeable_pieces(const Placements& placements) {
    std::vector<int> pieces;
    for (int shape = 0; shape + 1 < std::ssize(placements.shapes); ++shape) {
        const auto& [piece, size, only_at, offsets, lead] = placements.shapes[shape];
        bool fits = only_at != anywhere;
        for (int cell = 0; !fits && cell < placements.area; ++cell)
            fits = placements.exists({shape, cell});
        if (fits && (pieces.empty() || pieces.back() != piece)) pieces.push_back(piece);
    }
    return pieces;
}

std::vector<int> cells_of(const Placements& placements, Code code) {
    const Placement placement = placement_of(code);
    require(placements.exists(placement), "no such placement");
    std::vector<int> cells = placements.shapes[placement.shape].offsets;
    cells.resize(placements.shapes[placement.shape].size);
    for (int& cell : cells) cell = placements.cell_at(placement.cell, cell);
    return cells;
}

using Pairs = std::vector<std::pair<int, int>>;

template <class Both> std::vector<Both> each_as(const Pairs& pairs) {
    std::vector<Both> all;
    for (const auto& [first, second] : pairs) all.push_back({first, second});
    return all;
}

auto new_problem(const Shared<Placements>& placements, const std::vector<int>& optional,
                 const std::vector<std::tuple<int, int, int, bool, bool>>& pieces, int quota,
                 std::vector<int> values,
                 std::vector<std::pair<std::vector<int>, std::vector<int>>> permutations,
                 const std::tuple<Pairs, std::vector<Pairs>, std::vector<Pairs>>& shared) {
    const auto& [totals, amounts, colours] = shared;
    Sharing sharing{each_as<Range>(totals), {}, {}};
    for (const Pairs& own : amounts) sharing.amounts.push_back(each_as<Share>(own));
    for (const Pairs& own : colours) sharing.colours.push_back(each_as<Share>(own));
    std::vector<Quantity> quantities;
    for (auto [size, min, max, counted, tallied] : pieces)
        quantities.push_back({size, min, max, counted, tallied});
    std::vector<Symmetry> symmetries;
    for (auto& [cells, partners] : permutations)
        symmetries.push_back({std::move(cells), std::move(partners)});
    return share(std::make_shared<Problem>(placements.value, optional, std::move(quantities),
                                           Quota{quota, std::move(values)}, std::move(symmetries),
                                           std::move(sharing)));
}

auto images_of(const Problem& problem, const std::vector<Code>& codes) {
    Images image_of(problem);
    std::vector<std::vector<Code>> images(problem.symmetries.size());
    for (Code code : codes) {
        require(problem.placements->exists(placement_of(code)), "no such placement");
        for (int symmetry = 0; symmetry < std::ssize(images); ++symmetry)
            images[symmetry].push_back(code_of(image_of(symmetry, placement_of(code))));
    }
    return images;
}

auto placements_of(const Cover& cover) {
    std::vector<std::tuple<Code, int, std::vector<int>>> placements;
    for (const Option& option : cover.options) {
        const std::span<const int> cells = cover.cells_of(option);
        placements.emplace_back(code_of(option.placement), option.piece,
                                std::vector(cells.begin(), cells.end()));
    }
    return placements;
}

// The arguments that `restore_plan` takes after the neighbours.
auto describe(const Plan& plan) {
    Moves moves;
    Weights weights;
    for (const std::vector<Entry>& entries : plan.moves) {
        moves.emplace_back();
        for (const auto [option, weight] : entries) {
            moves.back().push_back(code_of(plan.cover->options[option].placement));
            if (weight != 1) weights.emplace_back(moves.back().back(), weight);
        }
    }
    Counters counters;
    for (const auto [piece, first, bits, min, max] : plan.counters)
        counters.push_back({piece, first, bits, min, max});
    return std::tuple{plan.cover->folded_by, plan.order, moves, plan.anchor, weights,
                      plan.window_bits,      counters};
}

auto restore_plan(Shared<Problem>& problem, Neighbours neighbours, int folded_by,
                  std::vector<int> order, const Moves& moves, int anchor, const Weights& weights,
                  int window_bits, const Counters& counters) {
    std::vector<Placement> placements;
    for (const std::vector<Code>& codes : moves)
        for (Code code : codes) placements.push_back(placement_of(code));
    std::shared_ptr<const Cover> cover =
        make_cover(problem.value, std::move(neighbours), placements);
    if (folded_by != unfolded) cover = fold(*cover, folded_by);

    std::vector<int> weight_of(cover->options.size(), 1);
    for (const auto& [code, weight] : weights)
        weight_of[cover->option_for(placement_of(code))] = weight;
    Schedule schedule{std::move(order), {}, anchor, {}, window_bits, {}};
    for (const std::vector<Code>& codes : moves) {
        schedule.moves.emplace_back();
        for (Code code : codes) {
            const int option = cover->option_for(placement_of(code));
            schedule.moves.back().push_back({option, weight_of[option]});
        }
    }
    for (const auto& [piece, first, bits, min, max] : counters)
        schedule.counters.push_back({piece, first, bits, min, max});
    check_schedule(*cover, schedule);
    return share(make_plan(cover, std::move(schedule), SIZE_MAX, widest_bits));
}

void bind_problem(nb::module_& module) {
    nb::class_<Shared<Placements>>(module, "Placements")
        .def("of_shape", cells_of_each)
        .def("placeable_pieces",
             [](Shared<Placements>& self) { return placeable_pieces(*self.value); })
        .def("cells_of",
             [](Shared<Placements>& self, Code code) { return cells_of(*self.value, code); });
    module.def("placements", new_placements);

    using Self = Shared<Problem>;
    nb::class_<Self>(module, "Problem")
        .def("images", [](Self& self,
                          const std::vector<Code>& codes) { return images_of(*self.value, codes); })
        .def(
            "cover",
            [](Self& self, Neighbours neighbours, bool pruned) {
                return share(make_cover(self.value, std::move(neighbours), pruned));
            },
            nb::arg("neighbours"), nb::kw_only(), nb::arg("pruned"), without_gil())
        .def("restore_plan", restore_plan, without_gil())
        .def("trial_turns",
             [](Self& self, std::uint64_t seed) { return self.value->trial_turns(seed); })
        .def(
            "walk",
            [](Self& self, std::vector<int> turns, bool every) {
                return std::make_unique<Exclusive<Walk>>(
                    make_walk(self.value, every, std::move(turns)));
            },
            nb::arg("turns"), nb::kw_only(), nb::arg("every") = false);
    module.def("problem", new_problem);
}

void bind_cover(nb::module_& module) {
    nb::class_<Shared<Cover>>(module, "Cover")
        .def_prop_ro("options", [](Shared<Cover>& self) { return self.value->options.size(); })
        .def("placements", [](Shared<Cover>& self) { return placements_of(*self.value); })
        .def("weigh",
             [](Shared<Cover>& self, const std::vector<int>& weights) {
                 std::vector<std::array<std::int64_t, 3>> spreads;
                 for (auto [least, most, step] : weigh(*self.value, weights))
                     spreads.push_back({least, most, step});
                 return spreads;
             })
        .def(
            "refute_modulo",
            [](Shared<Cover>& self, int modulus) { return refute_modulo(*self.value, modulus); },
            without_gil())
        .def("restarts",
             [](Shared<Cover>& self, std::uint64_t seed) {
                 return std::make_unique<Exclusive<Finder>>(make_restarts(self.value, seed));
             })
        .def(
            "unblocked",
            [](Shared<Cover>& self) { return share(without_blocking_options(*self.value)); },
            without_gil())
        .def("uncovered", [](Shared<Cover>& self) { return self.value->uncovered(); })
        .def("may_be_symmetric",
             [](Shared<Cover>& self, int symmetry) {
                 return may_be_symmetric(*self.value, symmetry);
             })
        .def("hopeless", [](Shared<Cover>& self) { return self.value->hopeless(); })
        .def(
            "fold", [](Shared<Cover>& self, int index) { return share(fold(*self.value, index)); },
            without_gil())
        .def(
            "plan",
            [](Shared<Cover>& self, const std::vector<int>& order, std::uint64_t seed,
               std::size_t memory, int bits, std::vector<int> halts) {
                Schedule schedule = make_schedule(*self.value, order, seed);
                require(halts.empty() ||
                            (schedule.anchor == no_anchor && std::ranges::is_sorted(halts) &&
                             self.value->area == self.value->cell_count),
                        "this cover cannot halt");
                schedule.halts = std::move(halts);
                return share(make_plan(self.value, std::move(schedule), memory, bits));
            },
            nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg("halts") = std::vector<int>(),
            without_gil());
}

void bind_plan(nb::module_& module) {
    nb::class_<Shared<Plan>>(module, "Plan")
        .def_prop_ro("key_bits", [](Shared<Plan>& self) { return self.value->key_bits(); })
        .def_prop_ro("window_bits", [](Shared<Plan>& self) { return self.value->window_bits; })
        .def_prop_ro("bytes", [](Shared<Plan>& self) { return self.value->bytes; })
        .def_prop_ro("frontier", [](Shared<Plan>& self) { return self.value->frontier; })
        .def("describe", [](Shared<Plan>& self) { return describe(*self.value); })
        .def(
            "forecast",
            [](Shared<Plan>& self, int samples, std::uint64_t seed) {
                return forecast(*self.value, samples, seed);
            },
            without_gil())
        .def("lookahead_builder",
             [](Shared<Plan>& self, std::vector<double> worth, std::size_t memory, int threads) {
                 auto builder =
                     make_lookahead_builder(self.value, std::move(worth), memory, threads);
                 return builder ? std::make_unique<Exclusive<LookaheadBuilder>>(std::move(builder))
                                : nullptr;
             })
        .def("restore_lookahead",
             [](Shared<Plan>& self, const nb::iterable& filters) {
                 const auto lookahead = std::make_shared<Lookahead>(self.value);
                 for (nb::handle each : filters)
                     lookahead->extend(Lookahead::Filter(words_of(nb::cast<nb::bytes>(each))));
                 return share(lookahead);
             })
        .def(
            "count_in_groups",
            [](Shared<Plan>& self, std::uint64_t budget) {
                const auto count = count_in_groups(*self.value, budget);
                return count ? std::optional(std::pair{count->total, count->moves}) : std::nullopt;
            },
            without_gil())
        .def(
            "try_choices",
            [](Shared<Plan>& self, const std::vector<std::uint16_t>& cells, std::size_t each,
               std::uint64_t patience) {
                std::vector<std::optional<bool>> solvable;
                for (Verdict verdict : try_choices(*self.value, cells, each, patience))
                    solvable.push_back(verdict == Verdict::unsettled
                                           ? std::nullopt
                                           : std::optional(verdict == Verdict::solvable));
                return solvable;
            },
            without_gil())
        .def("sweep",
             [](Shared<Plan>& self, int threads, std::size_t memory) {
                 return std::make_unique<Exclusive<Sweep>>(make_sweep(self.value, threads, memory));
             })
        .def(
            "walk",
            [](Shared<Plan>& self, std::size_t memory, bool every) {
                return std::make_unique<Exclusive<Walk>>(make_walk(self.value, every, memory));
            },
            nb::kw_only(), nb::arg("memory") = 0, nb::arg("every") = false);
}

}  // namespace

void bind_problems(nb::module_& module) {
    bind_problem(module);
    bind_cover(module);
    bind_plan(module);
}

}  // namespace tilefit
