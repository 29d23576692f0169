#pragma once

#include <optional>
#include <span>
#include <string>

#include "platform/files.hpp"
#include "prep/models/catalogue.hpp"

namespace limn::prep {

/// On huggingface.co, or on the mirror that HF_ENDPOINT names.
[[nodiscard]] std::string model_url(const Model& model);

/// Installs those of the models that are missing or damaged. It downloads them, or else finds them under `from` by
/// their content. Each is installed whole or not at all, and an error says how to supply the rest by hand.
/// It waits for any other fetch into the same folder. It catches SIGINT and SIGTERM, and then fails as `cancelled`.
[[nodiscard]] Result<> fetch_models(std::span<const Model> models, const std::optional<Path>& from = {});

}  // namespace limn::prep
