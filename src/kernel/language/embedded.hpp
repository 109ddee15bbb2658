#pragma once

#include <string_view>
#include <vector>

namespace boltzcheck {

/// A file of proofs/. Its name is "builtin:" and its path there, so no file on disk can pass for it.
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view prelude_name = "builtin:prelude.proof";
/// Under its own path here, a built-in file has what it once offered, and users' stored files may name.
inline constexpr std::string_view earlier_folder = "builtin:earlier/";

// These two are written at build time, by scripts/embed_proofs.py.

[[nodiscard]] const std::vector<EmbeddedFile>& embedded_files();

/// The text of proofs/releases.txt.
[[nodiscard]] std::string_view embedded_releases();

}  // namespace boltzcheck
