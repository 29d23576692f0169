#pragma once

#include <optional>
#include <string>

#include "base/address.hpp"
#include "engine/show_folder.hpp"
#include "engine/still.hpp"
#include "hosts/projector.hpp"

/// What each of limn's commands does, once its flags have been read.
namespace limn::hosts {

struct ShowFlags {
    Path scene;
    std::optional<Path> pack;
    std::optional<Path> effects;

    [[nodiscard]] Result<engine::ShowFolder> locate() const { return engine::ShowFolder::locate(scene, pack, effects); }
};

struct RunFlags {
    ProjectorOptions projector;
    std::optional<Address> osc;
    bool idle_beat = false;
    warp::Pattern pattern = warp::Pattern::none;
};

[[nodiscard]] Result<> run_show(const ShowFlags& flags, const RunFlags& run);
/// With no folder, the example is copied under the user's data folder.
[[nodiscard]] Result<> run_demo(const std::string& example, const std::optional<Path>& folder, ShowFlags flags,
                                RunFlags run);
[[nodiscard]] Result<> run_pattern(const RunFlags& run);

[[nodiscard]] Result<> check_show(const ShowFlags& flags);
[[nodiscard]] Result<> snapshot_show(const ShowFlags& flags, const engine::StillOptions& still, const Path& out);

[[nodiscard]] Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size);
[[nodiscard]] Result<> list_displays();

/// A path as one word of a command that the user can paste into a shell.
[[nodiscard]] std::string shell_word(const Path& path);

}  // namespace limn::hosts
