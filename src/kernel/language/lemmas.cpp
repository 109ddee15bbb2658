#include "kernel/language/lemmas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/support/text.hpp"
#include "kernel/language/embedded.hpp"

namespace boltzcheck {
namespace {

using Kind = Statement::Kind;

bool holds(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

const Claim* claim_named(const std::string& id, const std::vector<const ClaimsById*>& scopes) {
    for (const ClaimsById* scope : scopes) {
        if (const auto found = scope->find(id); found != scope->end()) return found->second;
    }
    return nullptr;
}

const Claim& find_lemma(const Span& id, const std::vector<const ClaimsById*>& scopes) {
    const std::string text = id.text();
    if (const Claim* lemma = claim_named(text, scopes)) return *lemma;
    std::vector<std::string> known;
    for (const ClaimsById* scope : scopes) {
        for (const auto& [other, claim] : *scope) known.push_back(other);
    }
    throw id.error(
        fmt::format("there is no claim '{}' in this file or its imports{}", text, suggestion(text, known)));
}

std::vector<std::string> variables_of(const Claim& claim) {
    std::vector<std::string> variables;
    for (const Statement& line : claim.body->statements) {
        if (line.kind != Kind::forall) continue;
        for (const Name& name : line.names) variables.push_back(name.text);
    }
    return variables;
}

/// Why the line cannot mean this lemma, if it cannot.
std::optional<InputError> misfit(const Statement& use, const Claim& lemma, const Claim& user) {
    for (const Statement& line : lemma.body->statements) {
        if (line.kind != Kind::exists) continue;
        return use.lemma_id.error(
            fmt::format("'{}' has an 'exists' line, so it cannot be used as a lemma", lemma.id));
    }
    const std::vector<std::string> variables = variables_of(lemma);
    std::vector<std::string> allowed = variables;
    allowed.insert(allowed.end(), lemma.parameters.begin(), lemma.parameters.end());

    std::set<std::string> bound;
    for (std::size_t i = 0; i < use.arguments.size(); ++i) {
        const std::string& name = use.arguments[i];
        if (!holds(allowed, name)) {
            return use.argument_spans[i].error(
                fmt::format("'{}' has no 'forall' variable or parameter '{}'; it has {}", lemma.id, name,
                            allowed.empty() ? "none" : join(allowed, ", ")));
        }
        if (!bound.insert(name).second) return use.argument_spans[i].error("'" + name + "' is given twice");
    }
    for (const std::string& name : variables) {
        if (bound.contains(name)) continue;
        return use.lemma_id.error(fmt::format("'{}' needs a value for its variable '{}'", lemma.id, name));
    }
    for (const std::string& name : lemma.parameters) {
        if (bound.contains(name) || holds(user.parameters, name) || dimension_named(lemma, name)) continue;
        return use.lemma_id.error(
            fmt::format("'{}' needs a value for its parameter '{}', since this claim has none of that name",
                        lemma.id, name));
    }
    return std::nullopt;
}

InputError circle(const Statement& use, const std::vector<const Claim*>& path) {
    std::vector<std::string> ids;
    for (auto step = std::find(path.begin(), path.end(), use.lemma); step != path.end(); ++step)
        ids.push_back((*step)->id);
    ids.push_back(use.lemma->id);
    return use.lemma_id.error("lemmas form a cycle: " + join(ids, " uses "));
}

/// `path` holds the claims that are being measured, whose depths read 0 meanwhile.
std::size_t depth_of(const Claim& claim, std::vector<const Claim*>& path, LemmaDepths& depths) {
    const auto [entry, is_new] = depths.try_emplace(&claim, 0);
    if (!is_new) return entry->second;
    path.push_back(&claim);
    std::size_t deepest = 0;
    for (const Statement& use : claim.body->statements) {
        if (use.kind != Kind::use) continue;
        const std::size_t depth =
            path.size() < max_lemma_depth ? depth_of(*use.lemma, path, depths) : max_lemma_depth;
        if (depth == 0) throw circle(use, path);
        if (depth == max_lemma_depth)
            throw use.lemma_id.error(fmt::format("lemmas nest beyond the limit of {}", max_lemma_depth));
        deepest = std::max(deepest, depth);
    }
    path.pop_back();
    return entry->second = deepest + 1;
}

}  // namespace

void resolve_use(Statement& use, const Claim& user, const std::vector<const ClaimsById*>& scopes) {
    use.lemma = &find_lemma(use.lemma_id, scopes);
    const std::optional<InputError> error = misfit(use, *use.lemma, user);
    if (!error) return;
    // The line may have been written for a built-in claim that has since been restated.
    const Claim* earlier = claim_named("earlier." + use.lemma->id, scopes);
    const bool fits = earlier != nullptr && earlier->file.starts_with(earlier_folder) &&
                      use.lemma->file.starts_with(builtin_prefix) && !misfit(use, *earlier, user);
    if (!fits) throw InputError(*error);
    use.lemma = earlier;
}

std::optional<Dimension> dimension_named(const Claim& lemma, const std::string& parameter) {
    for (const Statement& line : lemma.body->statements) {
        for (std::size_t depth = 0; depth < line.sizes.size(); ++depth) {
            const Expr& size = line.sizes[depth];
            if (size.parts.empty() && size.name == parameter) return Dimension{&line, depth};
        }
    }
    return std::nullopt;
}

void check_lemma_chains(const Claim& claim, LemmaDepths& depths) {
    std::vector<const Claim*> path;
    depth_of(claim, path, depths);
}

}  // namespace boltzcheck
