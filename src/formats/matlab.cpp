#include <fcntl.h>
#include <matio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "formats/containers.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/numbers.hpp"

// matio and HDF5 trust their input: on a damaged file they may crash, spin or return what they never read.
// So we check the frame and the checksums ourselves, and call them in a child process.

namespace boltzcheck {
namespace {

constexpr std::size_t max_variable_bytes = std::size_t{256} << 20U;

[[noreturn]] void damaged() { throw InputError("this .mat file is cut off or damaged"); }

struct Element {
    bool compressed;
    std::string_view bytes;
};

/// The top-level elements of a version 5 to 7 file, one for each variable. None for other versions.
std::vector<Element> elements_of(std::string_view bytes) {
    constexpr std::size_t header_bytes = 128;
    constexpr std::size_t tag_bytes = 8;
    if (bytes.size() < header_bytes) return {};
    const std::string_view mark = bytes.substr(header_bytes - 2, 2);
    const bool big_endian = mark == "MI";
    if (!big_endian && mark != "IM") return {};
    if (read_unsigned(bytes.substr(header_bytes - 4, 2), big_endian) != MAT_FT_MAT5) return {};
    std::vector<Element> elements;
    for (bytes.remove_prefix(header_bytes); !bytes.empty();) {
        if (bytes.size() < tag_bytes) damaged();
        const std::uint64_t type = read_unsigned(bytes.substr(0, 4), big_endian);
        const std::uint64_t length = read_unsigned(bytes.substr(4, 4), big_endian);
        if (length > bytes.size() - tag_bytes || (type != MAT_T_COMPRESSED && type != MAT_T_MATRIX))
            damaged();
        check_array_count(elements.size());
        elements.push_back({type == MAT_T_COMPRESSED, bytes.substr(tag_bytes, length)});
        bytes.remove_prefix(tag_bytes + length);
    }
    return elements;
}

void verify_checksum(std::string_view compressed) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
    stream.avail_in = static_cast<uInt>(compressed.size());
    std::array<Bytef, std::size_t{1} << 16U> discarded;
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= max_variable_bytes) {
        stream.next_out = discarded.data();
        stream.avail_out = discarded.size();
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    if (status == Z_OK) throw InputError("it passes the limit of " + counted(max_variable_bytes, "byte"));
    if (status != Z_STREAM_END) damaged();
}

/// matio reads only named files, and ours may have come through a pipe.
class TemporaryCopy {
public:
    explicit TemporaryCopy(std::string_view bytes) {
        const char* folder = std::getenv("TMPDIR");
        path_ = std::string(folder == nullptr || *folder == '\0' ? "/tmp" : folder) + "/boltzcheck-XXXXXX";
        const int descriptor = mkstemp(path_.data());
        const bool written = descriptor >= 0 && write_all(descriptor, bytes);
        if (descriptor >= 0 && close(descriptor) == 0 && written) return;
        if (descriptor >= 0) unlink(path_.c_str());
        throw InputError("a .mat file is read from a temporary copy, which could not be written; set TMPDIR");
    }
    ~TemporaryCopy() { unlink(path_.c_str()); }
    TemporaryCopy(const TemporaryCopy&) = delete;
    TemporaryCopy& operator=(const TemporaryCopy&) = delete;

    [[nodiscard]] const char* path() const { return path_.c_str(); }

private:
    std::string path_;
};

using Job = std::function<std::string(mat_t*)>;

/// matio allocates what a damaged length asks for. The limit is on top of what the process already holds.
void limit_memory() {
    constexpr rlim_t allowance = 4 * max_variable_bytes;
    rlim_t pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> pages)) return;
    const rlim_t bytes = pages * static_cast<rlim_t>(getpagesize()) + allowance;
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_AS, &memory);
}

/// In the child. Its memory goes when it exits, so nothing that matio gives it is freed.
[[noreturn]] void run_job(const Job& job, const char* path, rlim_t seconds, int answer) {
    const rlimit no_core{0, 0};
    const rlimit time{seconds, seconds};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_CPU, &time);
    limit_memory();
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    // The message is a `char*` in some releases of matio, and a `const char*` in others.
    Mat_LogInitFunc("", [](int level, auto /*message*/) {
        if (level <= MATIO_LOG_LEVEL_CRITICAL) _exit(EXIT_FAILURE);
    });
    try {
        mat_t* file = Mat_Open(path, MAT_ACC_RDONLY);
        unlink(path);
        // The last byte tells the parent that the answer is whole.
        if (file != nullptr && write_all(answer, job(file) + '.')) _exit(EXIT_SUCCESS);
    } catch (...) {
        _exit(EXIT_FAILURE);
    }
    _exit(EXIT_FAILURE);
}

std::string ask_matio(std::string_view bytes, std::size_t expected_bytes, const Job& job) {
    constexpr std::size_t bytes_a_second = std::size_t{8} << 20U;
    const TemporaryCopy copy(bytes);
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw InputError("a .mat file is read by a child process, which could not be started");
    if (child == 0) run_job(job, copy.path(), 1 + (bytes.size() + expected_bytes) / bytes_a_second, ends[1]);
    close(ends[1]);
    std::string answer;
    std::array<char, std::size_t{1} << 16U> block;
    for (ssize_t length = 0; (length = read(ends[0], block.data(), block.size())) != 0;) {
        if (length > 0) answer.append(block.data(), static_cast<std::size_t>(length));
        if (length < 0 && errno != EINTR) break;
    }
    close(ends[0]);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status != 0 || !answer.ends_with('.')) damaged();
    answer.pop_back();
    return answer;
}

std::optional<ElementType> type_of(std::uint64_t matlab_class) {
    using enum ElementType::Kind;
    constexpr bool big_endian = std::endian::native == std::endian::big;
    if (matlab_class < MAT_C_DOUBLE || matlab_class > MAT_C_UINT64) return std::nullopt;
    const std::size_t bytes = Mat_SizeOfClass(static_cast<int>(matlab_class));
    if (matlab_class <= MAT_C_SINGLE) return ElementType{ieee_float, bytes, big_endian};
    // From int8 on, the classes are signed and unsigned in turn.
    return ElementType{(matlab_class - MAT_C_INT8) % 2 == 0 ? signed_integer : unsigned_integer, bytes,
                       big_endian};
}

Shape shape_of(const matvar_t& variable) { return {variable.dims, variable.dims + variable.rank}; }

/// The variable itself, or each field of a struct under a name such as "rbm.W".
void collect_leaves(matvar_t* variable, const std::string& name,
                    std::vector<std::pair<std::string, matvar_t*>>& leaves) {
    if (variable == nullptr) return;
    if (variable->class_type != MAT_C_STRUCT || element_count(shape_of(*variable)) != 1) {
        leaves.emplace_back(name, variable);
        return;
    }
    for (unsigned field = 0; field < Mat_VarGetNumberOfFields(variable); ++field) {
        collect_leaves(Mat_VarGetStructFieldByIndex(variable, field, 0),
                       name + "." + Mat_VarGetStructFieldnames(variable)[field], leaves);
    }
}

std::vector<std::pair<std::string, matvar_t*>> leaves_of(matvar_t* variable) {
    std::vector<std::pair<std::string, matvar_t*>> leaves;
    collect_leaves(variable, variable->name == nullptr ? "" : variable->name, leaves);
    return leaves;
}

/// A JSON list with a list of leaves for each variable.
std::string list_variables(mat_t* file) {
    Json variables = Json::list();
    while (matvar_t* variable = Mat_VarReadNextInfo(file)) {
        Json leaves = Json::list();
        for (const auto& [name, leaf] : leaves_of(variable)) {
            const int real_class = leaf->isComplex != 0 ? MAT_C_EMPTY : leaf->class_type;
            leaves.push(Json::object(
                {{"name", name}, {"class", real_class}, {"shape", Json::list_of(shape_of(*leaf))}}));
        }
        variables.push(leaves);
    }
    return to_text(variables);
}

std::string read_leaf(mat_t* file, std::size_t variable_index, std::size_t leaf_index) {
    for (std::size_t skipped = 0; skipped < variable_index; ++skipped) Mat_VarReadNextInfo(file);
    matvar_t* variable = Mat_VarReadNext(file);
    if (variable == nullptr) damaged();
    const matvar_t* leaf = leaves_of(variable).at(leaf_index).second;
    if (leaf->data == nullptr) damaged();
    return {static_cast<const char*>(leaf->data), leaf->nbytes};
}

}  // namespace

std::vector<StoredArray> list_mat(std::string_view bytes) {
    if (bytes.starts_with("# Created by Octave")) {
        throw InputError("this is Octave's text format; save the model with: save -v7 model.mat");
    }
    const std::vector<Element> elements = elements_of(bytes);
    const Json listing = parse_json(ask_matio(bytes, 0, list_variables), "");
    const Json::List& variables = listing.as_list();
    if (!elements.empty() && elements.size() != variables.size()) damaged();

    std::vector<StoredArray> arrays;
    for (std::size_t variable = 0; variable < variables.size(); ++variable) {
        const Json::List& leaves = variables[variable].as_list();
        const Element element = elements.empty() ? Element{} : elements[variable];
        for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
            ArrayLayout layout{.type = type_of(leaves[leaf].at("class").as_count()), .column_major = true};
            for (const Json& length : leaves[leaf].at("shape").as_list())
                layout.shape.push_back(length.as_count());
            const auto load = [=] {
                if (element.compressed) verify_checksum(element.bytes);
                return ask_matio(bytes, element_count(layout.shape) * sizeof(double),
                                 [=](mat_t* file) { return read_leaf(file, variable, leaf); });
            };
            arrays.push_back({leaves[leaf].at("name").as_string(), layout, load});
        }
        check_array_count(arrays.size());
    }
    return arrays;
}

}  // namespace boltzcheck
