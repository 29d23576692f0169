#pragma once

#include <span>
#include <string>

#include "engine/design/show_reader.hpp"

namespace limn::engine {

/// Keeps scenes with the content of all that they draw with but their clips, so that they come back the same whatever
/// has since happened to the show's files.
class Freezer {
public:
    /// Packs are kept in `packs`, each once.
    Freezer(ShowFolder show, Path packs) : show_(std::move(show)), packs_(std::move(packs)) {}

    /// Writes its pack, and gives all the rest.
    [[nodiscard]] Result<nlohmann::json> freeze(const scene::Scene& scene) const;
    /// `at_hand` is used if it is the scene's pack, and may be null. `origin` leads the messages.
    [[nodiscard]] ParsedScene thaw(const nlohmann::json& frozen, const std::string& origin,
                                   const std::shared_ptr<const surface::Pack>& at_hand) const;
    /// `frozen` is a list or an object of what freeze() gave.
    [[nodiscard]] Result<> drop_packs_but_those_of(const nlohmann::json& frozen) const;

private:
    ShowFolder show_;
    Path packs_;
};

}  // namespace limn::engine
