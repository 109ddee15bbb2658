#include "prover/evidence/notes.hpp"

#include <algorithm>

#include "base/support/text.hpp"
#include "kernel/claims/walk.hpp"
#include "prover/evidence/witnesses.hpp"
#include "prover/tuning.hpp"

#include <new>

namespace boltzcheck {
namespace {

template <class Fault>
bool is_a(const std::exception& fault) {
    return dynamic_cast<const Fault*>(&fault) != nullptr;
}

}  // namespace

std::string cause_of(const Doubt& doubt) {
    using enum Doubt::Cause;
    switch (doubt.cause) {
        case open_sign:
            return "a sign within it is not known, or a test can only say yes";
        case overlap:
            return "enclosures overlap, or a test can only say yes";
        case too_many_cases:
            return "cases nest beyond the limit of " + std::to_string(max_nested_cases);
        case empty_loop:
            return "the loop after a witness is empty";
        case fails_in_case:
            return "it fails in a case that was not shown to be impossible";
        default:
            return doubt.fault;
    }
}

std::string reason_for(const std::exception& fault) {
    if (is_a<std::bad_alloc>(fault)) return "the system's limit on memory was reached";
    if (is_a<Unknown>(fault) || is_a<OutOfWork>(fault) || is_a<TimedOut>(fault)) return fault.what();
    return "an internal error (" + printable(fault.what()) + "); please report it as a bug, with the claim";
}

void Notes::doubts(const Position& position, const Doubt& doubt) {
    if (doubt_.empty() || doubt.cause == Doubt::Cause::limit) doubt_ = in_words(position, doubt);
}

std::string Notes::in_words(const Position& position, const Doubt& doubt) {
    constexpr std::size_t longest_instance = 200;
    const std::string instance = key_of(position.path);
    const bool named = !instance.empty() && instance.size() <= longest_instance;
    return "line " + std::to_string(position.line) + (named ? ", at " + instance : "") + ": " +
           cause_of(doubt);
}

void Notes::iterates(const Statement& line, std::size_t done, std::size_t count, Work spent) {
    if (loops_ == Loops::patient) return;
    while (!running_.empty() && running_.back().line >= &line) running_.pop_back();
    running_.push_back({&line, done, count});
    constexpr Work enough_to_extrapolate = 20'000'000;
    if (done == 0 || spent <= std::min(work_left() / 16, enough_to_extrapolate)) return;

    // A loop around this one that is still on its first pass will cost as much again for each other pass.
    Work pass = spent / done;
    for (auto loop = running_.rbegin(); loop != running_.rend(); ++loop) {
        const bool is_around = loop != running_.rbegin();
        if (is_around && loop->done > 0) return;
        if (loop->count == 1) continue;
        pass /= loop->line->kind == Statement::Kind::loop ? tuning::unevenness_of_loops
                                                          : tuning::unevenness_of_cases;
        const std::size_t to_come = loop->count - (is_around ? 1 : done);
        if (pass > work_left() / to_come) throw OutOfWork();
        pass *= to_come;
    }
}

}  // namespace boltzcheck
