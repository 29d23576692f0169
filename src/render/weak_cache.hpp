#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>
#include <variant>

#include "base/error.hpp"

namespace limn::render {

/// Finds objects by key for as long as something else keeps them alive. Any thread may use it. It holds no lock while
/// an object is made, so two threads may both make one, and then both get the one that was finished first.
template <class Key, class T>
class WeakCache {
public:
    using Pointer = std::shared_ptr<T>;

    /// Returns the living object, or else what `make` returns: a Result of a T or of a pointer to one. Neither an error
    /// nor a null pointer is remembered.
    template <class Make>
    [[nodiscard]] Result<Pointer> find_or_make(const Key& key, const Make& make) {
        if (Pointer living = find(key)) return living;
        auto made = LIMN_TRY(make());
        if constexpr (std::is_convertible_v<decltype(made), Pointer>) {
            return insert(key, made);
        } else {
            return insert(key, std::make_shared<T>(std::move(made)));
        }
    }

private:
    Pointer find(const Key& key) {
        const std::scoped_lock lock(mutex_);
        const auto entry = entries_.find(key);
        return entry != entries_.end() ? entry->second.lock() : nullptr;
    }

    Pointer insert(const Key& key, const Pointer& made) {
        const std::scoped_lock lock(mutex_);
        // Dead entries are erased whenever the map has doubled, so an insertion costs little on average.
        if (entries_.size() > 2 * living_at_last_sweep_) {
            std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
            living_at_last_sweep_ = entries_.size();
        }
        std::weak_ptr<T>& entry = entries_[key];
        if (Pointer living = entry.lock()) return living;
        entry = made;
        return made;
    }

    std::mutex mutex_;
    std::map<Key, std::weak_ptr<T>> entries_;
    std::size_t living_at_last_sweep_ = 0;
};

/// A cache of one object, whose key is `{}`.
template <class T>
using WeakSlot = WeakCache<std::monostate, T>;

}  // namespace limn::render
