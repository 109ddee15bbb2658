#include "numerics/rbm_sums.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

#include "numerics/precise_form.hpp"
#include "numerics/product_form.hpp"
#include "trusted/model/formulas.hpp"

namespace boltzcheck::numerics {
namespace {

constexpr double seconds_per_exponential = 2e-6;
constexpr double seconds_per_logarithm = 5e-6;

/// Stands in the corner of the table of parameters.
const Real neutral = 0;

double real(std::size_t count) { return static_cast<double>(count); }

std::string states_of(std::size_t bits) { return "2^" + std::to_string(bits) + " states"; }

Job log_z_job(std::size_t visible, std::size_t hidden, const Progress* progress) {
    const auto [state_bits, units] = std::minmax(visible, hidden);
    Job job{"log Z", real(state_bits) + std::log2(real(units + 8) * seconds_per_vector_term), false,
            progress};
    require_feasible(job, states_of(state_bits));
    return job;
}

template <class Number>
Factors<Number> seen_from(bool visible_side, const Factors<Number>& factors) {
    return visible_side ? factors : factors.other_side();
}

std::optional<Factors<Scaled>> scaled_exponentials(const Factors<const Real*>& parameters) {
    Factors<Scaled> result = transformed(parameters, [](const Real*) { return Scaled(); });
    const std::size_t columns = parameters.units() + 1;
    const std::size_t count = parameters.rows.size() * columns;
    std::atomic<bool> in_range = true;
    const auto convert = [&](const Part& part, bool plain_ones) {
        for (std::size_t i = part.begin; i < part.end; ++i) {
            const Real& parameter = *parameters.rows[i / columns][i % columns];
            if ((parameter.plain() != nullptr) != plain_ones) continue;
            const std::optional<Scaled> power = scaled_exp(parameter);
            if (!power) in_range = false;
            result.rows[i / columns][i % columns] = power.value_or(Scaled());
        }
    };
    // Only a plain rational may be shared between threads.
    for_each_part({"", std::log2(real(count) * seconds_per_exponential), true}, count,
                  [&](const Part& part) { convert(part, true); });
    convert({0, 0, count}, false);

    double exponents = 0;  // The kernel adds them up as doubles, which must be exact.
    for (const auto& row : result.rows) {
        for (const Scaled entry : row) exponents += std::abs(static_cast<double>(entry.exponent())) + 2;
    }
    if (!in_range || exponents > 0x1p51) return std::nullopt;
    return result;
}

/// Tells the states that need intervals from those too light to matter beyond the kernel's precision.
struct Sieve {
    ProductForm<> form;
    double error = 0;           ///< Of a sum of light states.
    std::int64_t lightest = 0;  ///< The exponent of the lightest state that is heavy.

    Sieve(const Factors<Scaled>& side, Scaled total, long bits)
        : form(side),
          error(form.weight_error() + std::ldexp(scaled_rounding, static_cast<int>(side.bits()))) {
        // The light states weigh less than 2^(bits of a state + lightest) together.
        lightest = total.exponent() - static_cast<std::int64_t>(side.bits()) - bits - std::ilogb(error) - 4;
    }

    [[nodiscard]] double count_heavy(const Job& job) const {
        std::atomic<std::size_t> heavy = 0;
        for_each_part(job, form.block_count(), [&](const Part& part) {
            ProductForm<>::Sweep sweep(form);
            std::size_t count = 0;
            for (auto state = part.begin * form.block_size(); state < part.end * form.block_size(); ++state) {
                count += sweep.weight(state).exponent() >= lightest ? 1 : 0;
            }
            heavy += count;
        });
        return real(heavy);
    }
};

}  // namespace

void require_summable(std::size_t visible, std::size_t hidden) { log_z_job(visible, hidden, nullptr); }

bool suffices(double error, long bits) {
    return bits < 64 && std::ldexp(2.1 * error, static_cast<int>(bits)) <= 1;
}

RbmSums::RbmSums(const Matrix& weights, const Reals& visible_bias, const Reals& hidden_bias,
                 const Progress& progress)
    : progress_(&progress) {
    parameters_.rows.resize(visible_bias.size() + 1);
    for (std::size_t unit = 0; unit <= hidden_bias.size(); ++unit) {
        const bool last = unit == hidden_bias.size();
        parameters_.rows[0].push_back(last ? &neutral : &hidden_bias[unit]);
        const Reals& column = last ? visible_bias : weights[unit];
        for (std::size_t bit = 0; bit < column.size(); ++bit)
            parameters_.rows[bit + 1].push_back(&column[bit]);
    }
}

const Factors<Scaled>* RbmSums::exponentials() {
    if (!exponentials_) exponentials_ = scaled_exponentials(parameters_);
    return *exponentials_ ? &**exponentials_ : nullptr;
}

Job RbmSums::job(std::string name, std::size_t state_bits, double seconds_per_state, bool charges) const {
    Job result{std::move(name), real(state_bits) + std::log2(seconds_per_state), charges, progress_};
    require_feasible(result, states_of(state_bits));
    return result;
}

Interval RbmSums::log_partition(long bits) {
    const bool over_visible = parameters_.bits() <= parameters_.units();
    const Job pass = log_z_job(parameters_.bits(), parameters_.units(), progress_);
    if (!total_ && exponentials() != nullptr)
        total_ = total_weight(seen_from(over_visible, *exponentials()), pass);
    if (total_ && suffices(total_->error, bits)) return total_->value.log_enclosure(total_->error);
    return precise_log_partition(over_visible, bits);
}

Interval RbmSums::precise_log_partition(bool over_visible, long bits) {
    const Factors<const Real*> parameters = seen_from(over_visible, parameters_);
    const std::size_t states = std::size_t{1} << parameters.bits();
    std::optional<Factors<Scaled>> side;
    std::optional<Sieve> sieve;
    double heavy = real(states);
    double sieving = 0;
    if (total_) {
        side = seen_from(over_visible, *exponentials());
        sieve.emplace(*side, total_->value, bits);
        sieving = real(side->units() + 32) * seconds_per_vector_term;
        heavy = sieve->count_heavy(job("finding the heavy states", side->bits(), sieving, false));
    }
    const double weighing = real(parameters.units() + 32) * seconds_per_precise_term(bits);
    const Job pass =
        job("log Z at high precision", parameters.bits(), sieving + heavy / real(states) * weighing, true);

    const PreciseForm form(parameters, bits);
    std::vector<LogSum> sums(part_count(pass, states));
    for_each_part(pass, states, [&](const Part& part) {
        PreciseForm::Sweep precise(form);
        std::optional<ProductForm<>::Sweep> rough;
        if (sieve) rough.emplace(sieve->form);
        Scaled light = Scaled::empty_sum();
        for (std::size_t state = part.begin; state < part.end; ++state) {
            if (rough && rough->weight(state).exponent() < sieve->lightest) {
                light = light + rough->weight(state);
            } else {
                sums[part.index].add(precise.log_weight(bits_of(state, parameters.bits())));
            }
        }
        if (light.is_empty_sum()) return;
        // Only its precision is raised: LogSum works at that of its largest term.
        sums[part.index].add(light.log_enclosure(sieve->error) + Interval(0, bits + 2 * base_precision));
    });
    LogSum sum;
    for (const LogSum& part : sums) {
        if (const auto logarithm = part.logarithm()) sum.add(*logarithm);
    }
    return *sum.logarithm();
}

std::vector<Interval> RbmSums::log_weights(const Vectors& vectors, long bits) {
    const double terms = real(parameters_.bits() / 2 + 2) * real(parameters_.units() + 1);
    const auto pass = [&](double seconds_per_term) {
        const double seconds = real(vectors.size()) * (terms * seconds_per_term + seconds_per_logarithm);
        Job result{"the likelihood", std::log2(seconds), true, progress_};
        require_feasible(result, std::to_string(vectors.size()) + " vectors");
        return result;
    };
    std::vector<Interval> result(vectors.size());
    const double error = scalar_error(parameters_.bits(), parameters_.units());
    if (suffices(error, bits) && exponentials() != nullptr) {
        const Factors<Scaled>& factors = *exponentials();
        for_each_part(pass(seconds_per_scaled_term), vectors.size(), [&](const Part& part) {
            Walker<Scaled> walker(factors);
            for (std::size_t i = part.begin; i < part.end; ++i) {
                result[i] = weight_of(walker.at(vectors[i]), Scaled()).log_enclosure(error);
            }
        });
        return result;
    }
    const Job precise_pass = pass(seconds_per_precise_term(bits) / 3);
    const PreciseForm form(parameters_, bits);
    for_each_part(precise_pass, vectors.size(), [&](const Part& part) {
        PreciseForm::Sweep sweep(form);
        for (std::size_t i = part.begin; i < part.end; ++i) result[i] = sweep.log_weight(vectors[i]);
    });
    return result;
}

std::vector<Interval> RbmSums::visible_law(long bits) {
    const std::size_t width = parameters_.bits();
    const std::size_t states = table_size(width);
    const double terms = real(parameters_.units() + 32);
    std::vector<Interval> law(states);
    if (const Factors<Scaled>* factors = exponentials()) {
        const ProductForm form(*factors);
        const double error = 2 * form.weight_error() + real(width + 1) * scaled_rounding;
        if (suffices(error, bits)) {
            std::vector<Scaled> weights(states);
            const Job pass = job("the marginal", width, terms * seconds_per_vector_term, false);
            for_each_part(pass, form.block_count(), [&](const Part& part) {
                ProductForm<>::Sweep sweep(form);
                for (auto i = part.begin * form.block_size(); i < part.end * form.block_size(); ++i) {
                    weights[i] = sweep.weight(i);
                }
            });
            const Scaled sum = pairwise_sum<Scaled>(weights);
            for (std::size_t i = 0; i < states; ++i) law[i] = (weights[i] / sum).enclosure(error);
            return law;
        }
    }
    const Job pass = job("the marginal", width, terms * seconds_per_precise_term(bits), true);
    const PreciseForm form(parameters_, bits);
    for_each_part(pass, states, [&](const Part& part) {
        PreciseForm::Sweep sweep(form);
        for (std::size_t i = part.begin; i < part.end; ++i) law[i] = sweep.log_weight(bits_of(i, width));
    });
    LogSum sum;
    for (const Interval& log_weight : law) sum.add(log_weight);
    const Interval log_z = *sum.logarithm();
    for (Interval& entry : law) entry = exp(entry - log_z);
    return law;
}

}  // namespace boltzcheck::numerics
