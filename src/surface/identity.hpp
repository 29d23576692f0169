#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "surface/pack.hpp"

namespace limn::surface {

/// The names that people have given to a pack's regions: identity.json. It outlives the cuts of the surface, so it
/// may name layers that are gone. Those are kept, and passed over.
struct Identity {
    std::map<std::string, std::vector<std::string>> groups;
    std::map<std::string, std::string> labels;

    /// Any error gives nothing.
    [[nodiscard]] static std::optional<Identity> read(const Path& file, Report& report);
    [[nodiscard]] static Identity from(const json::Node& node);
    [[nodiscard]] nlohmann::json to_json() const;
    [[nodiscard]] std::string text() const;

    /// With the `groups` and `labels` of `change`, where null or empty removes. Unknown layers are errors there.
    [[nodiscard]] Identity changed(const json::Node& change, const Pack& pack) const;

    /// The pack's groups, some with new members, then the others by id.
    [[nodiscard]] std::vector<Group> merged_groups(const Pack& pack) const;
    [[nodiscard]] std::optional<std::string> label_of(const Layer& layer) const;
    void warn_of_lost_layers(const Path& file, const Pack& pack, Report& report) const;

    bool operator==(const Identity&) const = default;
};

}  // namespace limn::surface
