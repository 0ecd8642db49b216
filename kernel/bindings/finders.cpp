#include "bindings/support.hpp"
#include "find/adjacency.hpp"
#include "find/finder.hpp"

namespace tilefit {

void bind_finders(nb::module_& module) {
    using Self = Exclusive<Finder>;
    const auto run = [](Self& self, std::uint64_t budget) {
        return self.use([&](Finder& finder) {
            return finder.run(budget) ? std::optional(codes_of(*finder.solution)) : std::nullopt;
        });
    };
    nb::class_<Self>(module, "Finder")
        .def("run", run, without_gil())
        .def_prop_ro("moves", Self::reader(&Finder::moves))
        .def_prop_ro("exhausted", Self::reader(&Finder::exhausted));

    module.def(
        "beam",
        [](Shared<Problem>& problem, const Neighbours& neighbours, std::vector<int> order,
           bool by_value, std::uint64_t seed, std::size_t memory) {
            return std::make_unique<Self>(
                make_beam(problem.value, neighbours, std::move(order), by_value, seed, memory));
        },
        without_gil());
    module.def(
        "shapes_hang_together",
        [](Shared<Problem>& problem, const Neighbours& neighbours) {
            return Adjacency(*problem.value, neighbours).connected;
        },
        without_gil());
}

}  // namespace tilefit
