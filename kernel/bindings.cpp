// The only file that knows Python. src/tilefit/_kernel.pyi describes what it exports.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <cstring>
#include <functional>
#include <mutex>

#include "colouring.hpp"
#include "fillit/packer.hpp"
#include "forecast.hpp"
#include "seeker.hpp"
#include "survey.hpp"
#include "sweep.hpp"
#include "walk.hpp"

namespace nb = nanobind;
using namespace tilefit;

namespace {

using Cells = std::vector<std::pair<int, int>>;
using without_gil = nb::call_guard<nb::gil_scoped_release>;

std::vector<Cell> to_cells(const Cells& pairs) {
    std::vector<Cell> cells;
    cells.reserve(pairs.size());
    for (auto [row, column] : pairs) cells.push_back({row, column});
    return cells;
}

// A placement crosses to Python as one number, which Python looks up in a cache.
std::int64_t code_of(Placement placement) {
    return std::int64_t{placement.orientation} << 16 | placement.cell;
}

std::vector<std::int64_t> codes_of(const std::vector<Placement>& placements) {
    std::vector<std::int64_t> codes;
    for (Placement placement : placements) codes.push_back(code_of(placement));
    return codes;
}

auto placements_of(const Cover& cover) {
    std::vector<std::tuple<std::int64_t, int, std::vector<int>>> placements;
    for (const Option& option : cover.options) {
        const std::span<const int> cells = cover.cells_of(option);
        placements.emplace_back(code_of(option.placement), option.piece,
                                std::vector(cells.begin(), cells.end()));
    }
    return placements;
}

nb::bytes bytes_of(std::span<const Word> words) {
    return nb::bytes(words.data(), words.size_bytes());
}

std::vector<Word> words_of(const nb::bytes& bytes) {
    require(bytes.size() > 0 && bytes.size() % sizeof(Word) == 0, "not a whole number of words");
    std::vector<Word> words(bytes.size() / sizeof(Word));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

// What Python holds. Copies of the pointer are made and dropped without the GIL.
template <class Value> struct Shared {
    std::shared_ptr<const Value> value;
};

template <class Value> std::unique_ptr<Shared<Value>> share(std::shared_ptr<Value> value) {
    return value ? std::make_unique<Shared<Value>>(std::move(value)) : nullptr;
}

// Searches run without the GIL, so each refuses a second thread.
template <class Search> struct Exclusive {
    explicit Exclusive(std::unique_ptr<Search> made) : search(std::move(made)) {}

    template <class Use> auto use(Use action) {
        const std::unique_lock lock(mutex, std::try_to_lock);
        require(lock.owns_lock(), "another thread is using this search");
        return action(*search);
    }

    template <class Field> static auto reader(Field Search::* field) {
        return [field](Exclusive& self) { return self.use([&](Search& s) { return s.*field; }); };
    }

    std::unique_ptr<Search> search;
    std::mutex mutex;
};

auto new_problem(const Cells& cells, const std::vector<int>& optional,
                 const std::vector<std::tuple<int, int, int, bool, bool>>& quantities,
                 const std::vector<std::pair<int, Cells>>& shapes,
                 const std::vector<std::pair<std::array<bool, 3>, std::vector<int>>>& symmetries,
                 std::uint16_t quota) {
    std::vector<Stock> stock;
    for (auto [size, min, max, counted, tallied] : quantities)
        stock.push_back({size, min, max, counted, tallied});
    std::vector<Orientation> orientations;
    for (const auto& [piece, shape] : shapes) orientations.push_back({piece, to_cells(shape)});
    auto problem = std::make_shared<Problem>(to_cells(cells), optional, std::move(stock),
                                             std::move(orientations));
    problem->quota = quota;
    for (const auto& [flips, partners] : symmetries)
        problem->add_symmetry({flips[0], flips[1], flips[2]}, partners);
    return share(problem);
}

void bind_planning(nb::module_& module) {
    nb::class_<Shared<Problem>>(module, "Problem")
        .def_prop_ro("pieces_connected",
                     [](Shared<Problem>& self) { return self.value->pieces_connected; })
        .def(
            "cover",
            [](Shared<Problem>& self, bool whole) { return share(make_cover(self.value, whole)); },
            without_gil())
        .def(
            "walk",
            [](Shared<Problem>& self, bool every, std::uint64_t seed) {
                return std::make_unique<Exclusive<Walk>>(make_walk(self.value, every, seed));
            },
            without_gil());
    module.def("problem", new_problem, without_gil());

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
                 return std::make_unique<Exclusive<Seeker>>(make_restarts(self.value, seed));
             })
        .def("uncovered", [](Shared<Cover>& self) { return self.value->uncovered(); })
        .def("hopeless", [](Shared<Cover>& self) { return self.value->hopeless(); })
        .def(
            "fold", [](Shared<Cover>& self, int index) { return share(fold(*self.value, index)); },
            without_gil())
        .def(
            "plan",
            [](Shared<Cover>& self, const std::vector<int>& order, std::uint64_t seed,
               std::size_t memory,
               int bits) { return share(make_plan(self.value, order, seed, memory, bits)); },
            without_gil());

    nb::class_<Shared<Plan>>(module, "Plan")
        .def_prop_ro("key_bits", [](Shared<Plan>& self) { return self.value->key_bits; })
        .def_prop_ro("window_bits", [](Shared<Plan>& self) { return self.value->window_bits; })
        .def_prop_ro("bytes", [](Shared<Plan>& self) { return self.value->bytes; })
        .def_prop_ro("frontier", [](Shared<Plan>& self) { return self.value->frontier; })
        .def("describe", [](Shared<Plan>& self) { return bytes_of(describe(*self.value)); })
        .def(
            "forecast",
            [](Shared<Plan>& self, int samples, std::uint64_t seed) {
                return forecast(*self.value, samples, seed);
            },
            without_gil())
        .def("beam",
             [](Shared<Plan>& self, std::uint64_t seed, std::size_t memory) {
                 return std::make_unique<Exclusive<Seeker>>(make_beam(self.value, seed, memory));
             })
        .def("sweep",
             [](Shared<Plan>& self, int threads, std::size_t memory) {
                 return std::make_unique<Exclusive<Sweep>>(make_sweep(self.value, threads, memory));
             })
        .def("walk", [](Shared<Plan>& self, bool every, std::size_t memory) {
            return std::make_unique<Exclusive<Walk>>(make_walk(self.value, every, memory));
        });
}

void bind_sweep(nb::module_& module) {
    using Self = Exclusive<Sweep>;
    nb::class_<Self>(module, "Sweep")
        .def("start",
             [](Self& self, const Path& start, const Path& stop) {
                 self.use([&](Sweep& sweep) { sweep.start({start, stop}); });
             })
        .def("load",
             [](Self& self, const nb::bytes& chunk) {
                 self.use([&](Sweep& sweep) { sweep.load(words_of(chunk)); });
             })
        .def("save",
             [](Self& self, const nb::callable& keep) {
                 const auto pass_on = [&](int number, double share, std::span<const Word> chunk) {
                     keep(number, share, bytes_of(chunk));
                 };
                 self.use([&](Sweep& sweep) { sweep.save(pass_on); });
             })
        .def_prop_ro("bytes", [](Self& self) { return self.use(std::mem_fn(&Sweep::bytes)); })
        .def(
            "run",
            [](Self& self, std::uint64_t budget) {
                return self.use([&](Sweep& sweep) { return sweep.run(budget); });
            },
            without_gil())
        .def("tally",
             [](Self& self) {
                 return self.use([](Sweep& sweep) {
                     return std::vector<std::pair<std::vector<int>, Sweep::Number>>(
                         sweep.tally.begin(), sweep.tally.end());
                 });
             })
        .def_prop_ro("moves", Self::reader(&Sweep::moves))
        .def_prop_ro("most_states", Self::reader(&Sweep::most_states))
        .def_prop_ro("step", Self::reader(&Sweep::step))
        .def_prop_ro("shares_done", Self::reader(&Sweep::shares_done))
        .def_prop_ro("share", Self::reader(&Sweep::share));
}

auto take_found(Walk& walk) {
    std::vector<std::pair<int, std::vector<std::int64_t>>> solutions;
    for (const Found& found : std::exchange(walk.found, {}))
        solutions.emplace_back(found.orbit, codes_of(found.placements));
    return solutions;
}

void bind_seeker(nb::module_& module) {
    using Self = Exclusive<Seeker>;
    const auto run = [](Self& self, std::uint64_t budget) {
        return self.use([&](Seeker& seeker) {
            return seeker.run(budget) ? std::optional(codes_of(*seeker.solution)) : std::nullopt;
        });
    };
    nb::class_<Self>(module, "Seeker").def("run", run, without_gil());
}

void bind_walk(nb::module_& module) {
    nb::class_<Survey>(module, "Survey")
        .def_ro("log_moves", &Survey::log_moves)
        .def_ro("log_unique", &Survey::log_unique)
        .def_ro("log_total", &Survey::log_total)
        .def_ro("reached_bottom", &Survey::reached_bottom)
        .def_ro("cuts", &Survey::cuts)
        .def_ro("shares", &Survey::shares);

    using Self = Exclusive<Walk>;
    nb::class_<Self>(module, "Walk")
        .def("start",
             [](Self& self, const Path& start, const Path& stop) {
                 self.use([&](Walk& walk) { walk.start({start, stop}); });
             })
        .def(
            "survey",
            [](Self& self, const Path& start, const Path& stop, int parts, int samples,
               std::uint64_t budget, std::uint64_t seed) {
                return self.use([&](Walk& walk) {
                    return survey(walk, {start, stop}, parts, samples, budget, seed);
                });
            },
            without_gil())
        .def("place", [](Self& self) { return self.use(std::mem_fn(&Walk::place)); })
        .def("trial_order", [](Self& self) { return self.use(std::mem_fn(&Walk::trial_order)); })
        .def(
            "run",
            [](Self& self, std::uint64_t budget, std::size_t wanted) {
                return self.use([&](Walk& walk) { return walk.run(budget, wanted); });
            },
            without_gil())
        .def("take", [](Self& self) { return self.use(take_found); })
        .def("progress", [](Self& self) { return self.use(std::mem_fn(&Walk::progress)); })
        .def_prop_ro("moves", Self::reader(&Walk::moves));
}

// Its calls are short and many, so they keep the GIL.
void bind_packer(nb::module_& module) {
    using fillit::Packer;
    nb::class_<Packer>(module, "Packer")
        .def("positions", &Packer::positions)
        .def("place", &Packer::place)
        .def("reject_last", &Packer::reject_last)
        .def("weigh", &Packer::weigh)
        .def("attempt", [](Packer& self, int view, std::uint64_t seed, std::int32_t budget) {
            const auto [packable, packing, fraction, mean_row] = self.attempt(view, seed, budget);
            return std::tuple{packable, packing, fraction, mean_row};
        });
    module.def("packer",
               [](int side, const std::vector<Word>& masks, const std::vector<int>& counts) {
                   return std::make_unique<Packer>(side, masks, counts);
               });
}

}  // namespace

NB_MODULE(_kernel, module) {
    nb::set_leak_warnings(false);  // a search may outlive the interpreter in a daemon thread
    bind_planning(module);
    bind_sweep(module);
    bind_walk(module);
    bind_seeker(module);
    bind_packer(module);
}
