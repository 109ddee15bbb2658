#include <algorithm>
#include <unordered_map>

#include "formats/distribution_file.hpp"
#include "formats/encoding.hpp"
#include "formats/file.hpp"
#include "formats/vectors.hpp"

namespace boltzcheck {
namespace {

class Tally {
public:
    void add(const Bits& bits) {
        ++counts_[bits];
        ++samples_;
        check_vector_count(counts_.size());
    }

    DistributionFile result(std::vector<std::string> notes) && {
        DistributionFile file{{}, samples_, std::move(notes)};
        file.distribution.support.reserve(counts_.size());
        while (!counts_.empty()) {
            auto entry = counts_.extract(counts_.begin());
            file.distribution.support.push_back(
                {std::move(entry.key()), Rational(entry.mapped()) / samples_});
        }
        return file;
    }

private:
    std::unordered_map<Bits, std::size_t> counts_;
    std::size_t samples_ = 0;
};

/// A first row of 0 or 0,1 is pandas' header if the rows below are written in another way.
bool rows_differ_from_first(const Sheet& sheet) {
    std::size_t rows = 0;
    bool differ = true;
    bool leading_zero = false;
    bool strings = false;
    sheet.scan([&](Sheet::Row row) {
        if (rows++ == 0) return true;
        strings = is_bit_string(row[0]);
        leading_zero = leading_zero || row[0].starts_with('0');
        return differ = std::any_of(row.begin(), row.end(), [](std::string_view cell) {
                   return cell != "0" && cell != "1" && cell != "-1";
               });
    });
    // If no string starts with 0, the first may be one that lost its zeros.
    return rows > 1 && differ && (leading_zero || !strings);
}

DistributionFile from_text(std::string_view text, const std::string& file,
                           const DistributionOptions& options) {
    Sheet sheet(text, file, Sheet::Content::samples);
    if (sheet.first_row_may_be_header() && rows_differ_from_first(sheet)) sheet.take_first_row_as_header();
    for (const std::string_view name : sheet.header()) {
        if (names_masses(name))
            sheet.fail(name,
                       "the column " + in_quotes(name) + " holds masses, so this is a file for --target");
    }

    VectorReader vectors(options);
    Tally tally;
    sheet.scan([&](Sheet::Row row) {
        tally.add(vectors.read(sheet, row));
        return true;
    });
    std::vector<std::string> notes = sheet.notes();
    if (sheet.first_row_may_be_header()) {
        notes.push_back("the first row, " + std::string(sheet.columns() == 1 ? "0" : "0,1") +
                        ", was read as a sample; if it is a header, remove it or name the columns");
    }
    vectors.add_notes(notes);
    return std::move(tally).result(std::move(notes));
}

DistributionFile from_array(const Array& array, const DistributionOptions& options) {
    const Shape& shape = array.shape();
    if (array.size() == 0 || shape.empty())
        throw InputError("the array (" + describe(shape) + ") holds no samples");
    std::vector<std::string> notes;
    std::size_t width = array.size() / shape.front();
    if (shape.size() == 1 && array.size() > 1 && options.width != 1) {
        if (options.width != array.size()) {
            throw InputError("the array has one axis, of length " + describe(shape) +
                             ", but needs a row for each sample; "
                             "reshape it to (1, -1) for one sample, or to (-1, 1) for samples of one bit");
        }
        width = array.size();
        notes.emplace_back("the array has one axis, and was read as one sample");
    }
    if (shape.size() > 2)
        notes.push_back("each sample of the " + describe(shape) + " array was flattened row by row");

    VectorReader vectors(options);
    vectors.check_width(width, "the samples of this " + describe(shape) + " array have");
    Tally tally;
    for (std::size_t start = 0; start < array.size(); start += width)
        tally.add(vectors.read(array, start, width));
    vectors.add_notes(notes);
    return std::move(tally).result(std::move(notes));
}

}  // namespace

DistributionFile read_data(const std::string& path, const DistributionOptions& options) {
    return parse_data(read_file(path), path, options);
}

DistributionFile parse_data(std::string_view bytes, const std::string& file,
                            const DistributionOptions& options) {
    return parse_distribution(bytes, file,
                              {[&](const Array& array) { return from_array(array, options); },
                               [&](std::string_view text) { return from_text(text, file, options); }});
}

}  // namespace boltzcheck
