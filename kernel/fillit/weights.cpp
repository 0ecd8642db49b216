#include "fillit/weights.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace tilefit::fillit {
namespace {

constexpr int max_pivots = 2000;
constexpr double tolerance = 1e-7;

// Maximise f, where the positions over each empty cell add up to at most 1, and those of each shape
// to at least f times its count. A revised simplex method with a dense inverse and Devex pricing.
class Simplex {
  public:
    explicit Simplex(const Square& square) {
        for (int cell = 0; cell < cell_limit; ++cell)
            if (square.empty[cell]) row_of_[cell] = rows_++;
        // Nudging the limits apart keeps the method from stalling on ties.
        Random random(1);
        const auto add_limit = [&](double limit) {
            values_.push_back(limit + 1e-4 * (0.01 + random.fraction()));
        };
        for (int row = 0; row < rows_; ++row) add_limit(1);
        entering_.assign(rows_, 0);
        for (int shape = 0; shape < square.shape_count(); ++shape) {
            if (square.left[shape] == 0) continue;
            square.for_each_position(shape, [&](int corner) {
                Cells rows = square.cells_of(shape, corner);
                for (int& each : rows) each = row_of_[each];
                positions_.push_back({rows, rows_});
            });
            add_limit(0);
            entering_.push_back(square.left[shape]);
            ++rows_;
        }
        inverse_.assign(rows_ * rows_, 0);
        for (int row = 0; row < rows_; ++row) inverse_[row * rows_ + row] = 1;
        pivot_row_.resize(rows_);
        costs_.assign(rows_ + positions_.size(), 0);
        norms_.assign(costs_.size(), 1);
    }

    void solve() {
        double cost = -1;  // f enters first, and never leaves
        for (int pivots = 0; pivots < max_pivots && pivot(cost); ++pivots) {
            const int column = most_promising();
            if (column < 0) return;
            cost = costs_[column];
            load(column);
        }
    }

    // The first columns are the rows' slacks, whose reduced costs are the dual values.
    double dual(int cell) const { return std::max(costs_[row_of_[cell]], 0.0); }

  private:
    struct Position {
        Cells cell_rows;
        int shape_row;

        double times(const double* row, int step = 1) const {
            return row[cell_rows[0] * step] + row[cell_rows[1] * step] + row[cell_rows[2] * step] +
                   row[cell_rows[3] * step] - row[shape_row * step];
        }
    };

    int most_promising() const {
        int best = -1;
        double best_gain = 0;
        for (int column = 0; column < std::ssize(costs_); ++column) {
            const double loss = std::min(costs_[column] + tolerance / 100, 0.0);
            if (loss * loss > best_gain * norms_[column]) {
                best_gain = loss * loss / norms_[column];
                best = column;
            }
        }
        return best;
    }

    void load(int column) {
        if (column < rows_) {
            std::copy_n(&inverse_[column * rows_], rows_, entering_.begin());
            return;
        }
        const Position position = positions_[column - rows_];
        for (int row = 0; row < rows_; ++row)
            entering_[row] = position.times(&inverse_[row], rows_);
    }

    bool pivot(double cost) {
        int leaving = -1;
        double step = HUGE_VAL, norm = 1;
        for (int row = 0; row < rows_; ++row) {
            norm += entering_[row] * entering_[row];
            if (entering_[row] > tolerance && values_[row] < step * entering_[row]) {
                step = values_[row] / entering_[row];
                leaving = row;
            }
        }
        if (leaving < 0) return false;
        for (int row = 0; row < rows_; ++row)
            values_[row] = std::max(values_[row] - step * entering_[row], 0.0);
        values_[leaving] = step;

        const double* const entering = entering_.data();
        const auto reprice = [&](int column, double entry) {
            costs_[column] -= cost * entry;
            norms_[column] = std::max(norms_[column], entry * entry * norm);
        };
        for (int index = 0, rows = rows_; index < rows; ++index) {
            double* const column = &inverse_[index * rows];
            const double entry = pivot_row_[index] = column[leaving] / entering[leaving];
            if (std::abs(entry) < 1e-13) continue;
            for (int row = 0; row < rows; ++row) column[row] -= entry * entering[row];
            column[leaving] = entry;
            reprice(index, entry);
        }
        for (int index = 0; index < std::ssize(positions_); ++index)
            reprice(rows_ + index, positions_[index].times(pivot_row_.data()));
        return true;
    }

    int rows_ = 0;
    PerCell<int> row_of_{};
    std::vector<Position> positions_;
    std::vector<double> inverse_;  // by columns
    std::vector<double> values_, entering_, pivot_row_, costs_, norms_;
};

}  // namespace

Weights best_weights(const Square& square) {
    Simplex simplex(square);
    simplex.solve();
    double heaviest = tolerance;
    for (int cell = 0; cell < cell_limit; ++cell)
        if (square.empty[cell]) heaviest = std::max(heaviest, simplex.dual(cell));
    Weights weights{};
    for (int cell = 0; cell < cell_limit; ++cell) {
        const double share = square.empty[cell] ? simplex.dual(cell) / heaviest : 0;
        weights[cell] = share > 0 && share <= 1 ? static_cast<int>(share * max_weight + 0.5) : 0;
    }
    return weights;
}

}  // namespace tilefit::fillit
