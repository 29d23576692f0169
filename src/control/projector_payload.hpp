#pragma once

#include <nlohmann/json.hpp>

#include "engine/projector_keeper.hpp"

namespace limn::control {

/// It changes whenever the list does, but tells nothing of a password except whether there is one.
[[nodiscard]] std::string projector_list_hash(const pjlink::ProjectorList& list);
[[nodiscard]] nlohmann::json projectors_payload(const engine::ProjectorKeeper& keeper);

}  // namespace limn::control
