#include "prover/export/coq_project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/file/file.hpp"
#include "base/support/text.hpp"
#include "prover/certificate/release.hpp"
#include "prover/export/coq_library.hpp"
#include "prover/export/coq_text.hpp"

namespace boltzcheck::coq {
namespace {

/// It has a line for each text that an export wrote to the folder.
constexpr const char* record_name = ".exported";

std::string theorems_text(const std::vector<ExportedClaim>& claims,
                          const std::vector<ReplayedResult>& results) {
    std::set<std::string> modules;
    std::vector<std::string> names;
    std::string theorems;
    const auto add = [&](const std::string& title, const std::string& name, const std::string& statement,
                         const std::string& module, const std::string& proof) {
        modules.insert(module);
        names.push_back(name);
        theorems += fmt::format("\n{}\nTheorem {} : {}.\nProof. exact {}.{}. Qed.\n", comment(title), name,
                                statement, module, proof);
    };
    for (const ExportedClaim& each : claims) {
        if (each.theorem.empty()) continue;
        const GeneralProof& proof = *general_proof_of(*each.claim);
        add(each.claim->title, each.theorem, each.statement.whole, proof.module,
            identifier(proof.claim) + "_proof");
    }
    for (const ReplayedResult& each : results) {
        if (!each.theorem.empty())
            add(each.claim->title, each.theorem, each.statement, "Results." + each.theorem, "replayed");
    }
    std::string heading = "(* Written by `boltzcheck export`: all that has a proof. *)\n";
    if (names.empty()) return heading;
    return heading + "\nFrom Boltzcheck Require Import Values Statements.\n" +
           code_line("From Boltzcheck Require " + join({modules.begin(), modules.end()}, " ") + ".", 0) +
           theorems + "\n" + code_line("Definition all_theorems := (" + join(names, ", ") + ").", 0) +
           "Print Assumptions all_theorems.\n";
}

}  // namespace

Project::Project(const std::vector<const Claim*>& claims, const std::vector<Result>& results) {
    // The proofs share lemmas about the definitions, so one of them needs the statements of all, by their
    // names.
    if (std::ranges::any_of(claims, [](const Claim* claim) { return general_proof_of(*claim) != nullptr; })) {
        catalogue_ = builtin_selection();
        for (const GeneralProof& proof : general_proofs()) {
            if (const Claim* claim = catalogue_->find(proof.claim)) statements_.add(*claim);
        }
    }
    for (const Claim* claim : claims) {
        ExportedClaim& exported = claims_.emplace_back();
        exported.claim = claim;
        try {
            exported.statement = statements_.add(*claim);
            if (general_proof_of(*claim) != nullptr) exported.theorem = exported.statement.whole + "_holds";
        } catch (const Unwritable& obstacle) {
            exported.obstacle = obstacle;
        }
    }
    ResultModules replays(results);
    for (const Result& result : results) {
        const ExportedClaim& own = *std::ranges::find(
            claims_, result.claim, [](const ExportedClaim& each) { return each.claim->id; });
        results_.push_back(replays.add(*own.claim, own.statement.instance, result));
    }
    modules_ = replays.files();
    modules_["Statements.v"] = statements_.text();
    modules_["Theorems.v"] = theorems_text(claims_, results_);
}

std::map<std::string, std::string> Project::files() const {
    std::map<std::string, std::string> files = modules_;
    const auto add_required = [&](std::string_view text) {
        for (const std::string& path : required_files(text)) files[path] = library_files().at(path);
    };
    for (const auto& [path, text] : modules_) add_required(text);
    add_required("From Boltzcheck Require Compute Lines.");  // For the user's own proofs.

    std::string project = "-Q . Boltzcheck\n";
    for (const auto& [path, text] : files) project += path + "\n";
    files["_CoqProject"] = project;
    files["Makefile"] = library_files().at("project.mk");
    return files;
}

void Project::write(const std::string& folder) const {
    namespace fs = std::filesystem;
    const auto existing = [&](const std::string& path) -> std::optional<std::string> {
        std::error_code unreachable;
        if (!fs::exists(fs::path(folder) / path, unreachable)) return std::nullopt;
        return read_file(fs::path(folder) / path);
    };
    const auto entry = [](const std::string& path, const std::string& text) {
        return fingerprint(text) + "  " + path + "\n";
    };

    std::string record = existing(record_name).value_or("");
    std::vector<std::pair<std::string, std::string>> changes;
    for (const auto& [path, text] : files()) {
        const std::optional<std::string> old = existing(path);
        if (old && old != text && record.find(entry(path, *old)) == std::string::npos) {
            throw InputError(
                fmt::format("{} is not as an export left it, and would be replaced; move it away, or choose "
                            "another folder",
                            printable((fs::path(folder) / path).string())));
        }
        if (record.find(entry(path, text)) == std::string::npos) record += entry(path, text);
        // A file that stays as it is need not be compiled again.
        if (old != text) changes.emplace_back(path, text);
    }

    changes.emplace(changes.begin(), record_name, record);
    for (const auto& [path, text] : changes) {
        const fs::path file = fs::path(folder) / path;
        std::error_code failure;
        fs::create_directories(file.parent_path(), failure);
        if (failure) {
            throw InputError(fmt::format("cannot make the folder {}: {}",
                                         printable(file.parent_path().string()), failure.message()));
        }
        OutputFile(file).write(text);
    }
}

}  // namespace boltzcheck::coq
