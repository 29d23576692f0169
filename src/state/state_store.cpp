#include "state/state_store.hpp"

#include <nlohmann/json.hpp>

#include "project/session_file.hpp"
#include "state/async_writer.hpp"
#include "state/migration.hpp"
#include "state/scene_state_json.hpp"

namespace limn::state {

/// The parts of the other scene files in the folder, which are written back as they were read.
struct StateStore::OtherScenes {
    nlohmann::json by_name = nlohmann::json::object();
    /// Their looks, after a migration has made them.
    std::vector<show::LookPtr> unwritten_looks;
};

namespace {

/// Checks the whole file, and reads no object.
Result<> check_state(const std::string& text, const Path& file) {
    Report report;
    if (const auto document = json::Document::parse(text, file, report)) {
        const json::Node root = document->root();
        if (root["version"].is_number() && root["version"].number() > 1)
            return fail(Code::invalid, "{}: is from a newer version of limn", file.string());
        root["version"].expect_version_1();
        if (!root["scenes"].is_object()) root["scenes"].expected("an object");
        std::ignore = project::read_knobs(root["session_knobs"]);
        const auto any_look = [look = std::make_shared<show::Look>()](const std::string&) { return look; };
        for (const auto& [name, scene] : root["scenes"].members()) {
            std::ignore = read_scene_state(scene, 0, any_look);
            for (const json::Node& object : scene["objects"].items()) std::ignore = object.string();
        }
    }
    if (!report.failed()) return {};
    const std::string problems = report.text();
    return fail(Code::invalid, "{}: is damaged ({})", file.string(),
                replaced(lines_of(problems).front(), file.string() + ": ", ""));
}

}  // namespace

StateStore::StateStore(const project::ShowFolder& show, project::RepairPolicy policy, std::int64_t run)
    : objects_(show, policy),
      may_write_(policy == project::RepairPolicy::repair),
      run_(run),
      others_(std::make_unique<OtherScenes>()) {
    const bool has_file = path_exists(file()) || path_exists(project::good_copy_of(show, file()));

    if (!has_file && migrate()) return;
    // Objects are written before the state and the status after it, so only the two together show that it is missing.
    const bool was_written = path_exists(objects_.folder()) && path_exists(show.status());
    const auto text = read_or_recover(show, file(), policy, was_written, "the show starts from the author's files",
                                      [&](const std::string& bytes) { return check_state(bytes, file()); });
    if (text) {
        read(*text);
    } else if (may_write_) {
        keep_looks_in_history();
    }
}

StateStore::~StateStore() = default;

void StateStore::read(const std::string& text) {
    Report ignored;
    const auto document = json::Document::parse(text, file(), ignored);
    if (!document) return;
    const json::Node root = document->root();
    const std::string name = objects_.show().scene.filename();
    if (root["session_knobs"].is_set()) content_.session_knobs = project::read_knobs(root["session_knobs"]);
    others_->by_name = root["scenes"].raw();
    if (others_->by_name.erase(name) == 0) return;
    LookReader looks(objects_);
    content_.scene = read_scene_state(root["scenes"][name], run_,
                                      [&](const std::string& id) { return looks.read(Path(id).filename()); });
}

bool StateStore::migrate() {
    const project::ShowFolder& show = objects_.show();
    const std::optional<MigratedState> migrated = read_separate_files(show);
    if (!migrated) return false;
    for (const auto& [name, scene] : migrated->scenes) {
        if (name == show.scene.filename()) {
            content_.scene = scene;
        } else {
            others_->by_name[name] = scene_state_json(scene, run_);
            others_->unwritten_looks.append_range(looks_of(scene.show));
        }
    }
    // A look that died on probation left its knobs in session.json. They must not pass for an edit of that file.
    content_.session_knobs = migrated->session_knobs;
    if (may_write_) warn_if_unsaved(move_shared_draft(show, migrated->owner_of_draft));
    return true;
}

void StateStore::keep_looks_in_history() const {
    for (const Path& object : entries_of(objects_.folder())) {
        if (object.extension() != ".look") continue;
        FrozenLook look;
        look.id = object.stem();
        look.manifest = read_file(object, limits::state_file_bytes).value_or("");
        warn_if_unsaved(look.add_to_history(objects_.show()));
    }
}

StateStore::Content StateStore::content() const {
    const std::scoped_lock lock(mutex_);
    return content_;
}

Result<> StateStore::update(const std::function<void(Content&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(content_);
    return may_write_ ? write() : Result<>();
}

void StateStore::stage(const std::function<void(Content&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(content_);
}

Result<> StateStore::set_agents_work(bool is_in_draft, const std::vector<std::int64_t>& unadopted) {
    const std::scoped_lock lock(mutex_);
    SceneState& scene = content_.scene;
    const bool has_changed = scene.is_draft_by_agent != is_in_draft || scene.unadopted != unadopted;
    scene.is_draft_by_agent = is_in_draft;
    scene.unadopted = unadopted;
    return may_write_ && (has_changed || is_unsaved_) ? write() : Result<>();
}

bool StateStore::was_deleted() const {
    const std::scoped_lock lock(mutex_);
    return has_written_ && !path_exists(file());
}

Result<> StateStore::write() {
    is_unsaved_ = true;
    const project::ShowFolder& show = objects_.show();
    std::vector<show::LookPtr> looks = looks_of(content_.scene.show);
    looks.append_range(others_->unwritten_looks);
    for (const show::LookPtr& look : looks) LIMN_TRY(FrozenLook::of(look).write(objects_));
    others_->unwritten_looks.clear();

    nlohmann::json root{{"version", 1}, {"scenes", others_->by_name}};
    root["scenes"][show.scene.filename().string()] = scene_state_json(content_.scene, run_);
    if (content_.session_knobs) root["session_knobs"] = project::knobs_json(*content_.session_knobs);
    const std::string text = json::line(root);
    LIMN_TRY(show.write_state_file(file(), text));
    LIMN_TRY(show.write_state_file(project::good_copy_of(show, file()), text));

    std::set<std::string> named;
    for (const nlohmann::json& scene : root["scenes"])
        named.insert_range(scene.value("objects", std::vector<std::string>()));
    if (!has_written_) LIMN_TRY(remove_separate_files(show));
    has_written_ = true;
    is_unsaved_ = false;
    return objects_.collect(named);
}

}  // namespace limn::state
