#include "state/upgrade.hpp"

#include <nlohmann/json.hpp>

#include "formats/content_hash.hpp"
#include "project/look_folder.hpp"
#include "project/show_lock.hpp"
#include "project/upgrade_text.hpp"
#include "state/migration.hpp"
#include "state/state_store.hpp"

namespace limn::state {
namespace {

struct FileUpgrade {
    enum class Kind : std::uint8_t { scene, draft, look, descriptor };

    /// This is what is written, so that a link stays a link.
    [[nodiscard]] Path real_file() const { return std::filesystem::weakly_canonical(file); }

    Kind kind = Kind::scene;
    Path file;
    std::string before;
    std::string after;
};

/// A scene file may have any name, so it is known by its key `pack`, even if it does not parse.
bool is_scene_file(const Path& file) {
    if (file.extension() != ".json" || file.filename().string().starts_with('.')) return false;
    if (file.filename() == "scene.json") return true;
    const std::string text = read_text(file, limits::json_bytes).value_or("");
    const auto root = nlohmann::json::parse(text, nullptr, false, true);
    return root.is_discarded() ? text.contains(R"("pack")") : root.contains("pack");
}

Result<std::vector<FileUpgrade>> plan_upgrade(const project::ShowFolder& show, scene::Highlights highlights) {
    using enum FileUpgrade::Kind;
    std::vector<FileUpgrade> files;
    for (const Path& file : entries_of(show.root())) {
        if (is_scene_file(file)) files.push_back({scene, file});
    }
    if (files.empty()) return fail(Code::not_found, "{}: holds no scene file, so it is no show", show.root().string());
    for (const Path& file : entries_of(show.state_dir())) {
        if (file.filename().string().starts_with("design.") && file.extension() == ".json")
            files.push_back({draft, file});
    }
    const project::LookFolder looks(show);
    for (const std::string& name : looks.names()) files.push_back({look, looks.file(name)});
    for (const Path& effect : entries_of(show.effects)) {
        if (path_exists(effect / "descriptor.json")) files.push_back({descriptor, effect / "descriptor.json"});
    }
    for (FileUpgrade& each : files) {
        each.before = LIMN_TRY(read_text(each.file, limits::json_bytes));
        each.after = LIMN_TRY(each.kind == descriptor ? project::upgraded_descriptor(each.before, each.file)
                                                      : project::upgraded_scene(each.before, each.file, highlights));
    }
    std::erase_if(files, [](const FileUpgrade& each) { return each.after == each.before; });
    for (const FileUpgrade& each : files) {
        using std::filesystem::perms;
        const bool is_locked = (std::filesystem::status(each.file).permissions() & perms::owner_write) == perms::none;
        if (is_locked || !is_writable(each.real_file().parent_path()))
            return fail(Code::system, "{}: is read-only", each.file.string());
    }
    return files;
}

/// Otherwise a pull would bring version 1 back to design. A text that cannot be read is left as it is.
show::LookPtr upgraded_look(const show::LookPtr& old, scene::Highlights highlights) {
    const auto look = std::make_shared<FrozenLook>(FrozenLook::of(old));
    auto manifest = nlohmann::json::parse(look->manifest);
    const std::string scene = manifest.at("scene");
    manifest["scene"] = project::upgraded_scene(scene, "", highlights).value_or(scene);
    for (nlohmann::json& effect : manifest["effects"]) {
        if (!effect["descriptor"].is_string()) continue;
        const std::string descriptor = effect["descriptor"];
        effect["descriptor"] = project::upgraded_descriptor(descriptor, "").value_or(descriptor);
    }
    look->manifest = json::line(manifest);
    look->id = content_hash(look->manifest);
    look->scene = nullptr;
    return look;
}

/// Tells the state that the scene file's new text is no edit. An edit would go to live, and displace the draft.
Result<> upgrade_state(const project::ShowFolder& show, const FileUpgrade& scene, scene::Highlights highlights) {
    StateStore store(show, project::RepairPolicy::repair, 0);
    const SceneState saved = store.content().scene;
    if (saved.file == SceneFileRecord{} && saved.show.points.empty()) return {};
    return store.update([&](StateStore::Content& content) {
        SceneFileRecord& record = content.scene.file;
        for (std::int64_t* hash : {&record.seen, &record.accepted, &record.left}) {
            if (*hash == SceneFileRecord::hash_of(scene.before)) *hash = SceneFileRecord::hash_of(scene.after);
        }
        show::Snapshot& snapshot = content.scene.show;
        for (show::RestartPoint& point : snapshot.points) {
            // The playlist knows its look by its id, and stays as it was armed.
            if (!is_same_look(point.look, snapshot.playlist.current_look()))
                point.look = upgraded_look(point.look, highlights);
        }
    });
}

}  // namespace

Result<std::vector<Path>> upgrade_show(const Path& root, scene::Highlights highlights) {
    project::ShowFolder show{.scene = root / "scene.json", .effects = root / "effects"};
    if (!is_writable(root)) return fail(Code::system, "{}: is read-only", root.string());
    show.lock = LIMN_TRY(project::ShowLock::take(root));
    const auto within = [](const Error& error) { return error.within("nothing was changed"); };
    std::vector<FileUpgrade> files = LIMN_TRY(plan_upgrade(show, highlights).transform_error(within));
    if (!files.empty() && read_separate_files(show)) {
        // The first release's state finds its draft's scene by the old text, and may rename that draft.
        LIMN_TRY(StateStore(show, project::RepairPolicy::repair, 0).update([](StateStore::Content&) {}));
        files = LIMN_TRY(plan_upgrade(show, highlights));
    }

    std::vector<Path> changed;
    for (const FileUpgrade& each : files) {
        // The file itself is written last, so that a second run finishes one that was interrupted.
        LIMN_TRY(show.keep_in_history(each.file));
        if (each.kind == FileUpgrade::Kind::draft)
            LIMN_TRY(write_file(project::good_copy_of(show, each.file), each.after));
        if (each.kind == FileUpgrade::Kind::scene) {
            show.scene = each.file;
            LIMN_TRY(upgrade_state(show, each, highlights));
        }
        LIMN_TRY(write_file(each.real_file(), each.after));
        changed.push_back(each.file);
    }
    std::ranges::sort(changed);
    return changed;
}

}  // namespace limn::state
