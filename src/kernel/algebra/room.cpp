#include "kernel/algebra/room.hpp"

#include "base/support/error.hpp"
#include "kernel/algebra/context.hpp"

namespace boltzcheck {

void occupy(std::int64_t bytes) noexcept { context().room -= bytes; }

void require_room() {
    if (context().room < 0) throw LimitReached("the proof passes the limit of memory that --budget sets");
}

}  // namespace boltzcheck
