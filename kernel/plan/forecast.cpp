#include "plan/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace tilefit {
namespace {

template <class Key> struct Sample {
    Key key;
    double weight;  // how many states it stands for
};

// Keeps about `count` samples, each with a chance in proportion to its weight.
template <class Key> void thin(std::vector<Sample<Key>>& samples, int count, Random& random) {
    if (std::ssize(samples) <= count) return;
    double total = 0;
    for (const auto& sample : samples) total += sample.weight;
    const double share = total / count;
    double credit = random.fraction() * share;
    std::size_t kept = 0;
    for (auto [key, weight] : samples) {
        if (weight < share) {
            credit += weight;
            if (credit < share) continue;
            credit -= share;
        }
        samples[kept++] = {key, std::max(weight, share)};
    }
    samples.resize(kept);
}

template <class Key>
std::vector<double> probe(const Plan& plan, const Tables<Key>& tables, int count, Random random) {
    constexpr int rescale_bits = 256;  // keeps the weights within a double's range
    const int last = plan.last_step();
    std::vector<std::vector<Sample<Key>>> waiting(last + 1);
    waiting[0].push_back({tables.start, 1});
    std::vector<double> sizes;
    double scale = 0;
    for (int at = 0; at <= last; ++at) {
        std::vector<Sample<Key>> samples = std::move(waiting[at]);
        thin(samples, count, random);
        const Step<Key>& step = tables.steps[at];
        double moves = 0;
        for (const auto& [key, weight] : samples)
            for (int page = 0; page < step.pages; ++page)
                for (Word fits = tables.fitting(step, page, key); fits; fits &= fits - 1) {
                    moves += weight;
                    if (at == last) continue;
                    Key child = key;
                    const int move = page * word_bits + lowest_bit(fits);
                    const int next = at + tables.play(child, step, move);
                    if (tables.promising(tables.steps[next], child))
                        waiting[next].push_back({child, weight});
                }
        sizes.push_back(scale + std::log2(moves));
        if (moves > std::ldexp(1, rescale_bits)) {
            scale += rescale_bits;
            for (int next = at + 1; next <= std::min(at + plan.window_bits, last); ++next)
                for (auto& sample : waiting[next])
                    sample.weight = std::ldexp(sample.weight, -rescale_bits);
        }
    }
    return sizes;
}

}  // namespace

std::vector<double> forecast(const Plan& plan, int samples, std::uint64_t seed) {
    require(samples >= 1 && samples <= 1 << 16, "the number of samples is out of range");
    return std::visit(
        [&](const auto& tables) { return probe(plan, tables, samples, Random(seed)); },
        plan.tables);
}

}  // namespace tilefit
