#include "hosts/cli/commands.hpp"
#include "hosts/start/new_shows.hpp"
#include "platform/program_path.hpp"

namespace limn::hosts {

Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size) {
    if (!pack && !size) {
        if (const auto primary = choose_display(Desktop().displays(), "")) size = primary->pixels;
    }
    LIMN_TRY(write_new_show(folder, pack, size.value_or(Size{1920, 1080}), FirstScene::glowing));
    fmt::println("To play it: {} run --scene {}", shell_quote(program_path()), shell_quote(folder / "scene.json"));
    return {};
}

}  // namespace limn::hosts
