#include "cli/file_kind.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <fstream>
#include <initializer_list>

#include "base/file/file.hpp"
#include "base/json/json.hpp"
#include "eval/formats/model_file.hpp"

namespace boltzcheck::cli {
namespace {

namespace fs = std::filesystem;
using boost::algorithm::iequals;
using boost::algorithm::istarts_with;

std::string start_of(const std::string& path) {
    constexpr std::size_t enough = 4096;
    std::ifstream file(path, std::ios::binary);
    std::string start(enough, '\0');
    file.read(start.data(), enough);
    start.resize(static_cast<std::size_t>(file.gcount()));
    return start.erase(0, start.find_first_not_of(" \t\r\n"));
}

bool mentions(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

bool is_model(const std::string& path) {
    try {
        return !read_model({path, read_file(path)}).holds_more;
    } catch (const InputError&) {
        return false;
    }
}

/// Whether it is what --json writes for some command, other than a certificate.
bool is_results(const std::string& path) {
    try {
        const Json json = parse_json(read_file(path), path);
        const auto has = [&](const char* member) { return json.find(member) != nullptr; };
        return (has("warnings") && has("widths")) || (has("claims") && has("files")) ||
               (has("fingerprint") && has("definitions")) || (has("summary") && has("runs")) ||
               (has("rows") && has("warnings")) ||
               (has("claims") && has("results") && json.as_object().size() == 2) ||
               ((has("rows") || has("value")) && json.as_object().size() == 1);
    } catch (const InputError&) {
        return false;
    }
}

bool reads_as(FileKind kind, const std::string& path, const std::string& start) {
    switch (kind) {
        case FileKind::certificate:
            return start.starts_with('{') && mentions(start, "\"boltzcheck-certificate\"");
        case FileKind::results:
            return start.starts_with('{') && is_results(path);
        case FileKind::model:
            return is_model(path);
        case FileKind::html:
            return istarts_with(start, "<!DOCTYPE html") || istarts_with(start, "<html");
        case FileKind::markdown:
            return start.starts_with("## boltzcheck: ");
        case FileKind::junit:
            break;
    }
    return start.starts_with('<') && mentions(start, "<testsuite");
}

bool is_named_as(FileKind kind, const fs::path& path) {
    const auto ends_in = [&](std::initializer_list<const char*> extensions) {
        return std::ranges::any_of(
            extensions, [&](const char* each) { return iequals(path.extension().string(), each); });
    };
    return kind == FileKind::html       ? ends_in({".html", ".htm"})
           : kind == FileKind::markdown ? ends_in({".md", ".markdown"})
           : kind == FileKind::junit    ? ends_in({".xml"})
                                        : ends_in({".json"});
}

/// Text that is not JSON or markup, and so does not tell its own kind.
bool is_plain_text(const std::string& start) {
    return start.find('\0') == std::string::npos && start.find_first_of("{[<") != 0 &&
           !start.starts_with("\xEF\xBB\xBF");
}

}  // namespace

const char* to_string(FileKind kind) {
    switch (kind) {
        case FileKind::certificate:
            return "a certificate";
        case FileKind::results:
            return "results in JSON";
        case FileKind::model:
            return "a model alone";
        case FileKind::html:
            return "an HTML page";
        case FileKind::markdown:
            return "a Markdown report";
        case FileKind::junit:
            break;
    }
    return "a JUnit report";
}

bool holds_another_kind(const std::string& path, FileKind kind) {
    std::error_code error;
    if (!fs::is_regular_file(path, error) || fs::is_empty(path, error)) return false;
    const std::string start = start_of(path);
    if (reads_as(kind, path, start)) return false;
    return !is_plain_text(start) || !is_named_as(kind, fs::canonical(path, error));
}

}  // namespace boltzcheck::cli
