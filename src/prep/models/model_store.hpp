#pragma once

#include <cstdint>

#include "base/error.hpp"
#include "platform/files.hpp"
#include "prep/models/catalogue.hpp"

namespace limn::prep {

enum class ModelState : std::uint8_t { installed, missing, damaged };

/// LIMN_MODELS, or else a folder among the user's data. It may not exist yet.
[[nodiscard]] Path models_folder();
[[nodiscard]] Path model_file(const Model& model);

/// Checks the file's size and SHA-256. The hash is computed again only if the file has changed since the last check.
[[nodiscard]] ModelState check_model(const Model& model);

/// The model's installed file. If there is none, a `no_model` error that says how to get it.
[[nodiscard]] Result<Path> find_model(const Model& model);

/// It is no error if the model was not there.
[[nodiscard]] Result<> remove_model(const Model& model);

}  // namespace limn::prep
