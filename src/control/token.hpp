#pragma once

#include <string>

#include "project/show_folder.hpp"

/// The secret that a client on another machine needs. It is kept with the show, so that a bookmark goes on working.
namespace limn::control {

[[nodiscard]] Result<std::string> stored_token(const project::ShowFolder& show);

/// Makes one if there is none. In a read-only show, that lasts for this run only.
[[nodiscard]] std::string token_for(const project::ShowFolder& show, bool may_write);

}  // namespace limn::control
