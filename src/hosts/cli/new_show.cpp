#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "base/json.hpp"
#include "engine/program_path.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/starter_files.hpp"
#include "surface/pack_file.hpp"

namespace limn::hosts {
namespace {

using Files = std::map<Path, std::string>;

Size display_size() {
    const auto primary = choose_display(Desktop().displays(), "");
    return primary ? primary->pixels : Size{1920, 1080};
}

Result<> add_whole_display_pack(Files& files, std::optional<Size> asked) {
    const Size size = asked ? *asked : display_size();
    Image white = Image::blank(size, 1);
    std::ranges::fill(white.bytes, 255);
    files["pack/masks/000_surface.png"] = LIMN_TRY(encode_png(white));
    files["pack/pack.json"] = json::pretty({{"version", 1},
                                            {"projector_resolution", {size.width, size.height}},
                                            {"layers", {{{"id", "surface"}, {"mask", "masks/000_surface.png"}}}}});
    return {};
}

Result<> point_at_pack(std::string& scene, const Path& pack, const Path& folder) {
    Report report;
    FileStamps unwatched;
    const bool loads = surface::load_pack(pack, report, unwatched).has_value();
    report.log();
    if (!loads) return fail(Code::invalid, "the pack has errors, so no show was made");
    std::error_code ignored;
    const Path from_show = std::filesystem::proximate(pack, std::filesystem::absolute(folder, ignored), ignored);
    scene = replaced(scene, R"("pack": "pack")", fmt::format(R"("pack": {})", trimmed(json::line(from_show.string()))));
    return {};
}

}  // namespace

Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size) {
    Files files;
    for (const EmbeddedFile& file : starter_files) files[file.path] = file.text;
    LIMN_TRY(pack ? point_at_pack(files["scene.json"], *pack, folder) : add_whole_display_pack(files, size));
    for (const auto& [path, content] : files) {
        if (path_exists(folder / path)) {
            return fail(Code::invalid, "{}: is already there, so nothing was written; choose another folder",
                        (folder / path).string());
        }
    }
    for (const auto& [path, content] : files) LIMN_TRY(write_file(folder / path, content));
    fmt::println("To play it: {} run --scene {}", shell_word(engine::program_path()),
                 shell_word(folder / "scene.json"));
    return {};
}

}  // namespace limn::hosts
