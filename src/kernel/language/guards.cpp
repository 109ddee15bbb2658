#include "kernel/language/guards.hpp"

#include <algorithm>

#include "base/support/work.hpp"
#include "kernel/algebra/form_cache.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/language/operators.hpp"
#include "kernel/logic/scope.hpp"
#include "kernel/model/formulas.hpp"
#include "kernel/model/stages.hpp"

namespace boltzcheck {
namespace {

/// For a product of masses and of factors that are never 0.
std::optional<Guard> atom_as_guard(const Atom& atom) {
    Form rest = simplified_form(atom.value);
    Guard present;
    std::erase_if(rest.monomial, [&](const Power& power) {
        const GeneratorPtr mass = mass_of(power.base);
        const bool vanishes =
            mass && power.base->kind != Generator::Kind::filled && power.exponent.sign() > 0;
        if (vanishes) present.push_back({mass, true});
        return vanishes;
    });
    const Signs otherwise = sign(rest);
    if (present.empty() || !is_strict(otherwise)) return std::nullopt;
    const bool if_present = may_be(atom.signs, otherwise);
    const bool if_absent = may_be(atom.signs, Signs::zero);
    if (if_present && !if_absent) return present;
    if (if_absent && !if_present && present.size() == 1) return Guard{{present.front().mass, false}};
    return std::nullopt;
}

/// For a variable's own entry x, the value of `x if x != 0 else 1`. That is what fixes its filled value
/// where it is 0, about which nothing else is ever assumed but that it is positive.
std::optional<Real> filled_entry(const Guard& guard, const Value& inside, const Value& outside) {
    if (guard.size() != 1 || !guard.front().present || !inside.is_number() || !outside.is_number())
        return std::nullopt;
    const GeneratorPtr& mass = guard.front().mass;
    const Operation* entry = operation_of(inside.number());
    const Rational* other = outside.number().plain();
    if (entry == nullptr || other == nullptr || *other != 1) return std::nullopt;
    const bool shares = entry->kind == Operation::Kind::share;
    const Operation* symbol = shares ? operation_of(entry->first) : entry;
    if (shares != (mass->range.simplex != nullptr) || symbol->kind != Operation::Kind::symbol ||
        std::is_neq(compare(*symbol->form, form_of(mass)))) {
        return std::nullopt;
    }
    return real_of(filled_of(mass)) * (shares ? entry->second : 1);
}

}  // namespace

std::optional<Guard> as_guard(const Prop& open) {
    if (open.kind() == Prop::Kind::atom) return atom_as_guard(open.atom());
    if (open.kind() != Prop::Kind::all) return std::nullopt;
    Guard guard;
    for (const Prop& part : open.parts()) {
        const std::optional<Guard> more = as_guard(part);
        if (!more) return std::nullopt;
        guard.insert(guard.end(), more->begin(), more->end());
    }
    return guard;
}

Prop as_prop(const Guard& guard) {
    std::vector<Prop> parts;
    for (const auto& [mass, present] : guard)
        parts.emplace_back(real_of(form_of(mass)), present ? Signs::positive : Signs::zero);
    return Prop::all(parts);
}

Real indicator(const Guard& guard) {
    FormCache* cache = context().forms;
    if (cache == nullptr || guard.size() != 1 || !guard.front().present) return real_of(indicator_of(guard));
    const auto known = cache->indicators.find(guard.front().mass);
    if (known != cache->indicators.end()) return known->second;
    return cache->indicators.emplace(guard.front().mass, real_of(indicator_of(guard))).first->second;
}

Prop where(const Guard& guard, const Prop& prop) {
    if (guard.empty()) return prop;
    if (prop.kind() == Prop::Kind::atom && may_be(prop.atom().signs, Signs::zero))
        return {indicator(guard) * prop.atom().value, prop.atom().signs};
    return Prop::any({!as_prop(guard), prop});
}

GuardedList with_guards(const Value& list) {
    const GuardedList* guarded = list.guarded_list();
    const Values& elements = guarded != nullptr ? guarded->elements : list.list();
    charge(2 * elements.size());
    return guarded != nullptr ? *guarded : GuardedList{elements, std::vector<Guard>(elements.size())};
}

const std::vector<Guard>& shared_guards(const Value& a, const Value& b) {
    if (a.guarded_list() == nullptr || b.guarded_list() == nullptr ||
        a.guarded_list()->guards != b.guarded_list()->guards)
        throw Unknown(needs_each_support);
    return a.guarded_list()->guards;
}

Value merged(const Guard& guard, const Value& inside, const Value& outside) {
    if (const std::optional<Real> filled = filled_entry(guard, inside, outside)) return *filled;
    if (inside.is_number() && outside.is_number()) {
        const Real holds = indicator(guard);
        return holds * inside.number() + (1 - holds) * outside.number();
    }
    if (inside.is_truth() && outside.is_truth()) {
        const Prop holds = as_prop(guard);
        return Prop::all({Prop::any({!holds, inside.prop()}), Prop::any({holds, outside.prop()})});
    }
    if (!inside.is_list() || !outside.is_list() || inside.list().size() != outside.list().size())
        throw Unknown(needs_each_support);
    Values elements;
    for (std::size_t i = 0; i < inside.list().size(); ++i)
        elements.push_back(merged(guard, inside.list()[i], outside.list()[i]));
    return elements;
}

Value conditional(const Prop& test, const std::function<Value(bool holds)>& value) {
    const Prop open = residue(test);
    for (const bool holds : {true, false}) {
        const std::optional<Guard> guard =
            open.truth() == Truth::unknown ? as_guard(holds ? open : !open) : std::nullopt;
        if (!guard) continue;
        const Literal first = guard->front();
        const Value inside = under(*guard, [&] { return value(holds); });
        const auto otherwise = [&] { return value(!holds); };
        // The opposite of several literals is no guard, so that branch does without one.
        return merged(*guard, inside,
                      guard->size() == 1 ? under({{first.mass, !first.present}}, otherwise)
                                         : on_some_supports(otherwise));
    }
    return value(branch(open));
}

Value guarded_rbm(const Value& weights, const Value& visible_bias, const Value& hidden_bias) {
    GuardedRbm rbm;
    for (const Guard& guard : shared_guards(weights, hidden_bias)) rbm.indicators.push_back(indicator(guard));
    rbm.all_units.visible_bias = visible_bias.numbers();
    try {
        for (const Value& row : weights.guarded_list()->elements)
            rbm.all_units.weights.push_back(row.numbers());
        rbm.all_units.hidden_bias = Value(hidden_bias.guarded_list()->elements).numbers();
        check_shape(Model(rbm.all_units));
    } catch (const InputError&) {
        throw Unknown(needs_each_support);
    }
    return rbm;
}

Reals marginal(const GuardedRbm& rbm) {
    const auto exponential = [](const Real& parameter) { return exp(parameter); };
    Reals law = rbm_weights(rbm.all_units, exponential, rbm.indicators);
    const Real share = inverse(pairwise_sum<Real>(law));
    for (Real& mass : law) mass *= share;
    return law;
}

Reals guarded_push(const Reals& law, const GuardedList& layers) {
    return on_some_supports([&] {
        std::vector<Stage> stages;
        for (std::size_t i = 0; i < layers.elements.size(); ++i) {
            if (i == 0 || layers.guards[i] != layers.guards[i - 1])
                stages.push_back({indicator(layers.guards[i]), {}});
            stages.back().layers.push_back(layers.elements[i].layer());
        }
        return push_through(law, stages);
    });
}

Real hidden_units(const GuardedRbm& rbm) { return pairwise_sum<Real>(rbm.indicators); }

}  // namespace boltzcheck
