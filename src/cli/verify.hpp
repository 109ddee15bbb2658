#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "prover/report/verdicts.hpp"

// What `verify` shares with the other commands about claims and certificates.

namespace boltzcheck::cli {

[[nodiscard]] Option selector_option();

/// Reads --n and --set.
[[nodiscard]] Overrides read_overrides(const Arguments& arguments);

/// Reads --budget and --timeout over what `settings` has.
void read_limits(const Arguments& arguments, Settings& settings);

/// Whether --accept checked was given.
[[nodiscard]] bool accepts_checked(const Arguments& arguments);

/// `options`, and then --accept, --html, --markdown and --junit.
[[nodiscard]] std::vector<Option> with_report_options(std::vector<Option> options);
[[nodiscard]] Outputs open_reports(const Arguments& arguments, const std::vector<std::string>& inputs);

/// Writes every report that was asked for, and picks the exit code.
[[nodiscard]] Exit deliver(Outputs& outputs, const Verdicts& verdicts);

}  // namespace boltzcheck::cli
