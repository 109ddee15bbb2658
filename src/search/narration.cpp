#include "search/narration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "trusted/algebra/node.hpp"
#include "trusted/algebra/text.hpp"
#include "trusted/logic/rules.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t longest_text = 300;
constexpr std::size_t most_lines = 60;
constexpr std::size_t most_facts = 20;

std::string shortened(const std::string& text) {
    return text.size() > longest_text ? text.substr(0, longest_text) + "..." : text;
}

std::string numbered(const Facts& facts, std::size_t number) {
    return fmt::format("({}) {}", number, to_string(facts[number], longest_text));
}

/// Adds those of the first `count` facts that the proof names.
void gather_cited(const Proof& proof, std::size_t count, std::set<std::size_t>& cited) {
    const auto cite = [&](const std::vector<std::size_t>& numbers) {
        std::ranges::copy_if(numbers, std::inserter(cited, cited.end()),
                             [&](std::size_t n) { return n > 0 && n <= count; });
    };
    for (const Step& step : proof) {
        if (const auto* combine = std::get_if<Combine>(&step.rule)) {
            for (const Combine::Term& term : combine->terms) cite(term.facts);
        } else if (const auto* split = std::get_if<Split>(&step.rule)) {
            cite({split->fact});
            for (const Proof& each : split->cases) gather_cited(each, count, cited);
        } else if (const auto* have = std::get_if<Have>(&step.rule)) {
            gather_cited(have->proof, count, cited);
        } else if (const auto* monotone = std::get_if<Monotone>(&step.rule)) {
            gather_cited(monotone->given, count, cited);
            gather_cited(monotone->proof, count, cited);
        } else if (const auto* enclose = std::get_if<Enclose>(&step.rule)) {
            cite(enclose->facts);
        }
    }
}

class Narration {
public:
    std::vector<std::string> lines;

    void say(const std::string& text) {
        if (lines.size() <= most_lines)
            lines.push_back(std::string(2 * depth_, ' ') + (is_full() ? "..." : text));
    }

    void suppose(const Facts& outer, const Prop& assumption, const Proof& proof, const char* why) {
        if (is_full()) return say("");
        ++depth_;
        Facts facts(&outer);
        add(facts, assumption, why);
        for (const Step& step : proof) tell(facts, step);
        if (proof.empty()) say("The signs at hand rule that out.");
        --depth_;
    }

private:
    [[nodiscard]] bool is_full() const { return lines.size() >= most_lines; }

    void list_from(const Facts& facts, std::size_t before, const std::string& why) {
        for (std::size_t number = before + 1; number <= facts.size(); ++number)
            say(numbered(facts, number) + "   [" + why + "]");
    }

    void add(Facts& facts, const Prop& fact, const std::string& why) {
        const std::size_t before = facts.size();
        facts.add(fact);
        list_from(facts, before, why);
    }

    void tell(Facts& facts, const Step& step) {
        if (is_full()) return say("");
        std::visit([&](const auto& rule) { tell(facts, rule); }, step.rule);
    }

    void tell(Facts& facts, const Combine& step) {
        std::vector<std::string> terms;
        Reals summands;
        Signs by_facts = Signs::zero;
        for (const auto& [multiplier, numbers] : step.terms) {
            Real product = read(facts, multiplier);
            Signs signs = facts.sign(product);
            std::vector<std::string> factors;
            if (multiplier != "1" || numbers.empty())
                factors.push_back(product.plain() != nullptr ? multiplier
                                                             : "[" + shortened(multiplier) + "]");
            for (const std::size_t number : numbers) {
                factors.push_back(fmt::format("({})", number));
                product *= facts[number].atom().value;
                signs = signs * facts[number].atom().signs;
            }
            terms.push_back(join(factors, " * "));
            summands.push_back(product);
            by_facts = by_facts + signs;
        }
        const Form total = simplified_sum(summands);
        say(fmt::format("With each fact read as its left side less its right, {} {} 0.",
                        shortened(join(terms, " + ")),
                        relation_of(by_facts) != nullptr ? relation_of(by_facts) : "?"));
        say(fmt::format("But that is {}, which is not. A contradiction.",
                        text_of(facts.reduced(total).value_or(total), longest_text)));
    }

    void tell(Facts& facts, const Split& step) {
        say(step.expression.empty() ? fmt::format("Take each side of ({}).", step.fact)
                                    : "Take each sign of " + shortened(step.expression) + ".");
        const std::vector<Prop> cases = cases_of(facts, step);
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (!step.cases[i].empty()) suppose(facts, cases[i], step.cases[i], "this case");
        }
        if (std::ranges::any_of(step.cases, &Proof::empty))
            say("The signs at hand rule out the other cases.");
    }

    void tell(Facts& facts, const Have& step) {
        const Prop fact = conclusion(facts, step);
        if (!step.proof.empty()) {
            say("First show " + to_string(fact, longest_text) + ".");
            suppose(facts, !fact, step.proof, "suppose not");
        }
        add(facts, fact, step.proof.empty() ? "by the signs at hand" : "just shown");
    }

    void tell(Facts& facts, const Tangent& step) {
        add(facts, conclusion(facts, step), "exp(x) >= 1 + x, for x = " + shortened(step.expression));
    }

    void tell(Facts& facts, const Monotone& step) {
        say(fmt::format("Let f({}) = {}, from {} to {}.", step.variable, shortened(step.function),
                        shortened(step.from), shortened(step.to)));
        Real rise;
        Signs signs = step.signs;
        {
            Segment segment(facts, step);
            list_from(segment.facts, facts.size(), "on the way");
            for (const Step& given : step.given) tell(segment.facts, given);
            if (is_full()) return say("");
            const Real slope = segment.slope();
            say(fmt::format("Its derivative is {}, and is {} 0.",
                            text_of(simplified_form(slope), longest_text), relation_of(step.signs)));
            if (!step.proof.empty())
                suppose(segment.facts, !Prop(slope, step.signs), step.proof, "suppose not");
            rise = segment.rise();
            if (segment.may_be_empty) signs = signs | Signs::zero;
        }
        add(facts, {real_of(simplified_form(rise)), signs}, "f at the end, less f at the start");
    }

    void tell(Facts& /*facts*/, const Enclose& step) {
        std::vector<std::string> sides;
        for (const auto& [variable, lo, hi] : step.box)
            sides.push_back(fmt::format("{} from {} to {}", variable, lo, hi));
        std::vector<std::string> facts;
        for (const std::size_t number : step.facts) facts.push_back(fmt::format("({})", number));
        say(fmt::format("With {}, interval arithmetic contradicts {} on each of {} pieces.",
                        sides.empty() ? "each variable in its domain" : shortened(join(sides, " and ")),
                        join(facts, " or "), std::ranges::count(step.cuts, '.')));
    }

    std::size_t depth_ = 0;
};

const char* advice(const Prop& claim) {
    if (claim.kind() != Prop::Kind::atom)
        return "Say which side holds, with a `for` over the cases and an `assume`.";
    if (claim.atom().signs == Signs::zero)
        return "Its sides have different normal forms. Show the steps between them.";
    if (!may_be(claim.atom().signs, Signs::zero))
        return "It is strict: `assume` away the points of equality, show a simpler bound above it, or `use` "
               "a lemma.";
    return "Show a simpler bound above it, `use` a lemma for each term, or raise --budget.";
}

}  // namespace

std::vector<std::string> narrate(const std::string& place, const Goal& goal, const Proof& proof) {
    Narration narration;
    narration.say(place + (goal.claim.truth() == Truth::no ? ": no values get here."
                                                           : ": " + to_string(goal.claim, longest_text)));
    std::set<std::size_t> cited;
    gather_cited(proof, goal.facts.size(), cited);
    for (const std::size_t number : cited)
        narration.say("  " + numbered(goal.facts, number) + "   [known here]");
    narration.suppose(goal.facts, !goal.claim, proof, "suppose not");
    return std::move(narration.lines);
}

std::vector<std::string> narrate_open(const std::string& place, const Goal& goal) {
    std::vector<std::string> lines{place + ": the open goal is " + to_string(goal.claim, 4 * longest_text)};
    const std::size_t count = goal.facts.size();
    lines.emplace_back(count == 0 ? "No facts are at hand, but for the variables' domains."
                                  : "The facts at hand, besides the variables' domains:");
    if (count > most_facts) lines.push_back(fmt::format("  {} earlier ones, and", count - most_facts));
    for (std::size_t number = count - std::min(count, most_facts) + 1; number <= count; ++number)
        lines.push_back("  " + numbered(goal.facts, number));
    lines.push_back(std::string("What might help: ") + advice(goal.claim));
    return lines;
}

}  // namespace boltzcheck
