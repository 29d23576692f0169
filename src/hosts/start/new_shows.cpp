#include "hosts/start/new_shows.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/image.hpp"
#include "formats/json.hpp"
#include "hosts/starter_files.hpp"
#include "platform/program_path.hpp"
#include "platform/user_folders.hpp"
#include "project/output_file.hpp"
#include "starter/starter.hpp"
#include "surface/pack_file.hpp"

namespace limn::hosts {
namespace {

using Files = std::map<Path, std::string>;

/// A shipped JSON file, with its `$schema` still leading to the schemas once it has been copied elsewhere.
std::string with_schema_anchored(std::string text) {
    constexpr std::string_view key = R"("$schema": ")";
    constexpr std::string_view folder = "schemas/";
    const std::size_t begin = text.find(key);
    const std::size_t end = text.find(folder, begin);
    if (end == std::string::npos) return text;
    return text.replace(begin + key.size(), end + folder.size() - begin - key.size(), schemas_url());
}

Result<> add_whole_display_pack(Files& files, Size size, const std::string& id) {
    LIMN_TRY(check_canvas_size(size.width, size.height));
    Image white = Image::blank(size, 1);
    std::ranges::fill(white.bytes, 255);
    const std::string mask = fmt::format("masks/000_{}.png", id);
    files["pack/" + mask] = LIMN_TRY(encode_png(white));
    files["pack/pack.json"] = json::pretty({{"$schema", schemas_url() + "pack.schema.json"},
                                            {"version", 1},
                                            {"projector_resolution", {size.width, size.height}},
                                            {"layers", {{{"id", id}, {"mask", mask}}}}});
    return {};
}

Result<> add_starter_looks(Files& files, const Path& pack_folder, const Path& folder) {
    Report report;
    FileStamps unwatched;
    const auto pack = surface::load_pack(pack_folder, report, unwatched);
    const Path identity_file = pack_folder / "identity.json";
    // A show plays without a damaged identity.json, so one is made without it too.
    Report of_identity;
    const auto identity =
        path_exists(identity_file) ? surface::Identity::read(identity_file, of_identity) : std::nullopt;
    report.append(of_identity, Severity::warning);
    report.log();
    if (!pack) return fail(Code::invalid, "the pack has errors, so no show was made");
    std::error_code ignored;
    const Path from_show = std::filesystem::proximate(pack_folder, std::filesystem::absolute(folder, ignored), ignored);
    const starter::Suggestion suggestion =
        starter::suggest(*pack, {from_show.string(), schemas_url(), identity.value_or(surface::Identity{})});
    for (const starter::Look& look : suggestion.looks) files[fmt::format("looks/{}.json", look.name)] = look.scene;
    files["scene.json"] = suggestion.looks.front().scene;
    files["playlist.json"] = suggestion.playlist;
    return {};
}

/// Copies are writable even if the example is not.
Result<> copy_missing(const Path& from, const Path& to) {
    std::error_code problem;
    for (std::filesystem::directory_iterator next(from, problem), end; next != end; next.increment(problem)) {
        const Path name = next->path().filename();
        if (name.string().starts_with('.')) continue;
        if (next->is_directory(problem)) {
            LIMN_TRY(copy_missing(next->path(), to / name));
        } else if (!path_exists(to / name)) {
            const std::string content = LIMN_TRY(read_file(next->path(), limits::image_file_bytes));
            LIMN_TRY(write_file(to / name, name.extension() == ".json" ? with_schema_anchored(content) : content));
        }
    }
    return {};
}

}  // namespace

Result<> write_new_show(const Path& folder, const std::optional<Path>& pack, Size size, FirstScene first) {
    Files files;
    for (const EmbeddedFile& file : starter_files) files[file.path] = with_schema_anchored(std::string(file.text));
    std::string& scene = files["scene.json"];
    // The bindings are the starter's last key.
    if (first == FirstScene::dark) scene = scene.substr(0, scene.find(R"("bindings")")) + "\"bindings\": []\n}\n";
    // The regions that a photo cuts out of the first one are named after it.
    const std::string id = first == FirstScene::dark ? "region" : "surface";
    LIMN_TRY(pack ? add_starter_looks(files, *pack, folder) : add_whole_display_pack(files, size, id));
    for (const auto& [path, content] : files) {
        if (path_exists(folder / path)) {
            return fail(Code::invalid, "{}: is already there, so nothing was written; choose another folder",
                        (folder / path).string());
        }
    }
    for (const auto& [path, content] : files) LIMN_TRY(write_file(folder / path, content));
    return {};
}

std::vector<std::string> example_names() {
    std::vector<std::string> names;
    for (const Path& folder : entries_of(shared_folder() / "examples")) {
        if (path_exists(folder / "scene.json")) names.push_back(folder.filename());
    }
    return names;
}

Path example_copies_folder() {
    return user_data_folder() / "demo";
}

bool has_unplaced_outputs(const Path& example) {
    const auto show = project::ShowFolder::locate(example);
    Report told_by_the_engine;
    const auto outputs = show ? project::read_output_file(show->outputs(), told_by_the_engine) : std::nullopt;
    return outputs && outputs->size() > 1 &&
           std::ranges::all_of(*outputs, [](const warp::OutputSpec& output) { return output.display.empty(); });
}

Result<> copy_example(const std::string& name, const Path& to) {
    const Path examples = shared_folder() / "examples";
    const std::vector<std::string> names = example_names();
    if (std::ranges::contains(names, name)) return copy_missing(examples / name, to);
    return fail(Code::not_found, "unknown example {} in {}; {}", quote(name), examples.string(),
                advice(name, std::vector<std::string_view>(names.begin(), names.end())));
}

std::string schemas_url() {
    std::string url = "file://";
    for (const unsigned char byte : (shared_folder() / "schemas/").string())
        url += std::isalnum(byte) != 0 || byte == '/' ? std::string(1, static_cast<char>(byte))
                                                      : fmt::format("%{:02X}", byte);
    return url;
}

}  // namespace limn::hosts
