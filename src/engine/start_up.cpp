#include "engine/start_up.hpp"

#include <random>

#include "platform/log.hpp"
#include "state/async_writer.hpp"

namespace limn::engine {
namespace {

using project::RepairPolicy;

std::optional<std::string> read_draft(const Path& file, Report& report) {
    const auto document = json::Document::read(file, report);
    return document ? std::optional(document->text()) : std::nullopt;
}

/// Nothing is probed at a start: what played last night must play tonight.
class Starter {
public:
    Starter(SceneLoader& loader, const state::StateStore& store, project::ParsedScene file, const StartOptions& options)
        : loader_(loader),
          objects_(store.objects()),
          folder_(objects_.show()),
          options_(options),
          saved_(store.content()),
          parsed_(std::move(file)),
          hash_(state::SceneFileRecord::hash_of(parsed_.scene ? parsed_.scene->text
                                                              : loader.reader().scene_text().value_or(""))) {}

    const show::StartPlan& choose_live() {
        plan() = show::plan_start(start_facts(saved_, hash_, options_));
        plan().load_live([this](const show::LookPtr& point) { return point ? load_point(point) : file().look; });
        for (const show::LookPtr& look : plan().dropped) {
            log::warning("live goes back to the look before; the one that it had is in the history");
            if (may_write()) state::warn_if_unsaved(state::FrozenLook::of(look).add_to_history(folder_));
        }
        if (options_.kind == show::StartKind::last_resort && may_write())
            state::warn_if_unsaved(folder_.keep_in_history(folder_.session()));
        choose_playlist();
        return plan();
    }

    Result<StartResult> choose_the_rest() {
        LoadResult& design = result_.design = file();
        const auto usable = plan().live ? scene_of(plan().live) : design.scene;
        if (!usable || !usable->pack) return fail(Code::invalid, "{}", design.report.text());

        // With no record, nothing says that the file is newer than the draft.
        const bool is_file_new = is_file_unseen() && file().look;
        const bool displaces_draft = is_file_new && saved_.scene.file.seen != 0;
        if (displaces_draft) set_draft_aside();
        if (options_.has_two_legs && !displaces_draft) take_draft();
        const bool takes_broken_file = options_.has_two_legs && !result_.is_draft && !design.look &&
                                       parsed_.state != project::ParsedScene::State::unreadable;
        if (takes_broken_file) take_broken_file();
        if (!design.look) {
            design.look = plan().live;
            if (!result_.is_draft && !takes_broken_file) {
                design.scene = usable;
                design.problems.clear();
            }
        }
        // An edit that does not load is still new at the next start.
        result_.record = {.seen = is_file_new ? hash_ : saved_.scene.file.seen, .accepted = hash_};
        // A save may replace only a file that design builds on, and live's scene may be far older.
        if (!file().look && !takes_broken_file && design.scene->text != loader_.reader().scene_text())
            result_.record.accepted = result_.is_draft ? saved_.scene.file.accepted : 0;
        loader_.begin(result_.record, !file().look && (!result_.is_draft || is_file_unseen()), file());

        result_.unadopted = saved_.scene.unadopted;
        auto cues = read_cues(loader_.reader(), plan().state.cues.list, pack_in_use(), options_.has_two_legs);
        plan().use_cues(std::move(cues.value));
        result_.cue_files = std::move(cues.files);
        return result_;
    }

private:
    show::StartPlan& plan() { return result_.plan; }
    [[nodiscard]] bool may_write() const { return options_.policy != RepairPolicy::none; }
    [[nodiscard]] bool is_file_unseen() const { return saved_.scene.file.seen != hash_; }

    Path pack_in_use() {
        if (parsed_.scene) return parsed_.scene->pack_folder;
        return plan().live ? scene_of(plan().live)->pack_folder : Path();
    }

    const LoadResult& file() {
        if (file_) return *file_;
        // The first reading left the sound alone, since a restart point must not wait for its analysis.
        if (parsed_.scene && parsed_.scene->sound) parsed_ = loader_.reader().read_file_text(parsed_.scene->text);
        return file_.emplace(loader_.build(parsed_, {}, SceneLoader::Retry::no));
    }

    show::LookPtr load_point(const show::LookPtr& point) {
        const Result<show::LookPtr> loaded =
            load_look(point, objects_, loader_.plans(), loader_.reader().sound_loader());
        if (loaded) log::info("live plays its restart point");
        if (!loaded) log::warning("a restart point cannot be played: " + loaded.error().message);
        return loaded.value_or(nullptr);
    }

    void choose_playlist() {
        result_.playlist_files.note(options_.playlist_file);
        if (plan().reads_playlist) {
            auto read = freeze_playlist(loader_.reader(), options_.playlist_file, pack_in_use());
            result_.playlist_files.merge(read.files);
            if (!read.value) log::error(read.value.error().message);
            if (read.value) plan().use_playlist(*std::move(read.value), std::random_device()());
        }
        auto& armed = plan().state.playlist.armed;
        if (!armed) return;
        // The author's files stand in for looks whose objects were lost.
        std::vector<std::string> lost = armed->playlist.looks();
        std::erase_if(lost, [&](const std::string& name) { return armed->looks.contains(name); });
        show::ArmedPlaylist mended = *armed;
        mended.looks.merge(freeze_looks(loader_.reader(), lost, pack_in_use()).value);
        armed = std::make_shared<show::ArmedPlaylist>(std::move(mended));
    }

    void set_draft_aside() const {
        if (!may_write()) return;
        state::warn_if_unsaved(folder_.keep_in_history(folder_.draft()).and_then([&] {
            return project::remove_saved_file(folder_, folder_.draft());
        }));
    }

    /// Makes this design's scene, and keeps what the start has reported so far.
    void give_to_design(const LoadResult& taken) {
        LoadResult& design = result_.design;
        if (taken.look) design.look = taken.look;
        design.scene = taken.scene;
        design.broken = taken.broken;
        design.problems = taken.problems;
    }

    LoadResult build_with_any_breaks(const std::function<project::ParsedScene(const BindingIds&)>& read) {
        return loader_.build_allowing_breaks(read, {.breaks = {.allows_any = true}}, SceneLoader::Retry::no);
    }

    void take_broken_file() {
        give_to_design(build_with_any_breaks([&](const BindingIds& left_out) {
            return loader_.reader().read_file_text(parsed_.scene->text, left_out);
        }));
    }

    void take_draft() {
        LoadResult& design = result_.design;
        const auto text = project::read_saved(folder_, folder_.draft(), options_.policy, design.report, read_draft);
        if (!text) return;
        const LoadResult draft = build_with_any_breaks([&](const BindingIds& left_out) {
            return loader_.reader().read({.text = *text,
                                          .origin = folder_.draft(),
                                          .pack_in_use = pack_in_use(),
                                          .is_from_disk = true,
                                          .left_out = left_out});
        });
        // A draft that fails only for a file that it names comes back when that file is mended.
        result_.is_draft = draft.scene && draft.scene->pack;
        design.report.append(draft.report, result_.is_draft ? Severity::error : Severity::warning);
        if (result_.is_draft) {
            give_to_design(draft);
            // With no record of whose work it is, it waits for the operator as an agent's would.
            result_.is_draft_by_agent = saved_.scene.is_draft_by_agent || saved_.scene.file.seen == 0;
        } else if (may_write()) {
            design.report.warning("the design draft does not load, and has gone to the history");
            set_draft_aside();
        }
    }

    SceneLoader& loader_;
    const state::ObjectStore& objects_;
    const project::ShowFolder& folder_;
    const StartOptions& options_;
    state::StateStore::Content saved_;
    project::ParsedScene parsed_;
    std::int64_t hash_;
    std::optional<LoadResult> file_;
    StartResult result_;
};

}  // namespace

show::StartFacts start_facts(const state::StateStore::Content& saved, std::int64_t scene_hash,
                             const StartOptions& options) {
    // After a crash session.json may be one write behind the state, which is no edit.
    const bool may_be_edited = options.kind == show::StartKind::cold || !saved.session_knobs;
    return {.kind = options.kind,
            .has_two_legs = options.has_two_legs,
            .saved = saved.scene.show,
            .knobs = may_be_edited ? options.knobs : saved.session_knobs.value_or(options.knobs),
            .were_knobs_edited = may_be_edited && saved.session_knobs != options.knobs,
            .was_scene_edited = saved.scene.file.seen != scene_hash && saved.scene.file.left != scene_hash,
            .is_live_look_lost = saved.scene.is_live_look_lost,
            .has_playlist_flag = options.has_playlist_flag};
}

StartFiles StartFiles::read(const project::ShowFolder& folder, bool may_write, std::int64_t run) {
    const RepairPolicy policy = may_write ? RepairPolicy::repair : RepairPolicy::none;
    StartFiles files{.policy = policy, .reader = project::ShowReader(folder, policy)};
    files.scene = files.reader.read();
    files.store = std::make_unique<state::StateStore>(folder, policy, run);
    Report report;
    files.settings = project::read_output_settings(folder, report, policy);
    report.log();
    return files;
}

Result<> StartFiles::check_has_scene() const {
    if (scene.state != project::ParsedScene::State::unreadable || !store->content().scene.show.points.empty())
        return {};
    return fail(Code::invalid, "{}", scene.report.text());
}

Result<StartResult> start_up(SceneLoader& loader, const state::StateStore& store, project::ParsedScene file,
                             const StartOptions& options, const std::function<void(const show::StartPlan&)>& on_live) {
    Starter starter(loader, store, std::move(file), options);
    on_live(starter.choose_live());
    return starter.choose_the_rest();
}

}  // namespace limn::engine
