// `export`: the claims as a Coq project.

#include <fmt/format.h>

#include <algorithm>

#include "base/file/numbers.hpp"
#include "base/json/json.hpp"
#include "base/layout/table.hpp"
#include "base/support/text.hpp"
#include "base/threads/parallel.hpp"
#include "base/threads/stack.hpp"
#include "cli/verify.hpp"
#include "prover/export/coq_project.hpp"
#include "prover/run/workspace.hpp"
#include "prover/search/decide.hpp"
#include "studies/construct/finders.hpp"

namespace boltzcheck::cli {
namespace {

/// "file:line: cause"
std::string obstacle_text(const coq::Unwritable& obstacle, const Workspace& workspace) {
    return fmt::format("{}:{}: {}", workspace.path_of(obstacle.span.source->name()), obstacle.span.line(),
                       obstacle.what());
}

Json export_json(const coq::Project& project, const Workspace& workspace) {
    Json claims = Json::list();
    for (const coq::ExportedClaim& each : project.claims()) {
        Json entry = Json::object({{"id", each.claim->id}});
        if (each.obstacle) {
            entry.set("not_written", obstacle_text(*each.obstacle, workspace));
        } else {
            entry.set("statement", each.statement.whole);
            entry.set("instance", each.statement.instance);
        }
        if (!each.theorem.empty()) entry.set("theorem", each.theorem);
        claims.push(entry);
    }
    Json results = Json::list();
    for (const coq::ReplayedResult& each : project.results()) {
        Json parameters = Json::object({});
        for (const auto& [name, value] : each.parameters) parameters.set(name, value);
        Json entry = Json::object(
            {{"claim", each.claim->id}, {"params", parameters}, {"verdict", to_string(each.verdict)}});
        if (!each.theorem.empty()) entry.set("theorem", each.theorem);
        if (!each.obstacle.empty()) entry.set("not_written", each.obstacle);
        results.push(entry);
    }
    return Json::object({{"claims", claims}, {"results", results}});
}

/// The table of results, and the reason for each that should have a theorem and has none.
std::string replay_text(const std::vector<coq::ReplayedResult>& results) {
    if (results.empty()) return "";
    Table table({"result", "verdict", "theorem"});
    std::string obstacles;
    for (const coq::ReplayedResult& each : results) {
        const std::string name = result_name(each.claim->id, each.parameters);
        table.add({name, to_string(each.verdict),
                   !each.obstacle.empty() ? "not written !"
                   : each.theorem.empty() ? "-"
                                          : each.theorem});
        if (!each.obstacle.empty())
            obstacles += fmt::format("{} is not replayed: {}\n", name, printable(each.obstacle));
    }
    return "\n" + table.to_text() + (obstacles.empty() ? "" : "\n" + obstacles);
}

/// None without --n or --set.
std::vector<Result> results_to_replay(const Arguments& arguments, const Selection& selection) {
    Overrides overrides = read_overrides(arguments);
    Settings settings;
    read_limits(arguments, settings);
    if (overrides.empty()) return {};
    // Claims without that parameter have no other way to ask for a replay.
    if (std::ranges::count(parameter_names(selection), "n") == 0) overrides.erase("n");

    const std::vector<Task> tasks = plan_run(selection, overrides, settings.timeout);
    const Finders finders = builtin_finders();
    Lemmas lemmas = searched_lemmas(settings);
    std::vector<Result> results(tasks.size());
    in_parallel(tasks.size(), [&](std::size_t i) {
        results[i] = decide(*tasks[i].claim, tasks[i].parameters, settings, finders, lemmas);
    });
    std::erase_if(results, [](const Result& result) { return result.verdict == Verdict::skipped; });
    return results;
}

std::string export_text(const coq::Project& project, const Workspace& workspace, const std::string& folder) {
    Table table({"claim", "statement", "proof for all n"});
    std::string obstacles;
    std::size_t statements = 0;
    std::size_t theorems = 0;
    for (const coq::ExportedClaim& each : project.claims()) {
        table.add({each.claim->id, each.obstacle ? "not written !" : each.statement.whole,
                   each.theorem.empty() ? "-" : each.theorem});
        if (each.obstacle) {
            obstacles += fmt::format("\n{} is not written: {}\n", each.claim->id,
                                     printable(obstacle_text(*each.obstacle, workspace)));
        }
        statements += each.obstacle ? 0 : 1;
        theorems += each.theorem.empty() ? 0 : 1;
    }
    for (const coq::ReplayedResult& each : project.results()) theorems += each.theorem.empty() ? 0 : 1;
    return fmt::format("{}{}{}\nWrote {} and {}. To have Coq check them: make -C {}\n", table.to_text(),
                       obstacles, replay_text(project.results()), counted(statements, "statement"),
                       counted(theorems, "theorem"), printable(folder));
}

Exit export_claims(const Arguments& arguments) {
    const std::string folder = arguments.text("--coq").value();
    if (folder.empty() || folder == "-") throw InputError("--coq takes a folder");
    const Workspace workspace(arguments.all("SELECTOR"));
    Outputs outputs(arguments, {"--json"}, workspace.paths());

    std::optional<coq::Project> built;
    try {
        const std::vector<Result> results = results_to_replay(arguments, workspace.selection());
        run_on_deep_stack([&] { built.emplace(workspace.selection().claims(), results); });
    } catch (const InputError& error) {
        throw workspace.locate(error);
    }
    const coq::Project& project = built.value();
    project.write(folder);

    outputs.write("--json", to_text(export_json(project, workspace)));
    outputs.print(export_text(project, workspace, folder));
    const bool is_whole =
        std::ranges::none_of(project.claims(),
                             [](const coq::ExportedClaim& each) { return each.obstacle.has_value(); }) &&
        std::ranges::all_of(project.results(), &std::string::empty, &coq::ReplayedResult::obstacle);
    return is_whole ? Exit::as_expected : Exit::inconclusive;
}

}  // namespace

Command export_command() {
    return {"export",
            "Write claims as a Coq project, with proofs for all n or for the sizes given",
            {{"--coq", "DIR", "The folder to write, which `make -C DIR` builds", Option::Count::required},
             selector_option(),
             {"--n", "VALUES", "Also write each proved result at these n as a theorem: 2, 1..2 or 1,3"},
             {"--set", "NAME=VALUES", "The same for any parameter; may be repeated", Option::Count::any},
             {"--budget", "WORK", "Work for the proof of each result, as in 'verify'"},
             {"--timeout", "SECONDS", "Time for the proof of each result (default: no limit)"}},
            true,
            export_claims};
}

}  // namespace boltzcheck::cli
