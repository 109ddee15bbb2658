#include "trusted/claims/walk.hpp"

#include <cmath>
#include <utility>

#include "trusted/claims/stored_value.hpp"
#include "trusted/support/work.hpp"

namespace boltzcheck {
namespace {

using Kind = Statement::Kind;

// How much dearer than the rest the first elements may be, when their cost is extrapolated. A variable's
// first cases are those with the fewest zeros, and the dearest by far.
constexpr Work unevenness_of_loops = 3;
constexpr Work unevenness_of_cases = 12;

/// FNV-1a. A collision could only make an instance pass for a repeat, and so go uncounted.
std::uint64_t digest_of(const Path& path, const std::string& choice) {
    std::uint64_t digest = path.empty() ? 0xCBF29CE484222325U : path.back().digest;
    for (const char byte : choice + ";")
        digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return digest;
}

Value nested(const std::vector<std::size_t>& shape, std::size_t level, Reals::const_iterator& next) {
    if (level == shape.size()) return *next++;
    Values rows;
    for (std::size_t i = 0; i < shape[level]; ++i) rows.push_back(nested(shape, level + 1, next));
    return rows;
}

}  // namespace

Walker::Walker(const Claim& claim, const BoundParameters& bound, WitnessStore& witnesses, Rules rules)
    : statements_(claim.body->statements),
      witnesses_(witnesses),
      rules_(std::move(rules)),
      interpreter_(max_evaluation_depth,
                   [&witnesses](const std::string& name, const Values& arguments) {
                       return witnesses.call_finder(name, arguments);
                   }),
      frame_(bound.frame) {
    for (std::size_t line = 0; line < statements_.size(); ++line) {
        if (statements_[line].kind == Kind::loop || statements_[line].kind == Kind::forall)
            last_binder_ = line;
    }
}

void Walker::walk(Route& route) {
    route_ = &route;
    path_.clear();
    current_ = {};
    const std::size_t witnesses_before = witnesses_.all().size();
    try {
        proceed(0, {});
    } catch (const OutOfWork&) {
        witnesses_.truncate(witnesses_before);
        throw;
    }
    coverage_.instances += current_.instances;
    coverage_.met += current_.met;
    coverage_.assumptions_tested += current_.assumptions_tested;
    coverage_.unsettled.insert(coverage_.unsettled.end(), current_.unsettled.begin(),
                               current_.unsettled.end());
    coverage_.partial = coverage_.partial || current_.partial;
    coverage_.digests.merge(current_.digests);
}

bool Walker::is_finished() const {
    if (findings_.at_limit || (rules_.symbolic && !findings_.doubt.empty())) return true;
    const std::optional<Failure>& failure = findings_.failure;
    return failure && !failure->witnessed && (failure->undefined.empty() || !rules_.wants_false);
}

std::optional<Culprit> Walker::culprit(const Failure& failure) {
    if (!failure.undefined.empty() || failure.statement->kind != Kind::show) return std::nullopt;
    Frame frame = failure.frame;
    return interpreter_.culprit(failure.statement->value, frame);
}

void Walker::proceed(std::size_t line, PathState state) {
    for (; line < statements_.size(); ++line) {
        const Statement& statement = statements_[line];
        bool goes_on = true;
        switch (statement.kind) {
            case Kind::loop:
                return loop(line, state);
            case Kind::forall: {
                Variable variable{};
                if (!attempt(statement, state, [&] { variable = variable_of(statement); })) return;
                return forall(line, 0, variable, state);
            }
            case Kind::assume:
                goes_on = assume(statement, state);
                break;
            case Kind::let:
                goes_on = attempt(statement, state, [&] {
                    frame_[statement.names.front().slot] = interpreter_.evaluate(statement.value, frame_);
                });
                break;
            case Kind::exists:
                // After a failure, only the lines above a witness can still change the verdict.
                if (findings_.failure) return;
                state.witnessed = true;
                goes_on = attempt(statement, state, [&] { witness(statement, state); });
                break;
            case Kind::show:
                goes_on = show(statement, state);
                break;
            default:
                break;
        }
        if (!goes_on) return;
    }
    current_.met += state.assumed ? 1 : 0;
    current_.instances += state.shown ? 1 : 0;
}

/// False if `action` found no value, which is then on record as a failure or a doubt.
template <class Action>
bool Walker::attempt(const Statement& statement, PathState state, const Action& action) {
    try {
        blaming(statement.value.span.source != nullptr ? statement.value.span : statement.span, action);
        return true;
    } catch (const Undefined& fault) {
        fail(statement, state, fault.what());
    } catch (const LimitReached& fault) {
        findings_.doubt.clear();
        findings_.at_limit = true;
        doubt(statement, fault.what());
    } catch (const Unknown& fault) {
        doubt(statement, fault.what());
    } catch (const InputError& fault) {
        // What a dropped assumption guards against, such as a bad index, is no mistake in the file.
        if (state.assumed) throw;
        doubt(statement, fault.cause());
    }
    return false;
}

bool Walker::assume(const Statement& statement, PathState& state) {
    const std::size_t ordinal = coverage_.assumptions_tested + current_.assumptions_tested++;
    Truth met = Truth::unknown;
    const auto test = [&] {
        try {
            met = interpreter_.test(statement.value, frame_);
        } catch (const Undefined&) {
            met = Truth::no;
        } catch (const LimitReached&) {
            if (!rules_.symbolic) throw;
        } catch (const Unknown&) {
            met = Truth::unknown;
        }
    };
    if (!rules_.passed_over.contains(ordinal) && !attempt(statement, state, test)) return false;
    if (met != Truth::unknown) return met == Truth::yes;
    current_.unsettled.push_back(ordinal);
    state.assumed = false;
    return rules_.symbolic;
}

bool Walker::show(const Statement& statement, PathState& state) {
    Truth holds = Truth::unknown;
    if (attempt(statement, state, [&] { holds = interpreter_.test(statement.value, frame_); })) {
        if (holds == Truth::no) fail(statement, state, "");
        if (holds == Truth::unknown) {
            doubt(statement, rules_.symbolic ? "the signs of the normal form do not settle it"
                                             : "enclosures overlap, or a test can only say yes");
        }
    }
    state.shown = state.shown && holds == Truth::yes;
    // After a doubt, a later line may still refute the claim.
    return holds != Truth::no && !is_finished();
}

void Walker::witness(const Statement& statement, PathState state) {
    const Value value = state.has_symbols ? interpreter_.evaluate(statement.value, frame_)
                                          : witnesses_.value(statement, path_, interpreter_, frame_);
    require_numbers(value);
    const std::size_t count = statement.names.size();
    if (count > 1 && (!value.is_list() || value.list().size() != count)) {
        throw InputError(std::to_string(count) + " names need a list of as many, not " + value.description());
    }
    for (std::size_t i = 0; i < count; ++i)
        frame_[statement.names[i].slot] = count == 1 ? value : value.list()[i];
}

void Walker::loop(std::size_t line, PathState state) {
    const Statement& statement = statements_[line];
    Value list;
    std::size_t length = 0;
    const auto evaluate = [&] {
        list = interpreter_.evaluate(statement.value, frame_);
        length = list.list().size();
    };
    if (!attempt(statement, state, evaluate)) return;
    if (length == 0 && state.witnessed) return doubt(statement, "the loop after a witness is empty");

    const auto picks = route_->elements(path_, length);
    current_.partial = current_.partial || picks.has_value();
    each_index(picks ? picks->size() : length, unevenness_of_loops, [&](std::size_t i) {
        const std::size_t index = picks ? (*picks)[i] : i;
        choose({&statement.names.front(), list.list().at(index), index, std::nullopt,
                digest_of(path_, std::to_string(index))},
               line == last_binder_, [&] { proceed(line + 1, state); });
    });
}

Variable Walker::variable_of(const Statement& statement) {
    Variable variable{statement.domain, 1, {}};
    double parts = 1;
    for (const Expr& size : statement.sizes) {
        const std::size_t number =
            blaming(size.span, [&] { return interpreter_.evaluate(size, frame_).count(); });
        const double length =
            is_distribution(statement.domain) ? std::exp2(number) : static_cast<double>(number);
        check_list_length(parts *= std::max(length, 1.0));
        variable.shape.push_back(static_cast<std::size_t>(length));
        variable.count *= variable.shape.back();
    }
    return variable;
}

void Walker::forall(std::size_t line, std::size_t name, const Variable& variable, PathState state) {
    const std::vector<Name>& names = statements_[line].names;
    if (name == names.size()) return proceed(line + 1, state);
    state.has_symbols = rules_.symbolic;
    current_.partial = current_.partial || !rules_.symbolic;
    each_index(route_->cases(variable), unevenness_of_cases, [&](std::size_t index) {
        charge(8 * variable.count);
        const Reals numbers = route_->point(path_, variable, index);
        auto next = numbers.begin();
        const Value value = nested(variable.shape, 0, next);
        choose({&names[name], value, index, variable, rules_.symbolic ? 0 : digest_of(path_, text_of(value))},
               line == last_binder_ && name + 1 == names.size(),
               [&] { forall(line, name + 1, variable, state); });
    });
}

template <class Visit>
void Walker::each_index(std::size_t count, Work unevenness, const Visit& visit) {
    const Work start = work_done();
    for (std::size_t i = 0; i < count && !is_finished(); ++i) {
        const Work spent = work_done() - start;
        if (rules_.impatient && i > 0 && spent > work_left() / 16 &&
            spent / i / unevenness > work_left() / (count - i))
            throw OutOfWork();
        visit(i);
    }
}

/// The `last` choice of a path completes an instance, and one that an earlier walk visited is not counted
/// again.
template <class Continue>
void Walker::choose(Choice choice, bool last, const Continue& go_on) {
    charge(6);
    if (last && !rules_.symbolic) {
        if (coverage_.digests.contains(choice.digest)) return;
        current_.digests.insert(choice.digest);
    }
    frame_[choice.name->slot] = choice.value;
    path_.push_back(std::move(choice));
    go_on();
    path_.pop_back();
}

void Walker::fail(const Statement& statement, PathState state, const std::string& undefined) {
    // A false line says more than an undefined one, and either says more than a bad witness.
    const std::optional<Failure>& known = findings_.failure;
    if (known && (state.witnessed || (!known->witnessed && !undefined.empty()))) return;
    findings_.failure = Failure{path_, frame_, &statement, undefined, state.witnessed};
}

void Walker::doubt(const Statement& statement, const std::string& cause) {
    if (!findings_.doubt.empty()) return;
    constexpr std::size_t longest_instance = 200;
    const std::string instance = rules_.symbolic ? "" : key_of(path_);
    const bool named = !instance.empty() && instance.size() <= longest_instance;
    findings_.doubt =
        "line " + std::to_string(statement.span.line()) + (named ? ", at " + instance : "") + ": " + cause;
}

}  // namespace boltzcheck
