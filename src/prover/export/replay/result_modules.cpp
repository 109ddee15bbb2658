#include "prover/export/replay/result_modules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/support/text.hpp"
#include "prover/certificate/stored_source.hpp"
#include "prover/export/coq_text.hpp"
#include "prover/export/replay/checker.hpp"
#include "prover/export/replay/outline.hpp"
#include "prover/run/tasks.hpp"

namespace boltzcheck::coq {
namespace {

/// Coq gets through about a million nodes in a second.
constexpr double most_nodes = 1e8;

constexpr std::string_view folder_prefix = "Results.";

std::string parameter_text(const Datum& value) {
    if (value.kind() != Datum::Kind::list) {
        const std::string number = value.number().rational().value().to_string();
        return number.find_first_of("-/") == std::string::npos ? "(Num " + number + ")"
                                                               : "(Num (" + number + "))";
    }
    std::vector<std::string> elements;
    for (const Datum& element : value.list()) elements.push_back(parameter_text(element));
    return "(Values.List [" + join(elements, "; ") + "])";
}

std::string statement_at(const std::string& name, const Parameters& parameters) {
    std::string text = "Statements." + name;
    for (const Parameter& each : parameters)
        text += " " + parameter_text(datum_of(parse_constant(each.value)));
    return text;
}

/// The modules whose lemmas a proof uses.
std::set<std::string> modules_used(const Term& proof) {
    std::set<std::string> names;
    for (const Term& lemma :
         parts_where(proof, [](const Term& part) { return part.name().starts_with(folder_prefix); }))
        names.insert(
            lemma.name().substr(folder_prefix.size(), lemma.name().rfind('.') - folder_prefix.size()));
    return names;
}

std::string outline_text(const std::string& heading, const std::set<std::string>& required,
                         const ProvedOutline& proved) {
    std::string text = comment("Written by `boltzcheck export`: " + heading) +
                       "\n\nFrom Boltzcheck Require Import Outlines.\n";
    for (const std::string& name : required)
        text += fmt::format("From Boltzcheck Require Results.{}.\n", name);
    return text + "\n" + definitions_text({{"lines", proved.outline}, {"steps", proved.proof}}) +
           "Lemma lines_hold : forall p, true_at p (claim_of lines).\nProof. check steps. Qed.\n\n"
           "Definition lemma := as_theorem lines lines_hold.\n";
}

std::string theorem_text(const std::string& statement) {
    return fmt::format(
        "\nFrom Boltzcheck Require Import Follow.\nFrom Boltzcheck Require Statements.\n\n"
        "Theorem replayed : {}.\nProof. follow lines_hold. Qed.\n",
        statement);
}

}  // namespace

struct ResultModule {
    std::string name{};
    std::string obstacle{};
    ReplayedLemma lemma{};
    double effort = 0;
    std::set<std::string> required{};
    std::string text{};
};

class ResultModules::Store {
public:
    explicit Store(const std::vector<Result>& results) {
        for (const Result& result : results) merge(stored_, result.lemmas);
    }

    ResultModule& module_of(const Claim& claim, const Parameters& parameters, const StoredProofs& proofs) {
        const auto [place, is_new] = modules_.try_emplace({&claim, to_string(parameters)});
        ResultModule& module = place->second;
        if (!is_new) return module;
        try {
            replay(claim, parameters, proofs, module);
        } catch (const OutOfWork&) {
            module.obstacle = "its proof is too large to write out";
        } catch (const std::runtime_error& fault) {
            module.obstacle = fault.what();
        }
        return module;
    }

    void add_files(const std::string& name, std::map<std::string, std::string>& files) const {
        const ResultModule& module = *by_name_.at(name);
        if (!files.emplace("Results/" + name + ".v", module.text).second) return;
        for (const std::string& lemma : module.required) add_files(lemma, files);
    }

    std::vector<std::string> theorems;

private:
    void replay(const Claim& claim, const Parameters& parameters, const StoredProofs& proofs,
                ResultModule& module) {
        const SeparateMeter meter;
        const BoundParameters bound = bind_parameters(claim, parameters);
        const std::vector<Record> records = records_of(bound, proofs, lemmas_);
        const Budget budget(replay_budget);
        const ProvedOutline proved = prove_outline(bound, records, std::bind_front(&Store::lemma, this));
        if (proved.proof.size() + proved.outline.size() > most_nodes) throw OutOfWork();
        module.name = new_name(claim, parameters);
        module.lemma = {applied(fmt::format("{}{}.lemma", folder_prefix, module.name)),
                        claim_of(proved.outline), proved.first_variable};
        module.effort = proved.effort;
        module.required = modules_used(proved.proof);
        module.text = outline_text(result_name(claim.id, parameters), module.required, proved);
        by_name_[module.name] = &module;
    }

    const ReplayedLemma& lemma(const Claim& claim, const Parameters& parameters) {
        const ResultModule& module =
            module_of(claim, parameters, stored_proofs_of(stored_, claim, parameters));
        if (module.obstacle.empty()) return module.lemma;
        throw Stuck(fmt::format("the lemma {} is not replayed", result_name(claim.id, parameters)));
    }

    /// It names a file too, so it is in lower case and needs no quotes.
    [[nodiscard]] std::string new_name(const Claim& claim, const Parameters& parameters) const {
        constexpr std::size_t longest = 100;
        std::string stem = identifier(claim.id);
        for (const auto& [name, value] : parameters) stem.append("_").append(name).append(value);
        stem.resize(std::min(stem.size(), longest));
        for (char& letter : stem) {
            const auto byte = static_cast<unsigned char>(letter);
            letter = std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : '_';
        }
        std::string name = stem + "_replayed";
        for (int variant = 2; by_name_.contains(name); ++variant)
            name = fmt::format("{}_replayed{}", stem, variant);
        return name;
    }

    ProvedLemmas stored_;
    Lemmas lemmas_ = stored_lemmas(stored_, {}, {.budget = replay_budget, .timeout = {}});
    std::map<std::pair<const Claim*, std::string>, ResultModule> modules_;
    std::map<std::string, const ResultModule*> by_name_;
};

ResultModules::ResultModules(const std::vector<Result>& results) : store_(std::make_unique<Store>(results)) {}

ResultModules::~ResultModules() = default;

ReplayedResult ResultModules::add(const Claim& claim, const std::string& statement, const Result& result) {
    ReplayedResult replayed{&claim, result.parameters, result.verdict};
    if (result.verdict != Verdict::proved) {
        if (outcome(result) != Outcome::as_expected) replayed.obstacle = "it is not proved";
        return replayed;
    }
    if (statement.empty()) {
        replayed.obstacle = "its claim has no statement";
        return replayed;
    }
    ResultModule& module = store_->module_of(claim, result.parameters, result.proof);
    replayed.obstacle =
        module.effort > most_nodes ? "its statement would take Coq too long to run" : module.obstacle;
    if (!replayed.obstacle.empty()) return replayed;
    replayed.theorem = store_->theorems.emplace_back(module.name);
    replayed.statement = statement_at(statement, result.parameters);
    module.text += theorem_text(replayed.statement);
    return replayed;
}

std::map<std::string, std::string> ResultModules::files() const {
    std::map<std::string, std::string> files;
    for (const std::string& name : store_->theorems) store_->add_files(name, files);
    return files;
}

}  // namespace boltzcheck::coq
