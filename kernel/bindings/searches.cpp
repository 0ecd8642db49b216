#include "bindings/support.hpp"
#include "sweep/sweep.hpp"
#include "walk/probe.hpp"

namespace tilefit {
namespace {

// Up to `most` entries, which the sweep forgets if they are `taken`.
nb::dict tally_of(Sweep& sweep, std::size_t most, bool taken) {
    nb::dict tally;
    for (auto each = sweep.tally.begin(); each != sweep.tally.end() && most-- > 0;) {
        const auto& [used, number] = *each;
        tally[nb::bytes(used.data(), used.size() * sizeof used[0])] = int_of(number);
        each = taken ? sweep.tally.erase(each) : std::next(each);
    }
    return tally;
}

auto at_halts_of(Sweep& sweep) {
    std::vector<std::pair<int, nb::object>> pairs;
    for (const auto& [step, number] : sweep.at_halts) pairs.emplace_back(step, int_of(number));
    return pairs;
}

void bind_sweep(nb::module_& module) {
    using Self = Exclusive<Sweep>;
    nb::class_<Self>(module, "Sweep")
        .def("use",
             [](Self& self, Shared<Lookahead>& lookahead) {
                 self.use([&](Sweep& sweep) { sweep.use(lookahead.value); });
             })
        .def("keep_states",
             [](Self& self, std::size_t memory) {
                 self.use([&](Sweep& sweep) { sweep.keep_states(memory); });
             })
        .def("graph_builder",
             [](Self& self, std::size_t memory) {
                 return std::make_unique<Exclusive<GraphBuilder>>(
                     make_graph_builder(self.use(std::mem_fn(&Sweep::take_states)), memory));
             })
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
                 return self.use([](Sweep& sweep) { return tally_of(sweep, SIZE_MAX, false); });
             })
        .def("take_tally",
             [](Self& self, std::size_t most) {
                 return self.use([&](Sweep& sweep) { return tally_of(sweep, most, true); });
             })
        .def("at_halts", [](Self& self) { return self.use(at_halts_of); })
        .def_prop_ro("moves", Self::reader(&Sweep::moves))
        .def_prop_ro("most_states", Self::reader(&Sweep::most_states))
        .def_prop_ro("step", Self::reader(&Sweep::step))
        .def_prop_ro("shares_done", Self::reader(&Sweep::shares_done))
        .def_prop_ro("share", Self::reader(&Sweep::share));
}

auto take_found(Walk& walk) {
    Batch& batch = walk.found;
    const nb::bytes words(batch.words.data(), batch.words.size() * sizeof(Code));
    batch.words.clear();  // but it keeps its room for the next
    return std::tuple{std::exchange(batch.size, 0), std::exchange(batch.total, 0), words};
}

void bind_walk(nb::module_& module) {
    nb::class_<Probe>(module, "Probe")
        .def_ro("log_moves", &Probe::log_moves)
        .def_ro("log_unique", &Probe::log_unique)
        .def_ro("log_total", &Probe::log_total)
        .def_ro("reached_bottom", &Probe::reached_bottom)
        .def_ro("cuts", &Probe::cuts)
        .def_ro("shares", &Probe::shares);

    nb::class_<Sighting>(module, "Sighting")
        .def_ro("outcome", &Sighting::outcome)
        .def_ro("is_retreat", &Sighting::is_retreat)
        .def_ro("piece", &Sighting::piece)
        .def_ro("code", &Sighting::code)
        .def_ro("item", &Sighting::item)
        .def_ro("tried", &Sighting::tried)
        .def_ro("options", &Sighting::options)
        .def_ro("stranded", &Sighting::stranded);

    using Self = Exclusive<Walk>;
    nb::class_<Self>(module, "Walk")
        .def("start",
             [](Self& self, const Path& start, const Path& stop) {
                 self.use([&](Walk& walk) { walk.start({start, stop}); });
             })
        .def(
            "probe",
            [](Self& self, const Path& start, const Path& stop, int parts, int samples,
               std::uint64_t budget, std::uint64_t seed) {
                return self.use([&](Walk& walk) {
                    return probe(walk, {start, stop}, parts, samples, budget, seed);
                });
            },
            without_gil())
        .def("watch", [](Self& self) { return self.use(std::mem_fn(&Walk::watch)); })
        .def("place", [](Self& self) { return self.use(std::mem_fn(&Walk::place)); })
        .def(
            "run",
            [](Self& self, std::uint64_t budget, std::size_t wanted) {
                return self.use([&](Walk& walk) { return walk.run(budget, wanted); });
            },
            without_gil())
        .def_prop_ro(
            "found",
            [](Self& self) { return self.use([](Walk& walk) { return walk.found.size; }); })
        .def("take", [](Self& self) { return self.use(take_found); })
        .def("progress", [](Self& self) { return self.use(std::mem_fn(&Walk::progress)); })
        .def_prop_ro("moves", Self::reader(&Walk::moves));
}

}  // namespace

void bind_searches(nb::module_& module) {
    bind_sweep(module);
    bind_walk(module);
}

}  // namespace tilefit
