#include "hosts/cli/commands.hpp"
#include "hosts/start/new_shows.hpp"
#include "platform/program_path.hpp"

namespace limn::hosts {

Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size) {
    if (!pack && !size) {
        if (const auto primary = choose_display(Desktop().displays(), "")) size = primary->pixels;
    }
    LIMN_TRY(write_new_show(folder, pack, size.value_or(Size{1920, 1080}), FirstScene::glowing));
    const std::string program = shell_quote(program_path());
    const std::string scene = shell_quote(folder / "scene.json");
    if (pack)
        fmt::println("Made three looks for this surface in {}. The scene is the first.", shell_quote(folder / "looks"));
    fmt::println("To play it: {} run --scene {}", program, scene);
    if (!pack) return {};
    fmt::println("To play all three: {} run --scene {} --playlist {} --idle-beat", program, scene,
                 shell_quote(folder / "playlist.json"));
    fmt::println("To make a contact sheet: {} snapshot --scene {} --on-surface --idle-beat --sheet --fps 0.5 --out {}",
                 program, scene, shell_quote(folder / "sheet.jpg"));
    return {};
}

}  // namespace limn::hosts
