#include "trusted/language/program.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "trusted/language/embedded.hpp"
#include "trusted/language/parser.hpp"
#include "trusted/language/resolver.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t max_import_depth = 64;

struct Module {
    Source source;
    std::vector<Definition> definitions{};
    std::vector<Claim> claims{};
    Definitions visible{};               ///< Its own, and all that it imports.
    std::set<const Module*> imported{};  ///< Directly or not.
};

std::string where(const Span& span) {
    return printable(span.source->name()) + ":" + std::to_string(span.line());
}

std::string imported_name(const std::string& importer, const Import& import) {
    namespace fs = std::filesystem;
    if (import.path.empty() || import.path.front() == '/' || import.path.starts_with(builtin_prefix) ||
        import.path.find('\0') != std::string::npos) {
        throw import.span.error("an import is a path relative to this file");
    }
    const std::string prefix(importer.starts_with(builtin_prefix) ? builtin_prefix : "");
    return prefix +
           (fs::path(importer.substr(prefix.size())).parent_path() / import.path).lexically_normal().string();
}

void make_visible(Module& module, const Definition& definition, const Span& blame) {
    const auto [entry, added] = module.visible.emplace(definition.name.text, &definition);
    if (added || entry->second == &definition) return;
    throw blame.error("'" + definition.name.text + "' is defined twice; it is also at " +
                      where(entry->second->span));
}

}  // namespace

class Program::Loader {
public:
    Loader(SourceReader read, std::vector<std::string> finders)
        : read_(std::move(read)), finders_(std::move(finders)) {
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

private:
    [[nodiscard]] std::string read(const std::string& name, const Import* cause) const {
        try {
            return read_(name);
        } catch (const InputError& error) {
            if (cause == nullptr) throw;
            throw cause->span.error("cannot import '" + printable(name) + "': " + error.cause());
        }
    }

    void build(Module& module) {
        ParsedFile parsed = parse_file(module.source);
        for (const Import& import : parsed.imports) {
            const Module& other = load(imported_name(module.source.name(), import), &import);
            if (!module.imported.insert(&other).second) continue;
            module.imported.insert(other.imported.begin(), other.imported.end());
            for (const auto& [name, definition] : other.visible)
                make_visible(module, *definition, import.span);
        }
        module.definitions = std::move(parsed.definitions);
        for (const Definition& definition : module.definitions)
            make_visible(module, definition, definition.name.span);

        const Globals globals{module.visible, prelude_, finders_};
        for (Definition& definition : module.definitions) resolve(definition, globals);
        std::map<std::string, std::string> ids;
        for (auto& [claim, body] : parsed.claims) {
            for (const auto* known : {&claim_places_, &ids}) {
                const auto found = known->find(claim.id);
                if (found == known->end()) continue;
                throw body.id.error("the claim '" + claim.id + "' is defined twice; it is also at " +
                                    found->second);
            }
            ids.emplace(claim.id, where(body.id));
            resolve(body, globals);
            claim.body = std::make_shared<const ClaimBody>(std::move(body));
            module.claims.push_back(std::move(claim));
        }
        claim_places_.merge(ids);
    }

    SourceReader read_;
    std::vector<std::string> finders_;
    std::map<std::string, std::unique_ptr<Module>> modules_;
    Definitions prelude_;
    std::vector<std::string> loading_;
    std::map<std::string, std::string> claim_places_;
};

Program::Program(SourceReader read, std::vector<std::string> finders)
    : loader_(std::make_unique<Loader>(std::move(read), std::move(finders))) {}

Program::Program(Program&&) noexcept = default;
Program& Program::operator=(Program&&) noexcept = default;
Program::~Program() = default;

const std::vector<Claim>& Program::load(const std::string& name) {
    return loader_->load(name, nullptr).claims;
}

std::map<std::string, std::string> Program::sources_of(const std::string& name) const {
    return loader_->sources_of(name);
}

}  // namespace boltzcheck
