#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace boltzcheck {

// Making a node or a form costs little work, so the budget alone would not bound the memory of a proof. What
// it holds is counted too, in bytes that are the same on any machine.

/// These take from the context's room, and give back to it.
[[nodiscard]] void* allocate_held(std::size_t bytes);
void free_held(void* block, std::size_t bytes) noexcept;

/// Throws LimitReached if more is held than the context has room for.
void require_room();

/// It never throws for want of room, so no copy is left half made.
template <class T>
struct RoomAllocator {
    using value_type = T;

    RoomAllocator() = default;
    template <class Other>
    RoomAllocator(const RoomAllocator<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) { return static_cast<T*>(allocate_held(count * size())); }
    void deallocate(T* block, std::size_t count) noexcept {
        free_held(static_cast<void*>(block), count * size());
    }

    friend bool operator==(const RoomAllocator&, const RoomAllocator&) = default;

private:
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    static constexpr std::size_t size() { return sizeof(T); }
};

template <class T>
using HeldVector = std::vector<T, RoomAllocator<T>>;

/// `std::make_shared`, for what counts against the room.
template <class T, class... Arguments>
[[nodiscard]] std::shared_ptr<T> make_held(Arguments&&... arguments) {
    require_room();
    return std::allocate_shared<T>(RoomAllocator<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace boltzcheck
