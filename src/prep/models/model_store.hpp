#pragma once

#include "base/error.hpp"
#include "platform/files.hpp"
#include "prep/models/catalogue.hpp"

namespace limn::prep {

/// The model's installed file. If there is none, a `no_model` error that says how to get it.
[[nodiscard]] Result<Path> find_model(const Model& model);

}  // namespace limn::prep
