#pragma once

#include <atomic>
#include <boltzcheck/error.hpp>
#include <exception>
#include <new>

namespace boltzcheck::api {

/// Runs `call`. Callers cannot name the library's own exceptions, so each leaves as an Error.
template <class Call>
auto guarded(const Call& call) {
    try {
        return call();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(error.what());
    }
}

inline void stop_if_asked(const std::atomic<bool>* stop) {
    if (stop != nullptr && *stop) throw Error("the call was stopped");
}

}  // namespace boltzcheck::api
