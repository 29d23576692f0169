#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/starter_files.hpp"
#include "platform/program_path.hpp"
#include "surface/pack_file.hpp"

namespace limn::hosts {
namespace {

using Files = std::map<Path, std::string>;

std::string schemas_url() {
    std::string url = "file://";
    for (const unsigned char byte : (shared_folder() / "schemas/").string())
        url += std::isalnum(byte) != 0 || byte == '/' ? std::string(1, static_cast<char>(byte))
                                                      : fmt::format("%{:02X}", byte);
    return url;
}

Size display_size() {
    const auto primary = choose_display(Desktop().displays(), "");
    return primary ? primary->pixels : Size{1920, 1080};
}

Result<> add_whole_display_pack(Files& files, std::optional<Size> asked) {
    const Size size = asked ? *asked : display_size();
    Image white = Image::blank(size, 1);
    std::ranges::fill(white.bytes, 255);
    files["pack/masks/000_surface.png"] = LIMN_TRY(encode_png(white));
    files["pack/pack.json"] = json::pretty({{"$schema", schemas_url() + "pack.schema.json"},
                                            {"version", 1},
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

std::string with_schema_anchored(std::string text) {
    constexpr std::string_view key = R"("$schema": ")";
    constexpr std::string_view folder = "schemas/";
    const std::size_t begin = text.find(key);
    const std::size_t end = text.find(folder, begin);
    if (end == std::string::npos) return text;
    return text.replace(begin + key.size(), end + folder.size() - begin - key.size(), schemas_url());
}

Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size) {
    Files files;
    for (const EmbeddedFile& file : starter_files) files[file.path] = with_schema_anchored(std::string(file.text));
    LIMN_TRY(pack ? point_at_pack(files["scene.json"], *pack, folder) : add_whole_display_pack(files, size));
    for (const auto& [path, content] : files) {
        if (path_exists(folder / path)) {
            return fail(Code::invalid, "{}: is already there, so nothing was written; choose another folder",
                        (folder / path).string());
        }
    }
    for (const auto& [path, content] : files) LIMN_TRY(write_file(folder / path, content));
    fmt::println("To play it: {} run --scene {}", shell_quote(program_path()), shell_quote(folder / "scene.json"));
    return {};
}

}  // namespace limn::hosts
