#include <algorithm>

#include "base/limits.hpp"
#include "formats/content_hash.hpp"
#include "prep/output_picture.hpp"
#include "prep/pack/manifest.hpp"
#include "prep/pack/pack_folder.hpp"

// A version is a numbered folder with a manifest, an identity.json and the files that the next version displaced.
namespace limn::prep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// In an undone version, this file holds the hash of the manifest that the undo went back to.
constexpr const char* undone_to_file = "undone-to.txt";

/// The masks and photos that a pack names inside its own folder, which go to the history when they are replaced. A
/// depth map stays where it is, since the user made it, and the history is pruned.
std::set<Path> files_of(const Draft& draft) {
    std::set<Path> files;
    for (const Region& region : draft.regions) files.insert(Path(region.file).lexically_normal());
    for (const std::string_view key : photo_keys) {
        if (const Json file = draft.manifest.value(key, Json()); file.is_string())
            files.insert(Path(file.get<std::string>()).lexically_normal());
    }
    std::erase_if(files, [](const Path& file) { return file.empty() || file.is_absolute() || *file.begin() == ".."; });
    return files;
}

void move_file(const Path& from, const Path& to) {
    // A failure is harmless, since the file then stays where it was.
    std::error_code ignored;
    fs::create_directories(to.parent_path(), ignored);
    fs::rename(from, to, ignored);
}

/// The names in force now, and those that the regions which come back or stay had in `then`.
surface::Identity carried_over(const Draft& now, const Draft& then) {
    surface::Identity identity = now.identity;
    const auto lacked_by = [](const Draft& draft) {
        return [ids = draft.ids()](const std::string& id) { return !std::ranges::contains(ids, id); };
    };
    const auto comes_back = lacked_by(now);
    const auto goes = lacked_by(then);
    for (const auto& [id, label] : then.identity.labels) {
        if (comes_back(id)) identity.labels[id] = label;
    }
    for (const auto& [name, members] : then.identity.groups) {
        // The whole group is restored, since a merge may have replaced the member that comes back.
        if (std::ranges::any_of(members, comes_back)) identity.groups[name] = members;
        // Redoing a merge replaces that member again.
        const auto group = identity.groups.find(name);
        if (group == identity.groups.end() || std::ranges::none_of(group->second, goes)) continue;
        for (const std::string& id : members) {
            if (!std::ranges::contains(group->second, id)) group->second.push_back(id);
        }
    }
    return identity;
}

}  // namespace

Path PackFolder::versions_folder(Step step) const {
    return step == Step::undo ? folder_ / ".history" : folder_ / ".history" / "undone";
}

std::vector<Path> PackFolder::versions(Step step) const {
    std::vector<Path> found = entries_of(versions_folder(step));
    std::erase_if(found, [](const Path& version) {
        return version.filename() == "undone" || !path_exists(version / "pack.json");
    });
    return found;
}

Path PackFolder::new_version(Step step) const {
    const std::vector<Path> found = versions(step);
    const long last = found.empty() ? 0 : std::strtol(found.back().filename().c_str(), nullptr, 10);
    return versions_folder(step) / fmt::format("{:06}", last + 1);
}

Result<> PackFolder::commit(const Draft& draft, const std::string& manifest, const Path& version_folder) const {
    const Draft& old = existing();
    if (pack_) {
        // The file is copied as it is, since it may have comments.
        const auto identity = read_file(folder_ / "identity.json", limits::json_bytes);
        LIMN_TRY(write_file(version_folder / "identity.json", identity.value_or(old.identity.text())));
        LIMN_TRY(write_file(version_folder / "pack.json", loaded_->manifest));
    }
    LIMN_TRY(write_file(folder_ / "pack.json", manifest));
    if (draft.identity != old.identity) {
        const auto saved = write_file(folder_ / "identity.json", draft.identity.text());
        if (!saved) log::warning(saved.error().message);
    }
    const std::set<Path> kept = files_of(draft);
    for (const Path& file : files_of(old)) {
        if (!kept.contains(file)) move_file(folder_ / file, version_folder / file);
    }
    return {};
}

Result<Draft> PackFolder::stepped(Step step) const {
    const std::vector<Path> found = pack_ ? versions(step) : std::vector<Path>();
    if (found.empty() && step == Step::undo)
        return fail(Code::not_found, "{}: has no earlier version to go back to", folder_.string());
    // An edit of pack.json by hand ends the redo, as any other edit does.
    if (found.empty() || (step == Step::redo && read_file(found.back() / undone_to_file, limits::json_bytes) !=
                                                    content_hash(loaded_->manifest)))
        return fail(Code::not_found, "{}: has no undone change to make again", folder_.string());
    Draft draft = LIMN_TRY(read_manifest(found.back()));
    draft.identity = carried_over(existing(), draft);
    draft.forget_lost();
    return draft;
}

Result<> PackFolder::restore(const Draft& draft, Step step) const {
    const FolderLock held = LIMN_TRY(lock());
    const Path version = versions(step).back();
    const std::string manifest = LIMN_TRY(read_text(version / "pack.json", limits::json_bytes));
    const Path displaced = new_version(step == Step::undo ? Step::redo : Step::undo);
    if (step == Step::undo) LIMN_TRY(write_file(displaced / undone_to_file, content_hash(manifest)));
    for (const Path& file : files_of(draft)) {
        if (path_exists(version / file) && path_exists(folder_ / file)) LIMN_TRY(set_aside(folder_ / file));
        move_file(version / file, folder_ / file);
    }
    LIMN_TRY(commit(draft, manifest, displaced));
    std::error_code ignored;
    fs::remove_all(version, ignored);
    return {};
}

}  // namespace limn::prep
