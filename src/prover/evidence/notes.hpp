#pragma once

#include <exception>
#include <string>
#include <vector>

#include "kernel/claims/oracles.hpp"

namespace boltzcheck {

/// Puts a walk's first doubt into words.
class Notes : public Observer {
public:
    /// Whether a loop gives up as soon as it is clear that the budget will not see it through.
    enum class Loops { patient, impatient };

    explicit Notes(Loops loops = Loops::patient) : loops_(loops) {}

    void doubts(const Position& position, const Doubt& doubt) override;
    void iterates(const Statement& line, std::size_t done, std::size_t count, Work spent) override;

    /// Empty if there was none. A limit that was reached takes the place of any other.
    [[nodiscard]] const std::string& doubt() const { return doubt_; }

protected:
    [[nodiscard]] virtual std::string in_words(const Position& position, const Doubt& doubt);

private:
    struct Running {
        const Statement* line;
        std::size_t done;
        std::size_t count;
    };

    Loops loops_;
    std::vector<Running> running_;  ///< From the outermost.
    std::string doubt_;
};

/// Without the line, and without the goal.
[[nodiscard]] std::string cause_of(const Doubt& doubt);

/// Why work on one result stopped. For what should never be thrown, it asks for a bug report.
[[nodiscard]] std::string reason_for(const std::exception& fault);

}  // namespace boltzcheck
