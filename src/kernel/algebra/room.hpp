#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace boltzcheck {

// Making a node or a form costs little work, so the budget alone would not bound the memory of a proof. What
// it holds is counted too, in bytes that are the same on any machine.

/// Takes from the context's room, or gives back if `bytes` is negative.
void occupy(std::int64_t bytes) noexcept;

/// Throws LimitReached if more is held than the context has room for.
void require_room();

/// It never throws for want of room, so no copy is left half made.
template <class T>
struct RoomAllocator {
    using value_type = T;

    RoomAllocator() = default;
    template <class Other>
    RoomAllocator(const RoomAllocator<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        T* block = std::allocator<T>().allocate(count);
        occupy(bytes(count));
        return block;
    }

    void deallocate(T* block, std::size_t count) noexcept {
        occupy(-bytes(count));
        std::allocator<T>().deallocate(block, count);
    }

    friend bool operator==(const RoomAllocator&, const RoomAllocator&) = default;

private:
    static std::int64_t bytes(std::size_t count) {
        constexpr std::size_t header = 16;
        return static_cast<std::int64_t>(count * sizeof(T) + header);
    }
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
