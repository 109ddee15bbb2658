#include "kernel/claims/walk.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/support/work.hpp"
#include "kernel/algebra/form_cache.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/claims/use.hpp"
#include "kernel/claims/variable.hpp"
#include "kernel/language/finders.hpp"
#include "kernel/language/guards.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

using Kind = Statement::Kind;
using Cause = Doubt::Cause;

std::uint64_t digest_of(const Path& path) { return path.empty() ? 0xCBF29CE484222325U : path.back().digest; }

/// FNV-1a. A collision could only make an instance pass for a repeat, or give it another's witness.
std::uint64_t extended(std::uint64_t digest, const std::string& part) {
    for (const char byte : part + ";") digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return digest;
}

std::uint64_t extended(std::uint64_t digest, const Real& constant, int depth) {
    const Operation* step = operation_of(constant);
    if (step == nullptr) return extended(digest, constant.plain()->to_string());
    digest = extended(digest, "(" + std::to_string(static_cast<int>(step->kind)));
    return depth == 0 ? digest : extended(extended(digest, step->first, depth - 1), step->second, depth - 1);
}

std::uint64_t extended(std::uint64_t digest, const Value& point) {
    constexpr int deepest = 6;
    charge(3);
    if (!point.is_list()) return extended(digest, point.number(), deepest);
    for (const Value& element : point.list()) digest = extended(digest, element);
    return extended(digest, "]");
}

/// Whether a value is constants, nested as those of the pattern are.
bool has_shape_of(const Value& pattern, const Value& value) {
    if (pattern.is_number()) return value.is_number() && value.number().is_constant();
    return value.is_list() && std::ranges::equal(pattern.list(), value.list(), has_shape_of);
}

void require_in_domain(const Variable& variable, const Reals& numbers) {
    // The point was paid for by its size, so the number of rounds that fit a budget does not depend on this.
    const Work allowance = work_left();
    const SeparateMeter meter;
    const Budget budget(allowance);
    const Truth inside =
        std::ranges::all_of(numbers, &Real::is_constant) ? membership(variable, numbers).truth() : Truth::no;
    if (inside == Truth::no) throw Forged("the instance's " + variable.name + " is outside its domain");
    if (inside == Truth::unknown)
        throw Unknown("the instance's " + variable.name + " was not shown to be in its domain");
}

bool has_unknown_part(const Prop& prop) {
    if (prop.kind() == Prop::Kind::truth) return prop.truth() == Truth::unknown;
    return prop.kind() != Prop::Kind::atom && std::ranges::any_of(prop.parts(), has_unknown_part);
}

/// Whether it asks which masses are 0, though no guard can say so. A case for each support settles that
/// faster.
bool is_about_supports(const Real& value) {
    const Form form = simplified_form(value);
    const Signs signs = sign(form);
    return (signs == Signs::nonnegative || signs == Signs::nonpositive) &&
           std::ranges::any_of(generators_of(form),
                               [](const GeneratorPtr& each) { return mass_of(each) != nullptr; });
}

}  // namespace

Walker::Walker(const BoundParameters& bound, Rules rules)
    : claim_(*bound.claim.body),
      rules_(std::move(rules)),
      statements_(claim_.statements.begin(),
                  rules_.lines == Lines::all
                      ? claim_.statements.end()
                      : std::ranges::find(claim_.statements, Kind::exists, &Statement::kind)),
      observer_(rules_.observer != nullptr ? *rules_.observer : nobody_),
      interpreter_(max_evaluation_depth, std::bind_front(&Walker::call_finder, this)),
      frame_(bound.frame) {
    if (!bound.exclusion.empty()) throw Unknown("it needs " + bound.exclusion);
    if (rules_.proofs != nullptr) {
        reasoning_.emplace(claim_, frame_, path_, *rules_.proofs, observer_);
        interpreter_.on_return = std::bind_front(&Observer::returned, &observer_);
    }
    for (std::size_t line = 0; line < statements_.size(); ++line) {
        if (statements_[line].kind == Kind::loop || statements_[line].kind == Kind::forall)
            last_binder_ = line;
    }
}

void Walker::walk(Route& route) {
    route_ = &route;
    path_.clear();
    current_ = {};
    FormCache forms;
    const Temporarily own(context(), {.forms = is_symbolic() ? &forms : nullptr,
                                      .denominators = rules_.denominators,
                                      .room = rules_.room});
    std::optional<Scope> outermost;
    if (reasoning_) outermost.emplace(*reasoning_, *reasoning_);
    proceed(0, {});
    coverage_.instances += current_.instances;
    coverage_.met += current_.met;
    if (!coverage_.first_met) coverage_.first_met = std::move(current_.first_met);
    coverage_.assumptions_tested += current_.assumptions_tested;
    coverage_.unsettled.insert(coverage_.unsettled.end(), current_.unsettled.begin(),
                               current_.unsettled.end());
    coverage_.partial = coverage_.partial || current_.partial;
    coverage_.digests.merge(current_.digests);
    coverage_.witnesses.merge(current_.witnesses);
}

bool Walker::is_finished() const {
    if (findings_.at_limit || (is_symbolic() && findings_.doubted)) return true;
    const std::optional<Failure>& failure = findings_.failure;
    return failure && !failure->witnessed && (failure->undefined.empty() || !rules_.wants_false);
}

/// Each pass of a loop and each case comes through here, so the facts that it adds end with it.
void Walker::proceed(std::size_t line, PathState state, const Prop& given) {
    std::optional<Scope> scope;
    if (is_symbolic()) scope.emplace(Scope::current());
    if (scope && given.truth() != Truth::yes) {
        state.assumed = false;
        if (!attempt(statements_[std::min(line, statements_.size() - 1)], state,
                     [&] { scope->facts.add(given); }))
            return;
    }
    for (; line < statements_.size(); ++line) {
        if (scope) {
            reasoning_.value().line = statements_[line].span.line();
            observer_.reaches(statements_[line], frame_);
            scope->open_sign.reset();
        }
        try {
            if (!run(line, state)) return;
        } catch (const NeedsCases& open) {
            return split(line, state, open.question);
        }
    }
    if (state.assumed && current_.met++ == 0 && !is_symbolic()) current_.first_met = path_;
    current_.instances += state.shown ? 1 : 0;
}

/// False if the lines below are not to be run, or have been.
bool Walker::run(std::size_t line, PathState& state) {
    const Statement& statement = statements_[line];
    switch (statement.kind) {
        case Kind::loop:
            loop(line, state);
            return false;
        case Kind::forall: {
            Variable variable{};
            if (attempt(statement, state, [&] { variable = variable_of(statement, interpreter_, frame_); }))
                forall(line, 0, variable, state);
            return false;
        }
        case Kind::assume:
            return assume(statement, state);
        case Kind::let:
            return attempt(statement, state, [&] {
                frame_[statement.names.front().slot] = interpreter_.evaluate(statement.value, frame_);
            });
        case Kind::exists:
            // After a failure, only the lines above a witness can still change the verdict.
            if (findings_.failure) return false;
            state.witnessed = true;
            return attempt(statement, state, [&] { bind_witness(statement, state); });
        case Kind::use:
            if (is_symbolic()) use_lemma(statement, claim_, interpreter_, frame_, *rules_.proofs, observer_);
            return true;
        case Kind::show:
            return rules_.lines == Lines::premises || show(statement, state);
        default:
            return true;
    }
}

void Walker::split(std::size_t line, PathState state, const Prop& question) {
    std::vector<int>& cases = reasoning_.value().cases;
    for (int side = 1; side <= 2 && !is_finished(); ++side) {
        cases.push_back(side);
        proceed(line, state, side == 1 ? question : !question);
        cases.pop_back();
    }
}

/// For a line that is stuck on no goal, as when a limit's rate may be 0. The sign may not be what it lacks,
/// so this goes only a few cases deep.
void Walker::try_cases_on_open_sign() const {
    if (!reasoning_ || reasoning_->cases.size() >= tuning::deepest_guess) return;
    const std::optional<Atom>& open = Scope::current()->open_sign;
    if (open && !is_about_supports(open->value)) throw NeedsCases{{open->value, open->signs}};
}

bool Walker::may_split_on(const OpenSign& open) const {
    return reasoning_ && reasoning_->cases.size() < max_nested_cases && !open.value.is_constant() &&
           !is_about_supports(open.value);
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
        findings_.at_limit = true;
        doubt(statement, {Cause::limit, fault.what()});
    } catch (const OpenSign& fault) {
        const bool branches = fault.need == OpenSign::Need::branch;
        if (branches && may_split_on(fault)) throw NeedsCases{{fault.value, fault.signs}};
        if (branches && reasoning_ && reasoning_->cases.size() == max_nested_cases) {
            doubt(statement, {Cause::too_many_cases});
        } else if (!branches && reasoning_ && !fault.value.is_constant()) {
            doubt(statement, {Cause::open_operand, fault.what(), {fault.value, fault.signs}});
        } else {
            doubt(statement, {Cause::no_value, fault.what()});
        }
    } catch (const Unknown& fault) {
        try_cases_on_open_sign();
        doubt(statement, {Cause::no_value, fault.what()});
    } catch (const InputError& fault) {
        // What an open assumption guards against, such as a bad index, is no mistake in the file.
        if (state.assumed) throw;
        doubt(statement, {Cause::no_value, fault.cause()});
    }
    return false;
}

bool Walker::assume(const Statement& statement, PathState& state) {
    const std::size_t ordinal = coverage_.assumptions_tested + current_.assumptions_tested++;
    Truth met = Truth::unknown;
    const auto test = [&] {
        bool defined = false;
        try {
            const Prop assumed = interpreter_.condition(statement.value, frame_);
            defined = true;
            met = residue(assumed).truth();
            if (is_symbolic() && met == Truth::unknown) Scope::current()->facts.add(assumed);
        } catch (const Undefined&) {
            met = defined ? Truth::unknown : Truth::no;
        } catch (const LimitReached&) {
            if (!is_symbolic()) throw;
        } catch (const OpenSign& open) {
            // That it is defined is a part of what is assumed.
            if (may_split_on(open)) throw NeedsCases{{open.value, open.signs}};
        } catch (const Unknown&) {
            met = Truth::unknown;
        }
    };
    if (!rules_.passed_over.contains(ordinal) && !attempt(statement, state, test)) return false;
    if (met != Truth::unknown) return met == Truth::yes;
    current_.unsettled.push_back(ordinal);
    state.assumed = false;
    return is_symbolic();
}

bool Walker::show(const Statement& statement, PathState& state) {
    Prop left = Truth::unknown;
    const auto establish = [&] {
        const Prop shown = interpreter_.condition(statement.value, frame_);
        if (!is_symbolic()) return static_cast<void>(left = shown);
        left = Scope::current()->establish(shown);
        if (left.truth() == Truth::yes) Scope::current()->facts.add_known(shown);
    };
    if (attempt(statement, state, establish) && left.truth() != Truth::yes) {
        if (has_unknown_part(left)) try_cases_on_open_sign();
        if (left.truth() == Truth::no) {
            fail(statement, state, "");
        } else if (left.kind() == Prop::Kind::truth) {
            doubt(statement, {is_symbolic() ? Cause::open_sign : Cause::overlap});
        } else {
            doubt(statement, {Cause::open_goal, "", left});
        }
    }
    state.shown = state.shown && left.truth() == Truth::yes;
    // After a doubt, a later line may still refute the claim.
    return left.truth() != Truth::no && !is_finished();
}

Value Walker::call_finder(const std::string& finder, const Values& arguments) {
    const auto is_variable = [](const Choice& choice) { return choice.variable.has_value(); };
    if (rules_.witnesses == nullptr || (is_symbolic() && std::ranges::any_of(path_, is_variable)))
        throw Unknown("a finder gives witnesses for single instances, not for symbols");
    finder_called_ = true;
    return stand_in(finder, arguments);
}

/// Any numbers will do as a witness, but its shape is that of what the claim writes.
Value Walker::constant_witness(const Statement& statement) {
    const std::pair key(&statement, digest_of(path_));
    for (const Coverage* filed : {&coverage_, &current_}) {
        if (const auto known = filed->witnesses.find(key); known != filed->witnesses.end())
            return known->second;
    }
    finder_called_ = false;
    Value value = interpreter_.evaluate(statement.value, frame_);
    require_numbers(value);
    if (rules_.witnesses != nullptr) {
        Value offered =
            rules_.witnesses->witness(statement, path_, frame_, finder_called_ ? nullptr : &value);
        if (!has_shape_of(value, offered))
            throw Forged("the witness at line " + std::to_string(statement.span.line()) +
                         " has another shape than the claim gives it");
        value = std::move(offered);
    }
    return current_.witnesses[key] = value;
}

void Walker::bind_witness(const Statement& statement, PathState state) {
    const Value value =
        state.has_symbols ? interpreter_.evaluate(statement.value, frame_) : constant_witness(statement);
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
    const Values* elements = nullptr;
    const auto evaluate = [&] {
        list = interpreter_.evaluate(statement.value, frame_);
        // A witness needs a loop that is not empty, and guards may leave nothing.
        elements = list.guarded_list() != nullptr && !state.witnessed ? &list.guarded_list()->elements
                                                                      : &list.list();
    };
    if (!attempt(statement, state, evaluate)) return;
    const std::size_t length = elements->size();
    if (length == 0 && state.witnessed) return doubt(statement, {Cause::empty_loop});

    const auto picks = route_->elements(path_, length);
    current_.partial = current_.partial || picks.has_value();
    each_index(line, picks ? picks->size() : length, [&](std::size_t i) {
        const std::size_t index = picks ? (*picks)[i] : i;
        const Prop present =
            list.guarded_list() != nullptr ? as_prop(list.guarded_list()->guards[index]) : Truth::yes;
        choose({&statement.names.front(), elements->at(index), index, std::nullopt,
                extended(digest_of(path_), std::to_string(index))},
               line == last_binder_, [&] { proceed(line + 1, state, present); });
    });
}

void Walker::forall(std::size_t line, std::size_t name, Variable variable, PathState state) {
    const std::vector<Name>& names = statements_[line].names;
    if (name == names.size()) return proceed(line + 1, state);
    variable.name = names[name].text;
    state.has_symbols = is_symbolic();
    current_.partial = current_.partial || !is_symbolic();
    each_index(line, route_->cases(variable), [&](std::size_t index) {
        charge(8 * variable.count);
        const Reals numbers = route_->point(path_, variable, index);
        if (!is_symbolic()) require_in_domain(variable, numbers);
        const Value value = value_of(variable, numbers);
        choose({&names[name], value, index, variable, is_symbolic() ? 0 : extended(digest_of(path_), value)},
               line == last_binder_ && name + 1 == names.size(),
               [&] { forall(line, name + 1, variable, state); });
    });
}

template <class Visit>
void Walker::each_index(std::size_t line, std::size_t count, const Visit& visit) {
    const Work start = work_done();
    for (std::size_t i = 0; i < count && !is_finished(); ++i) {
        observer_.iterates(statements_[line], i, count, work_done() - start);
        visit(i);
    }
}

/// The `last` choice of a path completes an instance, and one that an earlier walk visited is not counted
/// again.
template <class Continue>
void Walker::choose(Choice choice, bool last, const Continue& go_on) {
    charge(6);
    if (last && !is_symbolic()) {
        if (coverage_.digests.contains(choice.digest)) return;
        current_.digests.insert(choice.digest);
    }
    frame_[choice.name->slot] = choice.value;
    path_.push_back(std::move(choice));
    go_on();
    path_.pop_back();
}

void Walker::fail(const Statement& statement, PathState state, const std::string& undefined) {
    // A line that no values reach may say anything.
    if (is_symbolic() && !state.assumed && Scope::current()->is_contradictory()) return;
    // No values may reach a case either, and then the proof is only stuck.
    if (reasoning_ && !reasoning_->cases.empty()) return doubt(statement, {Cause::fails_in_case});
    // A false line says more than an undefined one, and either says more than a bad witness.
    const std::optional<Failure>& known = findings_.failure;
    if (known && (state.witnessed || (!known->witnessed && !undefined.empty()))) return;
    findings_.failure = Failure{path_, frame_, &statement, undefined, state.witnessed};
}

void Walker::doubt(const Statement& statement, const Doubt& doubt) {
    findings_.doubted = true;
    observer_.doubts({statement.span.line(), path_, reasoning_ ? reasoning_->cases : std::vector<int>()},
                     doubt);
}

}  // namespace boltzcheck
