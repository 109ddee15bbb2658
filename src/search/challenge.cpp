#include "search/challenge.hpp"

#include "search/decide.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {

Confirmation challenge(const Claim& claim, const Result& recorded, const Settings& settings,
                       const Finders& finders) {
    if (!settings.search) return {Truth::yes, ""};
    const Result afresh = decide(claim, recorded.parameters, settings, finders);
    if (afresh.verdict != Verdict::refuted) return {Truth::yes, ""};
    const Counterexample& found = *afresh.counterexample;
    return {Truth::no, "the claim fails at line " + std::to_string(found.line) +
                           (found.instance.empty() ? "" : ", for " + printable(to_string(found.instance)))};
}

}  // namespace boltzcheck
