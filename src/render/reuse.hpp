#pragma once

#include <memory>

#include "base/error.hpp"

namespace limn::render {

/// What `known` points to if some plan still holds it, or else what `make` gives.
template <class T, class Make>
Result<std::shared_ptr<const T>> reuse_or(std::weak_ptr<const T>& known, const Make& make) {
    if (auto living = known.lock()) return living;
    std::shared_ptr<const T> made = std::make_shared<T>(LIMN_TRY(make()));
    known = made;
    return made;
}

template <class Map>
void forget_the_dead(Map& known) {
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace limn::render
