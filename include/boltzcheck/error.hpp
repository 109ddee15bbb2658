#pragma once

#include <stdexcept>

namespace boltzcheck::api {

/// Why a call gave no answer: a mistake in its input, or a size limit. `what()` names the cause, after
/// "file:line:column:" where there is such a place. A false claim is not an error: it is a result.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace boltzcheck::api
