#include "cli/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <mutex>
#include <stdexcept>

#include "base/file/numbers.hpp"
#include "base/support/text.hpp"
#include "base/text/version.hpp"
#include "base/threads/parallel.hpp"
#include "cli/interruption.hpp"
#include "prover/certificate/cache.hpp"
#include "prover/explain/explain.hpp"
#include "prover/report/digest.hpp"
#include "prover/run/workspace.hpp"
#include "prover/search/decide.hpp"
#include "studies/construct/finders.hpp"
#include "studies/report/figures.hpp"

namespace boltzcheck::cli {
namespace {

constexpr std::size_t max_samples = 1'000'000;
constexpr std::size_t max_budget = 1'000'000'000'000'000'000;

Shard read_shard(const Arguments& arguments) {
    const auto text = arguments.text("--shard");
    if (!text) return {};
    const auto number = [](const std::string& digits) -> std::size_t {
        const bool plain = !digits.empty() && digits.size() < 10 &&
                           digits.find_first_not_of("0123456789") == std::string::npos;
        return plain ? std::stoul(digits) : 0;
    };
    const std::size_t slash = text->find('/');
    const Shard shard{number(text->substr(0, slash)),
                      slash == std::string::npos ? 0 : number(text->substr(slash + 1))};
    if (shard.index < 1 || shard.index > shard.count || shard.count > max_shards) {
        throw InputError(fmt::format("--shard takes I/N, with I from 1 to N and N up to {}, not '{}'",
                                     max_shards, printable(*text)));
    }
    return shard;
}

Settings read_settings(const Arguments& arguments) {
    Settings settings;
    settings.samples = arguments.count("--samples", 0, max_samples).value_or(settings.samples);
    settings.seed =
        arguments.count("--seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(settings.seed);
    settings.proof_only = arguments.has("--proof-only");
    read_limits(arguments, settings);
    return settings;
}

/// Calls `finished` with each result and its task's place, from any thread.
void decide_all(const std::vector<Task>& tasks, const Settings& settings, Cache* cache,
                const std::function<void(std::size_t, Result, bool recalled)>& finished) {
    const Finders finders = builtin_finders();
    Lemmas lemmas = searched_lemmas(settings);
    if (cache != nullptr) lemmas.use(*cache);
    in_parallel(tasks.size(), [&](std::size_t i) {
        const Task& task = tasks[i];
        if (auto recalled = cache != nullptr ? cache->recall(task, lemmas) : std::nullopt)
            return finished(i, std::move(*recalled), true);
        Result result = decide(*task.claim, task.parameters, settings, finders, lemmas);
        if (cache != nullptr) cache->keep(task, result);
        finished(i, std::move(result), false);
    });
}

/// The results of a run, as threads hand them in. It shows the progress.
class Harvest {
public:
    explicit Harvest(std::size_t tasks) : results_(tasks), progress_(std::in_place, "verify", tasks) {}

    void add(std::size_t place, Result result, bool was_recalled) {
        const std::scoped_lock lock(mutex_);
        results_[place] = std::move(result);
        recalled_ += was_recalled ? 1 : 0;
        if (progress_) progress_->advance();
    }

    /// Ends the progress line, and gives those that are finished, in order.
    [[nodiscard]] std::vector<Result> gather() {
        const std::scoped_lock lock(mutex_);
        progress_.reset();
        std::vector<Result> finished;
        for (const std::optional<Result>& result : results_) {
            if (result) finished.push_back(*result);
        }
        return finished;
    }

    [[nodiscard]] std::size_t recalled() const { return recalled_; }

private:
    std::mutex mutex_;
    std::vector<std::optional<Result>> results_;
    std::size_t recalled_ = 0;
    std::optional<Progress> progress_;
};

/// No document is written: it would replace a whole run's with a part.
void print_interrupted(Certificate part, std::size_t tasks, const Workspace& workspace,
                       const Outputs& outputs) {
    if (part.accepts_checked) accept_checked(part);
    const Verdicts verdicts{part, workspace.selection(), Verdicts::Origin::verified, &workspace,
                            tasks - part.results.size()};
    if (outputs.quiet()) return write_standard_error(terminal_report(verdicts, {}));
    write_standard_output(terminal_report(verdicts, outputs.screen()));
}

/// Fills in the certificate's results, with their explanations if those are wanted.
void run_tasks(Certificate& certificate, const Arguments& arguments, const Workspace& workspace,
               const Outputs& outputs, Cache* cache) {
    const Selection& selection = workspace.selection();
    const Settings& settings = certificate.settings;
    const std::vector<Task> tasks =
        share(plan_run(selection, certificate.overrides, settings.timeout), certificate.shard);

    Harvest harvest(tasks.size());
    const OnInterruption interruption([&, part = certificate]() mutable {
        part.results = harvest.gather();
        print_interrupted(std::move(part), tasks.size(), workspace, outputs);
    });
    decide_all(tasks, settings, cache, std::bind_front(&Harvest::add, &harvest));
    certificate.results = harvest.gather();
    if (cache != nullptr) {
        warn(fmt::format("note: {} of {} replayed from the cache", harvest.recalled(),
                         counted(tasks.size(), "result")));
        if (const auto failure = cache->failure())
            warn("not all results were kept in the cache: " + *failure);
    }

    const bool explains = arguments.has("--explain");
    if (explains || outputs.wants("--html"))
        explain_proved(certificate, selection, settings, builtin_finders());
    if (explains) explain_open(certificate, selection, builtin_finders());
}

std::string explanations(const Certificate& certificate) {
    std::string text;
    for (const Result& result : certificate.results) {
        if (result.verdict == Verdict::skipped) continue;
        text += fmt::format("\n{}: {}\n", result_name(result.claim, result.parameters),
                            to_string(result.verdict));
        for (const std::string& line : result.explanation) text += "  " + printable(line) + "\n";
    }
    return text;
}

Exit verify(const Arguments& arguments) {
    Certificate certificate;
    certificate.tool = tool_version();
    certificate.overrides = read_overrides(arguments);
    certificate.shard = read_shard(arguments);
    certificate.settings = read_settings(arguments);
    certificate.accepts_checked = accepts_checked(arguments);

    const Workspace workspace(arguments.all("SELECTOR"));
    const Selection& selection = workspace.selection();
    Outputs outputs = open_reports(arguments, workspace.paths());
    certificate.selectors = selection.selectors();
    certificate.sources = selection.sources();

    std::optional<Cache> cache;
    if (const auto folder = arguments.text("--cache"))
        cache.emplace(*folder, selection, certificate.settings);
    try {
        run_tasks(certificate, arguments, workspace, outputs, cache ? &*cache : nullptr);
    } catch (const InputError& error) {
        throw workspace.locate(error);
    }
    if (certificate.accepts_checked) accept_checked(certificate);
    const Exit exit = deliver(outputs, {certificate, selection, Verdicts::Origin::verified, &workspace});
    if (arguments.has("--explain")) outputs.print(explanations(certificate));
    return exit;
}

}  // namespace

Option selector_option() {
    return {"SELECTOR", "",
            "A claim ID, a glob of IDs, a .proof file, a folder, or FILE:ID (default: all built-in claims)",
            Option::Count::any};
}

Overrides read_overrides(const Arguments& arguments) {
    Overrides overrides;
    const auto set = [&](const std::string& option, const std::string& name, const std::string& values) {
        if (overrides.contains(name))
            throw InputError("the parameter '" + printable(name) + "' is set twice");
        for (const Rational& value : parse_values(option, values))
            overrides[name].push_back(value.to_string());
    };
    if (const auto values = arguments.text("--n")) set("--n", "n", *values);
    for (const std::string& setting : arguments.all("--set")) {
        const std::size_t equals = setting.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw InputError("--set takes NAME=VALUES, not '" + printable(setting) + "'");
        }
        set("--set", setting.substr(0, equals), setting.substr(equals + 1));
    }
    return overrides;
}

void read_limits(const Arguments& arguments, Settings& settings) {
    settings.budget = arguments.count("--budget", 0, max_budget).value_or(settings.budget);
    if (const auto seconds = arguments.positive("--timeout")) {
        if (*seconds > max_timeout_seconds) {
            throw InputError(fmt::format("--timeout passes the limit of {} seconds", max_timeout_seconds));
        }
        constexpr double shortest = 1e-9;
        settings.timeout = std::max(seconds->to_double(), shortest);
    }
}

bool accepts_checked(const Arguments& arguments) {
    return arguments.choice("--accept", {"checked"}).has_value();
}

std::vector<Option> with_report_options(std::vector<Option> options) {
    options.push_back({"--accept", "checked", "Let a result that is only checked pass in place of a proof"});
    options.push_back({"--html", "FILE", "Write a report as one self-contained page"});
    options.push_back({"--markdown", "FILE", "Write a summary that fits a GitHub job's"});
    options.push_back({"--junit", "FILE", "Write JUnit XML, with a test case for each result"});
    return options;
}

Outputs open_reports(const Arguments& arguments, const std::vector<std::string>& inputs) {
    return {arguments, {"--json", "--html", "--markdown", "--junit"}, inputs, FileKind::certificate};
}

Exit deliver(Outputs& outputs, const Verdicts& verdicts) {
    const Certificate& certificate = verdicts.certificate;
    const auto is_copied = [](const Result& result) { return result.verdict.is_copied(); };
    if (verdicts.origin != Verdicts::Origin::copied && std::ranges::any_of(certificate.results, is_copied))
        throw std::logic_error("a verdict was not made by the kernel");
    if (outputs.wants("--json")) {
        const std::string text = to_json_text(certificate);
        outputs.write("--json", text);
        if (text.size() > max_certificate_bytes)
            warn("the certificate is too large for recheck; split the run with --shard");
    }
    if (outputs.wants("--junit")) outputs.write("--junit", junit_report(verdicts));
    if (outputs.wants("--markdown")) outputs.write("--markdown", markdown_report(verdicts));
    if (outputs.wants("--html")) {
        const bool catalogue =
            std::count(certificate.selectors.begin(), certificate.selectors.end(), Selector{"", "*"}) > 0;
        outputs.write(
            "--html",
            html_report(verdicts, catalogue ? sharing_figure() + convergence_figure() + depth_figure() : ""));
    }
    outputs.print(terminal_report(verdicts, outputs.screen()));

    const Outcome worst = outcome(certificate);
    if (worst == Outcome::as_expected) return Exit::as_expected;
    if (!certificate.differences.empty()) {
        warn("first difference: " + first_differences(certificate)[0]);
    } else if (outputs.quiet()) {
        write_standard_error(printable(located_headline(verdicts, *highlights(verdicts).unexpected.at(0))) +
                             "\n");
    }
    return worst == Outcome::contradicted ? Exit::contradicted : Exit::inconclusive;
}

Command verify_command() {
    const Settings usual;
    return {"verify", "Check claims: the built-in ones, or those of .proof files",
            with_report_options({
                selector_option(),
                {"--n", "VALUES", "Values of the parameter n: 3, 1..4 or 5,10,20"},
                {"--set", "NAME=VALUES", "Values of any parameter; may be repeated", Option::Count::any},
                {"--samples", "K", fmt::format("Random points for each result (default: {})", usual.samples)},
                {"--seed", "S", fmt::format("Seed of the random points (default: {})", usual.seed)},
                {"--budget", "WORK",
                 fmt::format("Work for each result, counted and not timed (default: {})", usual.budget)},
                {"--timeout", "SECONDS", "Time for each result (default: no limit)"},
                {"--explain", "",
                 "Print the steps of each proof, or the goal that is open and the facts at hand"},
                {"--proof-only", "", "Neither sample nor look for counterexamples: a test of the prover"},
                {"--cache", "DIR", "Keep each result in DIR, and replay those that an earlier run kept"},
                {"--shard", "I/N", "Run the I-th of N parts, which 'report' joins"},
            }),
            true, verify};
}

}  // namespace boltzcheck::cli
