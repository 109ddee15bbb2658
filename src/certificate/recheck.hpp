#pragma once

#include <functional>
#include <string>
#include <vector>

#include "certificate/certificate.hpp"
#include "certificate/release.hpp"

namespace boltzcheck {

/// A certificate's claims, from its own sources. Nothing is read from disk. Throws InputError.
[[nodiscard]] Selection load_claims(const Certificate& certificate);

/// Holds a certificate's results against `tasks`, those that its selection calls for, and gives what is
/// dropped, added, repeated or misreported. It leaves just the results that belong, in order.
/// No verdict is looked into.
[[nodiscard]] std::vector<Difference> audit(Certificate& certificate, const std::vector<Task>& tasks);

/// The budget for rechecking, unless the user names one: the certificate's, but within limits of our own.
[[nodiscard]] Work recheck_budget(const Certificate& certificate);

/// Derives everything in a certificate again, and sets its `differences`, the worst first. A result that
/// is not confirmed becomes `undecided`. `step` is called after each result, from any thread.
void recheck(Certificate& certificate, const Selection& selection, const Settings& settings,
             const std::vector<Release>& releases, const std::function<void()>& step);

}  // namespace boltzcheck
