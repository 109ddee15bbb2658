#include "kernel/language/program.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "base/support/text.hpp"
#include "kernel/language/embedded.hpp"
#include "kernel/language/lemmas.hpp"
#include "kernel/language/parser.hpp"
#include "kernel/language/resolver.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t max_import_depth = 64;

struct Module {
    Source source;
    std::vector<Definition> definitions{};
    std::vector<Claim> claims{};
    ClaimsById by_id{};                  ///< Its own.
    Definitions visible{};               ///< Its own, and all that it imports and does not hide.
    std::set<const Module*> imported{};  ///< Directly or not.
};

bool is_builtin(const Source& source) { return source.name().starts_with(builtin_prefix); }

std::string where(const Span& span) {
    return printable(span.source->name()) + ":" + std::to_string(span.line());
}

std::string imported_name(const std::string& importer, const Import& import) {
    namespace fs = std::filesystem;
    const bool absolute = import.path.starts_with(builtin_prefix);
    const std::string path = import.path.substr(absolute ? builtin_prefix.size() : 0);
    if (path.empty() || path.front() == '/' || path.find('\0') != std::string::npos)
        throw import.span.error("an import is a path relative to this file, or builtin:PATH");
    const std::string prefix(absolute || importer.starts_with(builtin_prefix) ? builtin_prefix : "");
    const fs::path folder = absolute ? fs::path() : fs::path(importer.substr(prefix.size())).parent_path();
    return prefix + (folder / path).lexically_normal().string();
}

/// Users' definitions must come before the built-in ones, which they hide.
void make_visible(Definitions& visible, const Definition& definition, const Span& blame) {
    const auto [entry, added] = visible.emplace(definition.name.text, &definition);
    if (added || entry->second == &definition) return;
    if (is_builtin(*definition.span.source) && !is_builtin(*entry->second->span.source)) return;
    throw blame.error("'" + definition.name.text + "' is defined twice; it is also at " +
                      where(entry->second->span));
}

/// Each definition comes with what is to blame for a clash.
Definitions visible_among(const std::vector<std::pair<const Definition*, Span>>& named) {
    Definitions visible;
    for (const bool builtin : {false, true}) {
        for (const auto& [definition, blame] : named) {
            if (is_builtin(*definition->span.source) == builtin) make_visible(visible, *definition, blame);
        }
    }
    return visible;
}

/// Where a `use` looks for its lemma, in order.
std::vector<const ClaimsById*> lemma_scopes(const Module& module) {
    std::vector<const Module*> others(module.imported.begin(), module.imported.end());
    std::sort(others.begin(), others.end(), [](const Module* a, const Module* b) {
        return std::pair(is_builtin(a->source), a->source.name()) <
               std::pair(is_builtin(b->source), b->source.name());
    });
    std::vector<const ClaimsById*> scopes{&module.by_id};
    for (const Module* other : others) scopes.push_back(&other->by_id);
    return scopes;
}

}  // namespace

class Program::Loader {
public:
    explicit Loader(SourceReader read) : read_(std::move(read)) {
        prelude_ = load(std::string(prelude_name), nullptr).visible;
    }

    const Module& load(const std::string& name, const Import* cause) {
        if (const auto found = modules_.find(name); found != modules_.end()) return *found->second;
        if (cause != nullptr && std::find(loading_.begin(), loading_.end(), name) != loading_.end()) {
            throw cause->span.error("'" + printable(name) + "' imports itself");
        }
        if (cause != nullptr && loading_.size() > max_import_depth) {
            throw cause->span.error("imports nest beyond the limit of " + std::to_string(max_import_depth));
        }
        if (cause == nullptr) loading_.clear();
        auto module = std::make_unique<Module>(Module{Source(name, read(name, cause))});
        loading_.push_back(name);
        build(*module);
        loading_.pop_back();
        return *(modules_[name] = std::move(module));
    }

    [[nodiscard]] std::map<std::string, std::string> sources_of(const std::string& name) const {
        const Module& module = *modules_.at(name);
        std::set<const Module*> needed = module.imported;
        needed.insert({&module, modules_.at(std::string(prelude_name)).get()});
        std::map<std::string, std::string> sources;
        for (const Module* each : needed) sources.emplace(each->source.name(), each->source.text());
        return sources;
    }

    /// For a built-in file and its imports. The reader of an old certificate has none.
    [[nodiscard]] std::vector<std::string> earlier_files_of(const Module& module) const {
        std::vector<std::string> names;
        if (!is_builtin(module.source)) return names;
        for (const auto& [name, text] : sources_of(module.source.name())) {
            const std::string earlier = std::string(earlier_folder) + name.substr(builtin_prefix.size());
            if (exists(earlier)) names.push_back(earlier);
        }
        return names;
    }

private:
    [[nodiscard]] std::string read(const std::string& name, const Import* cause) const {
        try {
            return read_(name);
        } catch (const InputError& error) {
            if (cause == nullptr) throw;
            throw cause->span.error("cannot import '" + printable(name) + "': " + error.cause());
        }
    }

    [[nodiscard]] bool exists(const std::string& name) const {
        try {
            read_(name);
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    void build(Module& module) {
        ParsedFile parsed = parse_file(module.source);
        module.definitions = std::move(parsed.definitions);
        gather_definitions(module, parsed.imports);
        const Globals globals{module.visible, prelude_};
        for (Definition& definition : module.definitions) resolve(definition, globals);
        add_claims(module, parsed.claims, globals);
    }

    void gather_definitions(Module& module, const std::vector<Import>& imports) {
        std::vector<std::pair<const Definition*, Span>> named;
        const auto take = [&](const Module& other, const Import& import) {
            if (!module.imported.insert(&other).second) return;
            module.imported.insert(other.imported.begin(), other.imported.end());
            for (const auto& [name, definition] : other.visible) named.emplace_back(definition, import.span);
        };
        for (const Import& import : imports) {
            const Module& other = load(imported_name(module.source.name(), import), &import);
            take(other, import);
            if (is_builtin(module.source)) continue;
            for (const std::string& name : earlier_files_of(other)) take(load(name, &import), import);
        }
        for (const Definition& definition : module.definitions)
            named.emplace_back(&definition, definition.name.span);
        module.visible = visible_among(named);
    }

    void add_claims(Module& module, std::vector<ParsedClaim>& parsed, const Globals& globals) {
        ClaimsById& taken = is_builtin(module.source) ? builtin_ids_ : users_ids_;
        std::vector<std::shared_ptr<ClaimBody>> bodies;
        module.claims.reserve(parsed.size());  // Their addresses are kept.
        for (auto& [claim, body] : parsed) {
            for (const ClaimsById* known : {&taken, &module.by_id}) {
                const auto found = known->find(claim.id);
                if (found == known->end()) continue;
                throw body.id.error("the claim '" + claim.id + "' is defined twice; it is also at " +
                                    where(found->second->body->id));
            }
            resolve(body, globals);
            claim.body = bodies.emplace_back(std::make_shared<ClaimBody>(std::move(body)));
            const Claim& added = module.claims.emplace_back(std::move(claim));
            module.by_id.emplace(added.id, &added);
        }

        const std::vector<const ClaimsById*> scopes = lemma_scopes(module);
        const auto imported = std::make_shared<ClaimsById>();
        for (std::size_t i = 1; i < scopes.size(); ++i)
            imported->insert(scopes[i]->begin(), scopes[i]->end());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            bodies[i]->imported = imported;
            for (Statement& line : bodies[i]->statements) {
                if (line.kind == Statement::Kind::use) resolve_use(line, module.claims[i], scopes);
            }
        }
        LemmaDepths depths;
        for (const Claim& claim : module.claims) check_lemma_chains(claim, depths);
        taken.insert(module.by_id.begin(), module.by_id.end());
    }

    SourceReader read_;
    std::map<std::string, std::unique_ptr<Module>> modules_;
    Definitions prelude_;
    std::vector<std::string> loading_;
    ClaimsById builtin_ids_;
    ClaimsById users_ids_;
};

Program::Program(SourceReader read) : loader_(std::make_unique<Loader>(std::move(read))) {}

Program::Program(Program&&) noexcept = default;
Program& Program::operator=(Program&&) noexcept = default;
Program::~Program() = default;

const std::vector<Claim>& Program::load(const std::string& name) {
    return loader_->load(name, nullptr).claims;
}

Definitions Program::definitions_of(const std::vector<std::string>& names) {
    std::vector<std::pair<const Definition*, Span>> named;
    for (const std::string& file : names) {
        std::vector<std::string> files = loader_->earlier_files_of(loader_->load(file, nullptr));
        files.push_back(file);
        for (const std::string& each : files) {
            for (const auto& [name, definition] : loader_->load(each, nullptr).visible)
                named.emplace_back(definition, definition->name.span);
        }
    }
    return visible_among(named);
}

std::map<std::string, std::string> Program::sources_of(const std::string& name) const {
    return loader_->sources_of(name);
}

}  // namespace boltzcheck
