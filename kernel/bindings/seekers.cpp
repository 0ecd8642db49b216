#include "bindings/support.hpp"
#include "seek/seeker.hpp"
#include "seek/terrain.hpp"

namespace tilefit {

void bind_seekers(nb::module_& module) {
    using Self = Exclusive<Seeker>;
    const auto run = [](Self& self, std::uint64_t budget) {
        return self.use([&](Seeker& seeker) {
            return seeker.run(budget) ? std::optional(codes_of(*seeker.solution)) : std::nullopt;
        });
    };
    nb::class_<Self>(module, "Seeker")
        .def("run", run, without_gil())
        .def_prop_ro("moves", Self::reader(&Seeker::moves))
        .def_prop_ro("exhausted", Self::reader(&Seeker::exhausted));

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
            return Terrain(*problem.value, neighbours).connected;
        },
        without_gil());
}

}  // namespace tilefit
