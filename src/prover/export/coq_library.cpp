#include "prover/export/coq_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "prover/certificate/release.hpp"

namespace boltzcheck::coq {
namespace {

/// The modules of each "From Boltzcheck Require [Import | Export] A B.", and that optional word.
std::vector<std::string> required_modules(std::string_view text) {
    constexpr std::string_view opening = "From Boltzcheck Require ";
    std::vector<std::string> modules;
    for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at)) {
        at += opening.size();
        std::istringstream words{std::string(text.substr(at, text.find(".\n", at) - at))};
        for (std::string word; words >> word;) modules.push_back(word);
    }
    return modules;
}

std::vector<GeneralProof> read_general_proofs() {
    std::vector<GeneralProof> proofs;
    std::istringstream lines{std::string(library_files().at("proved.txt"))};
    for (std::string line; std::getline(lines, line);) {
        GeneralProof proof;
        if (!line.starts_with('#') &&
            std::istringstream(line) >> proof.fingerprint >> proof.claim >> proof.module)
            proofs.push_back(proof);
    }
    return proofs;
}

}  // namespace

bool has_builtin(std::string_view name) {
    return library_files().at("Language/Builtin.v").find(fmt::format("\nDefinition {} ", name)) !=
           std::string_view::npos;
}

std::vector<std::string> required_files(std::string_view text) {
    std::set<std::string> found;
    std::vector<std::string> pending = required_modules(text);
    while (!pending.empty()) {
        const std::string ending = "/" + pending.back() + ".v";
        pending.pop_back();
        for (const auto& [path, content] : library_files()) {
            if (!path.ends_with(ending) || !found.insert(path).second) continue;
            for (std::string& module : required_modules(content)) pending.push_back(std::move(module));
        }
    }
    return {found.begin(), found.end()};
}

const std::vector<GeneralProof>& general_proofs() {
    static const std::vector<GeneralProof> proofs = read_general_proofs();
    return proofs;
}

const GeneralProof* general_proof_of(const Claim& claim) {
    const auto found = std::ranges::find(general_proofs(), claim.id, &GeneralProof::claim);
    return found != general_proofs().end() && found->fingerprint == fingerprint(claim) ? &*found : nullptr;
}

std::string confirming_command(std::string_view selector) {
    return fmt::format("boltzcheck export --coq DIR {} && make -C DIR", selector);
}

}  // namespace boltzcheck::coq
