#include "prover/run/selection.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/support/error.hpp"
#include "base/support/text.hpp"
#include "kernel/language/builtins.hpp"
#include "kernel/language/embedded.hpp"
#include "kernel/language/syntax.hpp"
#include "printing/dependencies.hpp"

namespace boltzcheck {

bool Selector::matches(const std::string& id) const { return fnmatch(claims.c_str(), id.c_str(), 0) == 0; }

std::string to_string(const Selector& selector) {
    if (selector.file.empty()) return selector.claims;
    return selector.claims == "*" ? selector.file : selector.file + ":" + selector.claims;
}

bool is_builtin(const std::string& file) { return file.starts_with(builtin_prefix); }

Selection::Selection(const std::vector<Selector>& selectors, const SourceReader& read,
                     const std::vector<std::string>& catalogue) {
    if (selectors.size() > max_selectors) {
        throw InputError(fmt::format("the selection passes the limit of {} files and IDs", max_selectors));
    }
    for (const Selector& selector : selectors) {
        const bool builtin = selector.file.empty();
        if (!program_) program_.emplace(read);

        const auto [offer, is_new] = offered_.try_emplace(selector.file);
        if (is_new) {
            for (const std::string& file : builtin ? catalogue : std::vector{selector.file}) {
                if (file == prelude_name || (builtin && file.starts_with(earlier_folder))) continue;
                for (const Claim& claim : program_->load(file)) offer->second.push_back(&claim);
            }
        }
        bool picked = false;
        for (const Claim* claim : offer->second) {
            if (!selector.matches(claim->id)) continue;
            pick(*claim);
            picked = true;
        }
        if (picked) selectors_.push_back(selector);
    }
}

void Selection::pick(const Claim& claim) {
    const auto [entry, is_new] = by_id_.try_emplace(claim.id, &claim);
    if (is_new) {
        claims_.push_back(&claim);
        if (!builtin_names_.contains(claim.file)) add_file(claim.file);
    } else if (entry->second != &claim) {
        const bool own = !is_builtin(claim.file);
        const Claim& here = own ? claim : *entry->second;
        const Claim& there = own ? *entry->second : claim;
        throw InputError({here.file, here.line, 1},
                         fmt::format("the claim '{}' is selected twice: here, and in {}", claim.id,
                                     printable(there.file)));
    }
}

void Selection::add_file(const std::string& file) {
    Sources needed = program_->sources_of(file);
    std::set<std::string>& names = builtin_names_[file];
    for (const auto& [source, text] : needed) {
        if (!is_builtin(source)) continue;
        for (const auto& [name, definition] : program_->definitions_of({source})) names.insert(name);
    }
    sources_.merge(needed);
}

std::vector<const Definition*> Selection::redefinitions(const Claim& claim) const {
    std::vector<const Definition*> used = dependencies(claim.body->usage);
    std::erase_if(used, [&](const Definition* definition) {
        const std::string& name = definition->name.text;
        const bool hides = builtin_names_.at(claim.file).contains(name) || find_builtin(name) != nullptr;
        return !hides || is_builtin(definition->span.source->name());
    });
    return used;
}

const Claim* Selection::find(const std::string& id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
}

std::vector<std::string> Selection::candidates() const {
    std::vector<std::string> ids;
    for (const auto& [file, claims] : offered_) {
        for (const Claim* claim : claims) ids.push_back(claim->id);
    }
    return ids;
}

Selection builtin_selection() { return {{{"", "*"}}, builtin_text, builtin_files()}; }

std::vector<std::string> builtin_files() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) names.emplace_back(file.name);
    return names;
}

std::string builtin_text(const std::string& name) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.name == name) return std::string(file.text);
    }
    throw InputError({name}, "there is no such built-in file" + suggestion(name, builtin_files()));
}

}  // namespace boltzcheck
