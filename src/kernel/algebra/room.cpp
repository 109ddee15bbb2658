#include "kernel/algebra/room.hpp"

#include <tbb/scalable_allocator.h>

#include <cstdint>
#include <new>

#include "base/support/error.hpp"
#include "kernel/algebra/context.hpp"

namespace boltzcheck {
namespace {

// Millions of small blocks with mixed lifetimes scatter the C library's heap, and a proof then waits for
// memory half of the time. TBB keeps those of one size together. The address sanitizer would not see into its
// pools.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t largest_pooled = 0;
#else
constexpr std::size_t largest_pooled = 1024;
#endif

/// With what an allocator loses on it, roughly.
std::int64_t footprint(std::size_t bytes) { return static_cast<std::int64_t>(bytes + 16); }

}  // namespace

void* allocate_held(std::size_t bytes) {
    void* block = bytes <= largest_pooled ? tbb::scalable_allocator<std::byte>().allocate(bytes)
                                          : ::operator new(bytes);
    context().room -= footprint(bytes);
    return block;
}

void free_held(void* block, std::size_t bytes) noexcept {
    context().room += footprint(bytes);
    bytes <= largest_pooled ? scalable_free(block) : ::operator delete(block);
}

void require_room() {
    if (context().room < 0) throw LimitReached("the proof passes the limit of memory that --budget sets");
}

}  // namespace boltzcheck
