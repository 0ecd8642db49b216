#include "problem/colouring.hpp"

#include <algorithm>
#include <numeric>

#include "support/random.hpp"

namespace tilefit {
namespace {

constexpr int max_equations = 1000;  // the work grows with the cube

// The weightings of the equations (cells, then pieces) under which every option seen so far sums
// to 0. They are the columns of a matrix, and span all such weightings.
template <int Modulus> class Weightings {
  public:
    explicit Weightings(int equations)
        : size_(equations), live_(equations), matrix_(size_ * size_), sums_(size_) {
        for (int i = 0; i < size_; ++i) matrix_[i * size_ + i] = 1;
    }

    void require_zero(const std::vector<int>& equations) {
        std::fill_n(sums_.begin(), live_, 0);
        for (int equation : equations) add_multiple(sums_.data(), row(equation), 1);
        // The pivot's sum must divide all the others.
        int pivot = -1, divisor = Modulus;
        for (int i = 0; i < live_ && divisor > 1; ++i)
            if (sums_[i] && std::gcd(sums_[i], Modulus) < divisor) {
                pivot = i;
                divisor = std::gcd(sums_[i], Modulus);
            }
        if (pivot < 0) return;

        const int pivot_sum = sums_[pivot];
        for (int i = 0; i < live_; ++i) {
            std::uint8_t times = 0;
            while ((sums_[i] + times * pivot_sum) % Modulus) ++times;
            sums_[i] = times;
        }
        bool vanished = true;
        for (int equation = 0; equation < size_; ++equation) {
            const std::uint8_t weight = row(equation)[pivot];
            if (weight) add_multiple(row(equation), sums_.data(), weight);
            vanished &= (row(equation)[pivot] = weight * (Modulus / divisor) % Modulus) == 0;
        }
        if (!vanished) return;
        --live_;
        for (int equation = 0; equation < size_; ++equation)
            row(equation)[pivot] = row(equation)[live_];
    }

    // One under which the right-hand sides do not sum to 0.
    std::optional<std::vector<int>> contradiction(const std::vector<int>& right_sides) {
        std::fill_n(sums_.begin(), live_, 0);
        for (int equation = 0; equation < size_; ++equation)
            add_multiple(sums_.data(), row(equation), right_sides[equation] % Modulus);
        for (int i = 0; i < live_; ++i) {
            if (sums_[i] == 0) continue;
            std::vector<int> weights;
            for (int equation = 0; equation < size_; ++equation)
                weights.push_back(row(equation)[i]);
            return weights;
        }
        return std::nullopt;
    }

  private:
    std::uint8_t* row(int equation) { return &matrix_[equation * size_]; }

    void add_multiple(std::uint8_t* to, const std::uint8_t* from, std::uint8_t times) const {
        for (int i = 0, count = live_; i < count; ++i)
            to[i] = static_cast<std::uint8_t>(to[i] + times * from[i]) % Modulus;
    }

    int size_, live_;
    std::vector<std::uint8_t> matrix_, sums_;
};

template <int Modulus> std::optional<std::vector<int>> eliminate(const Cover& cover) {
    std::vector<int> right_sides(cover.area, 1), equation_of;
    for (const Quantity& quantity : cover.quantities) {
        const bool fixed = quantity.min == quantity.max && quantity.max > 0;
        equation_of.push_back(fixed ? static_cast<int>(right_sides.size()) : -1);
        if (fixed) right_sides.push_back(quantity.max);
    }
    if (right_sides.size() > max_equations) return std::nullopt;

    // In a random order few weightings are left early, and most boards soon show that none will do.
    std::vector<Option> options = cover.options;
    Random(1).shuffle(options);
    Weightings<Modulus> weightings(static_cast<int>(right_sides.size()));
    std::vector<int> equations;
    for (std::size_t i = 0; i < options.size(); ++i) {
        equations.clear();
        for (int cell : cover.cells_of(options[i]))
            if (cell < cover.area) equations.push_back(cell);  // edges and corners have no colour
        if (equation_of[options[i].piece] >= 0) equations.push_back(equation_of[options[i].piece]);
        weightings.require_zero(equations);
        if (i % 1024 == 1023 && !weightings.contradiction(right_sides)) return std::nullopt;
    }
    auto weights = weightings.contradiction(right_sides);
    if (weights) weights->resize(cover.area);
    return weights;
}

}  // namespace

std::vector<Spread> weigh(const Cover& cover, const std::vector<int>& weights) {
    require(std::ssize(weights) == cover.area, "each cell needs a weight");
    std::vector<Spread> spreads(cover.quantities.size(), {0, 0, 0});
    std::vector<bool> met(cover.quantities.size());
    for (const Option& option : cover.options) {
        std::int64_t weight = 0;
        for (int cell : cover.cells_of(option)) weight += cell < cover.area ? weights[cell] : 0;
        auto& [least, most, step] = spreads[option.piece];
        if (!met[option.piece]) least = most = weight;
        met[option.piece] = true;
        if (step != 1 && weight != least && weight != most) step = std::gcd(step, weight - least);
        least = std::min(least, weight);
        most = std::max(most, weight);
    }
    return spreads;
}

std::optional<std::vector<int>> refute_modulo(const Cover& cover, int modulus) {
    require(!cover.folded(), "a folded cover can only be counted");
    require(modulus >= 2 && modulus <= 4, "the modulus is out of range");
    if (modulus == 4) return eliminate<4>(cover);
    return modulus == 3 ? eliminate<3>(cover) : eliminate<2>(cover);
}

}  // namespace tilefit
