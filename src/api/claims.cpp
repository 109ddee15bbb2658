#include <boltzcheck/claims.hpp>

#include "api/guarded.hpp"
#include "formats/file.hpp"
#include "report/digest.hpp"
#include "run/tasks.hpp"
#include "search/decide.hpp"
#include "search/finders.hpp"
#include "trusted/language/source.hpp"
#include "trusted/support/error.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck::api {
namespace {

/// What messages call the caller's text.
constexpr const char* text_name = "<text>";

Verdict public_form(boltzcheck::Verdict verdict) {
    switch (verdict) {
        case boltzcheck::Verdict::proved:
            return Verdict::proved;
        case boltzcheck::Verdict::checked:
            return Verdict::checked;
        case boltzcheck::Verdict::refuted:
            return Verdict::refuted;
        case boltzcheck::Verdict::skipped:
            return Verdict::skipped;
        case boltzcheck::Verdict::undecided:
            break;
    }
    return Verdict::undecided;
}

Result public_form(const boltzcheck::Result& found, const Selection& selection) {
    Result result;
    result.claim = found.claim;
    for (const Parameter& parameter : found.parameters) result.parameters[parameter.name] = parameter.value;
    result.verdict = public_form(found.verdict);
    result.ok = outcome(found) == Outcome::as_expected;
    result.instances = found.instances;
    result.detail = to_text(facts({Certificate{}, selection, Verdicts::Origin::verified}, found));
    return result;
}

std::vector<Result> verify(const Selector& selector, const SourceReader& read, const Values& values) {
    const Finders finders = builtin_finders();
    std::vector<std::string> finder_names;
    for (const auto& [name, finder] : finders) finder_names.push_back(name);
    const Selection selection({selector}, read, builtin_files(), finder_names);
    if (selection.claims().empty()) {
        throw InputError("no claim matches '" + printable(to_string(selector)) + "'" +
                         suggestion(selector.claims, selection.candidates()));
    }

    Overrides overrides;
    for (const auto& [name, numbers] : values) {
        if (numbers.empty()) throw InputError("no values are given for '" + printable(name) + "'");
        for (const int number : numbers) overrides[name].push_back(std::to_string(number));
    }
    const std::vector<Task> tasks = list_tasks(selection, overrides);
    std::vector<Result> results(tasks.size());
    in_parallel(tasks.size(), [&](std::size_t i) {
        results[i] =
            public_form(decide(*tasks[i].claim, tasks[i].parameters, Settings{}, finders), selection);
    });
    return results;
}

}  // namespace

std::vector<Result> verify_text(const std::string& text, const Values& values) {
    const SourceReader read = [&](const std::string& name) {
        if (name != text_name)
            return is_builtin(name) ? builtin_text(name) : read_file(name, Source::max_bytes);
        if (text.size() <= Source::max_bytes) return text;
        throw InputError({name},
                         "the text passes the limit of " + std::to_string(Source::max_bytes) + " bytes");
    };
    return guarded([&] { return verify({text_name, "*"}, read, values); });
}

std::vector<Result> verify_builtin(const std::string& id, const Values& values) {
    return guarded([&] { return verify({"", id}, builtin_text, values); });
}

}  // namespace boltzcheck::api
