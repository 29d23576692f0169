#pragma once

#include <string>
#include <vector>

#include "engine/design/scene_loader.hpp"

namespace limn::engine {

/// The folder looks: scenes, each perhaps with a JPEG of the same name. Names must pass is_look_name.
class LookShelf {
public:
    explicit LookShelf(ShowFolder show) : show_(std::move(show)) {}

    [[nodiscard]] Path folder() const { return show_.root() / "looks"; }
    [[nodiscard]] Path file(const std::string& name) const { return folder() / (name + ".json"); }
    [[nodiscard]] Path thumbnail(const std::string& name) const { return folder() / (name + ".jpg"); }
    /// Sorted.
    [[nodiscard]] std::vector<std::string> names() const;
    /// The error gives the valid names.
    [[nodiscard]] Result<> check_exists(const std::string& name) const;

    /// Its files are the look's own, and those of its pack and effects.
    [[nodiscard]] ParsedScene read(const std::string& name, ShowReader& reader, const Path& pack_in_use) const;
    /// What either file held goes to the history. With no JPEG, an old one is removed.
    [[nodiscard]] Result<> save(const std::string& name, std::string_view text, std::string_view jpeg) const;
    [[nodiscard]] Result<> remove(const std::string& name) const;

private:
    ShowFolder show_;
};

/// Vets and builds a look, and logs its warnings. It is not probed: probation guards live.
[[nodiscard]] Result<std::shared_ptr<const render::Plan>> build_look(PlanLoader& plans, ParsedScene reading);

}  // namespace limn::engine
