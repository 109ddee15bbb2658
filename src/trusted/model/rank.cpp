#include "trusted/model/rank.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "trusted/model/formulas.hpp"
#include "trusted/support/error.hpp"
#include "trusted/support/work.hpp"

// Last, because FLINT defines `ulong` and `slong` as macros.
#include <flint/nmod_mat.h>
#include <flint/nmod_vec.h>
#include <flint/ulong_extras.h>

namespace boltzcheck {
namespace {

/// Small enough that FLINT's dot products fit two words.
constexpr mp_limb_t prime = (mp_limb_t{1} << 50U) - 27;

/// Thrown where the Jacobian has no image modulo the prime.
struct NoImage {};

/// An integer modulo the prime.
struct Residue {
    explicit Residue(mp_limb_t reduced = 0) : value(reduced) {}
    mp_limb_t value;
};

Residue operator+(Residue a, Residue b) { return Residue(n_addmod(a.value, b.value, prime)); }

Residue operator-(Residue a, Residue b) { return Residue(n_submod(a.value, b.value, prime)); }

Residue operator*(Residue a, Residue b) {
    static const mp_limb_t inverse = n_preinvert_limb(prime);
    return Residue(n_mulmod2_preinv(a.value, b.value, prime, inverse));
}

Residue operator/(Residue a, Residue b) {
    if (b.value == 0) throw NoImage();
    return a * Residue(n_invmod(b.value, prime));
}

Residue reduce(const Rational& integer) {
    const Rational remainder = integer - floor(integer / prime) * prime;
    return Residue(static_cast<mp_limb_t>(remainder.to_integer().value()));
}

Residue exponential(const Real& parameter) {
    const std::optional<Rational> value = to_rational(exp(parameter));
    if (!value) throw NoImage();
    return reduce(value->numerator()) / reduce(value->denominator());
}

using Residues = std::vector<Residue>;

class ResidueMatrix {
public:
    ResidueMatrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
        nmod_mat_init(matrix_, static_cast<slong>(rows), static_cast<slong>(columns), prime);
    }
    ResidueMatrix(const ResidueMatrix&) = delete;
    ResidueMatrix& operator=(const ResidueMatrix&) = delete;
    ResidueMatrix(ResidueMatrix&& other) noexcept : ResidueMatrix(0, 0) { *this = std::move(other); }
    ResidueMatrix& operator=(ResidueMatrix&& other) noexcept {
        std::swap(rows_, other.rows_);
        std::swap(columns_, other.columns_);
        nmod_mat_swap(matrix_, other.matrix_);
        return *this;
    }
    ~ResidueMatrix() { nmod_mat_clear(matrix_); }

    explicit ResidueMatrix(const std::vector<Residues>& rows, std::size_t columns)
        : ResidueMatrix(rows.size(), columns) {
        for (std::size_t i = 0; i < rows_; ++i) set_row(i, rows[i]);
    }

    void set_row(std::size_t i, const Residues& row) {
        for (std::size_t j = 0; j < columns_; ++j) nmod_mat_entry(matrix_, i, j) = row[j].value;
    }

    [[nodiscard]] std::vector<Residues> rows() const {
        std::vector<Residues> result(rows_, Residues(columns_));
        for (std::size_t i = 0; i < rows_; ++i) {
            for (std::size_t j = 0; j < columns_; ++j) result[i][j] = Residue(nmod_mat_entry(matrix_, i, j));
        }
        return result;
    }

    [[nodiscard]] std::size_t rank() const {
        charge_products(std::min(rows_, columns_));
        return static_cast<std::size_t>(nmod_mat_rank(matrix_));
    }

    friend ResidueMatrix operator*(const ResidueMatrix& a, const ResidueMatrix& b) {
        a.charge_products(b.columns_);
        ResidueMatrix product(a.rows_, b.columns_);
        nmod_mat_mul(product.matrix_, a.matrix_, b.matrix_);
        return product;
    }

private:
    void charge_products(std::size_t for_each_entry) const { charge(rows_ * columns_ * for_each_entry / 64); }

    std::size_t rows_;
    std::size_t columns_;
    nmod_mat_t matrix_;
};

/// `table` where unit `unit` is on, and 0 elsewhere.
Residues where_on(Residues table, std::size_t unit) {
    const std::size_t bit = table.size() >> (unit + 1);
    for (std::size_t v = 0; v < table.size(); ++v) {
        if ((v & bit) == 0) table[v] = Residue();
    }
    return table;
}

/// The derivatives of a total input, each times `table`: by the bias, then by each weight.
void append_inputs(std::vector<Residues>& rows, const Residues& table, std::size_t width) {
    rows.push_back(table);
    for (std::size_t unit = 0; unit < width; ++unit) rows.push_back(where_on(table, unit));
}

Residues times_chance_on(Residues law, const Residues& odds) {
    for (std::size_t v = 0; v < law.size(); ++v) law[v] = law[v] * chance(odds[v]).on;
    return law;
}

/// A law with its derivative by each parameter so far.
class Jacobian {
public:
    /// A weight's derivative is f(v) times the weight, so the law's is p(v) (f(v) - the mean of f).
    explicit Jacobian(const Model& model)
        : width_(top_bias(model).size()), law_(top_law(model, exponential)) {
        for (std::size_t unit = 0; unit < width_; ++unit) rows_.push_back(where_on(law_, unit));
        if (const Rbm* rbm = top_rbm(model)) {
            for (std::size_t i = 0; i < rbm->hidden_bias.size(); ++i) {
                const Residues odds = odds_table(rbm->weights[i], rbm->hidden_bias[i], exponential);
                append_inputs(rows_, times_chance_on(law_, odds), width_);
            }
        }
        for (Residues& row : rows_) {
            const Residue mean = pairwise_sum<Residue>(row);
            for (std::size_t v = 0; v < row.size(); ++v) row[v] = row[v] - law_[v] * mean;
        }
    }

    /// With T the layer's transition matrix, T(x, y) has derivative T(x, y) (y[i] - P(y[i] = 1 | x)) by the
    /// total input of lower unit i. Both terms go through T along with the rows that there are.
    void descend(const Layer& layer) {
        const std::size_t width = layer.bias.size();
        const std::size_t old_rows = rows_.size();
        std::vector<Residues> odds;
        for (std::size_t i = 0; i < width; ++i) {
            odds.push_back(odds_table(layer.weights[i], layer.bias[i], exponential));
            append_inputs(rows_, times_chance_on(law_, odds.back()), width_);
        }
        const std::size_t parameters = rows_.size();
        append_inputs(rows_, law_, width_);

        rows_ = (ResidueMatrix(rows_, law_.size()) * transition(odds)).rows();

        for (std::size_t row = old_rows; row < parameters; ++row) {
            const std::size_t unit = (row - old_rows) / (width_ + 1);
            const Residues on = where_on(rows_[parameters + (row - old_rows) % (width_ + 1)], unit);
            for (std::size_t y = 0; y < on.size(); ++y) rows_[row][y] = on[y] - rows_[row][y];
        }
        law_ = rows_[parameters];
        rows_.resize(parameters);
        width_ = width;
    }

    [[nodiscard]] std::size_t rank() const { return ResidueMatrix(rows_, law_.size()).rank(); }

private:
    [[nodiscard]] ResidueMatrix transition(const std::vector<Residues>& odds) const {
        ResidueMatrix matrix(law_.size(), table_size(odds.size()));
        Residues given(odds.size());
        for (std::size_t x = 0; x < law_.size(); ++x) {
            for (std::size_t i = 0; i < odds.size(); ++i) given[i] = odds[i][x];
            matrix.set_row(x, product_law(given));
        }
        return matrix;
    }

    std::size_t width_;
    Residues law_;
    std::vector<Residues> rows_;
};

/// Refuses a model that is too large, and pays for all but the products of matrices.
void admit(const Model& model) {
    check_shape(model);
    const std::size_t rows = parameter_count(model) + max_table_units + 1;
    const auto admit_matrix = [](std::size_t height, std::size_t columns) {
        if (height * columns > max_jacobian_entries) {
            throw LimitReached("the Jacobian passes the limit of " + std::to_string(max_jacobian_entries) +
                               " entries in a matrix");
        }
        charge(height * columns / 4);
    };
    std::size_t above = table_size(top_bias(model).size());
    admit_matrix(rows, above);
    for (const Layer& layer : directed_layers(model)) {
        const std::size_t size = table_size(layer.bias.size());
        admit_matrix(std::max(rows, above), size);
        charge(8 * above * layer.bias.size());
        above = size;
    }
}

}  // namespace

std::optional<std::size_t> jacobian_rank(const Model& model) try {
    admit(model);
    Jacobian jacobian(model);
    for (const Layer& layer : directed_layers(model)) jacobian.descend(layer);
    return jacobian.rank();
} catch (const NoImage&) {
    return std::nullopt;
}

std::vector<std::size_t> jacobian_ranks(const Model& model,
                                        const std::function<void(double share)>& progress) {
    admit(model);
    std::vector<std::size_t> ranks;
    try {
        Jacobian jacobian(model);
        ranks.push_back(jacobian.rank());
        for (const Layer& layer : directed_layers(model)) {
            jacobian.descend(layer);
            ranks.push_back(jacobian.rank());
            // Each layer adds rows, so the work grows as the square of the depth.
            const double share =
                static_cast<double>(ranks.size() - 1) / static_cast<double>(directed_layers(model).size());
            if (progress) progress(share * share);
        }
    } catch (const NoImage&) {
        return ranks;
    }
    return ranks;
}

}  // namespace boltzcheck
