#include "engine/scene_loader.hpp"

#include <algorithm>

#include "formats/json_rewrite.hpp"
#include "platform/log.hpp"
#include "project/effect_files.hpp"
#include "project/look_folder.hpp"
#include "state/async_writer.hpp"

namespace limn::engine {
namespace {

bool binds(const scene::Scene& scene, const std::string& effect_name) {
    return std::ranges::any_of(scene.bindings, [&](const scene::Binding& binding) {
        return binding.effect->kind != scene::Effect::Kind::in_scene && binding.effect->name == effect_name;
    });
}

std::optional<std::string> descriptor_text(const NewDescriptor& descriptor, const Path& file) {
    const auto old = read_text(file, limits::json_bytes);
    if (!old || (descriptor.text && !descriptor.keeps_comments)) return descriptor.text;
    if (!descriptor.text) return *old;
    return json::with_comments_of(*old, *descriptor.text);
}

template <class Write>
void write_if_accepted(LoadResult& result, const LoadContext& context, const Write& write) {
    if (!result.look || !context.ticket->commit()) return;
    if (const Result<> written = write(); !written) result.refuse(written.error());
}

}  // namespace

void LoadResult::refuse(const Error& error) {
    look.reset();
    report.error(error.message);
    problems.push_back({.text = error.message});
    refusal = error.code;
}

LoadResult SceneLoader::build(project::ParsedScene parsed, const LoadContext& context, Retry retry) {
    std::vector<double> costs_ms;
    const auto plan = plans_.load(parsed, retry, context.thresholds ? &costs_ms : nullptr);
    LoadResult result{.look = plan ? loaded_look(state::freeze(parsed.scene), plan) : nullptr,
                      .scene = parsed.scene,
                      .problems = parsed.report.problems(),
                      .report = std::move(parsed.report)};
    if (context.thresholds && !costs_ms.empty()) {
        Probe& probe = result.probe.emplace(Probe::of(*parsed.scene, costs_ms, *context.thresholds));
        if (result.look) add_thumbnails(probe, *parsed.scene, *context.scene);
        if (probe.band() == Probe::Band::red) result.refuse({Code::probe_red, probe.complaint()});
    }
    if (result.look) {
        watched_ = {};
        for (const scene::Binding& binding : result.scene->bindings) reader_.effects().accept(binding.effect);
    }
    watched_.merge(parsed.files);
    return result;
}

LoadResult SceneLoader::build_allowing_breaks(const std::function<project::ParsedScene(const BindingIds&)>& read,
                                              const LoadContext& context, Retry retry) {
    const project::ParsedScene whole = read({});
    LoadResult result = build(whole, context, retry);
    if (result.look || whole.state == project::ParsedScene::State::unreadable) return result;

    BindingIds broken;
    std::vector<Problem> causes;
    LoadResult part = result;
    // Leaving a binding out breaks those that read its light, so this may take several rounds.
    for (BindingIds more = context.breaks.allowed_breaks(*result.scene, result.report); !more.empty();
         more = BreakPolicy{.allows_any = true}.allowed_breaks(*result.scene, part.report)) {
        if (std::ranges::includes(broken, more)) break;
        broken.merge(more);
        std::ranges::copy_if(part.problems, std::back_inserter(causes),
                             [](const Problem& problem) { return problem.severity == Severity::error; });
        part = build(read(broken), context, retry);
        if (part.look) break;
    }
    if (!part.look) return part.refusal == Code::invalid ? result : part;
    watched_.merge(whole.files);
    for (const Problem& cause : causes) part.report.add(cause);
    part.problems.insert(part.problems.begin(), causes.begin(), causes.end());
    part.broken = std::move(broken);
    return part;
}

LoadResult SceneLoader::build_draft(project::ShowReader::Draft draft, const LoadContext& context) {
    const auto read = [&](const BindingIds& left_out) {
        draft.left_out = left_out;
        return reader_.read(draft);
    };
    return build_allowing_breaks(read, context);
}

LoadResult SceneLoader::build_file(const Result<std::string>& text, const LoadContext& context) {
    return build_allowing_breaks([&](const BindingIds& left_out) { return reader_.read_file_text(text, left_out); },
                                 context);
}

void SceneLoader::add_thumbnails(Probe& probe, const scene::Scene& scene, const scene::Scene& before) {
    // A scene of many new effects should not wait long for pictures of them all.
    constexpr int max_thumbnails = 8;
    int made = 0;
    for (Probe::Verdict& verdict : probe.verdicts) {
        const scene::Binding& binding = scene.bindings[verdict.first_binding];
        const bool is_known = std::ranges::any_of(before.bindings, [&](const scene::Binding& earlier) {
            return earlier.effect->wgsl->hash() == binding.effect->wgsl->hash();
        });
        if (!is_known && made++ < max_thumbnails)
            verdict.thumbnail_b64 = plans_.validator().thumbnail(binding, *scene.pack);
    }
}

LoadResult SceneLoader::load_draft(project::ShowReader::Draft draft, const LoadContext& context) {
    if (draft.origin.empty()) draft.origin = "the design scene";
    reader_.trust_clips_of(*context.scene);
    draft.pack_in_use = context.scene->pack_folder;
    // A request that is refused leaves no trace, not even among the files that are watched.
    const FileStamps watched = watched_;
    LoadResult result = build_draft(std::move(draft), context);
    if (!result.look) watched_ = watched;
    return result;
}

LoadResult SceneLoader::load_text(project::ShowReader::Draft draft, const LoadContext& context) {
    // A typo in one shader's file must not hold up the edits of other bindings.
    LoadContext lenient = context;
    lenient.breaks.allows_faulty_effects = draft.text != context.scene->text;
    LoadResult result = load_draft(std::move(draft), lenient);
    // An edit that builds on a broken file which design took at the start makes that file seen.
    if (result.look && std::exchange(must_retry_scene_file_, false) && !refused_file_ && record_.accepted != 0)
        set_record({.seen = record_.accepted, .accepted = record_.accepted});
    return result;
}

LoadResult SceneLoader::load_file(const LoadContext& context) {
    return load_file_text(reader_.scene_text(), context);
}

LoadResult SceneLoader::load_saved_look(const std::string& name, const LoadContext& context) {
    const project::LookFolder looks(reader_.show());
    const Result<project::LookText> text = looks.read_text(name);
    LoadResult result;
    if (text) {
        result = load_text({.text = text->scene, .origin = looks.file(name), .is_from_disk = true}, context);
        result.overrides = text->overrides;
    } else {
        result.refuse(text.error());
    }
    return result;
}

LoadResult SceneLoader::load_file_text(const Result<std::string>& text, const LoadContext& context) {
    // This is recorded before the slow part, so that a power cut in that does not pass it off as an offline edit.
    const std::int64_t hash = state::SceneFileRecord::hash_of(text.value_or(""));
    set_record({.seen = hash, .accepted = record_.accepted});
    reader_.effects().release();
    LoadResult result = build_file(text, context);
    result.is_from_file = true;
    must_retry_scene_file_ = !result.look;
    if (result.look) set_record({.seen = hash, .accepted = hash});
    note_file_load(text, result);
    return result;
}

void SceneLoader::note_file_load(const Result<std::string>& text, const LoadResult& result) {
    refused_file_ = is_unaccepted(text) ? std::make_shared<RefusedFile>(text.value_or(""), result.problems) : nullptr;
}

std::optional<LoadResult> SceneLoader::load_changes(const LoadContext& context) {
    const bool is_first_call = !scene_stamp_;
    if (!scene_stamp_) scene_stamp_.emplace().note(reader_.show().scene);
    const bool scene_was_saved = scene_stamp_->changed();
    const bool others_were_saved = watched_.changed();
    const bool may_be_mended = std::exchange(was_effect_written_, false) && must_retry_scene_file_;
    if (!is_first_call && !scene_was_saved && !others_were_saved && !may_be_mended) return std::nullopt;
    scene_stamp_ = scene_stamp_->refreshed();
    // Otherwise a file that is saved just now would pass for seen.
    if (others_were_saved) watched_ = watched_.refreshed();

    const auto text = reader_.scene_text();
    const std::int64_t hash = state::SceneFileRecord::hash_of(text.value_or(""));
    const bool was_asked_for = scene_was_saved || others_were_saved || may_be_mended;
    if (!(must_retry_scene_file_ ? was_asked_for : hash != record_.seen))
        return others_were_saved ? std::optional(rebuild(text, context)) : std::nullopt;

    LoadResult file = load_file_text(text, context);
    if (file.look || !others_were_saved) return file;
    // While scene.json is refused, the scene that design plays still follows its own files.
    const FileStamps of_both = watched_;
    LoadResult own = rebuild(text, context);
    watched_.merge(of_both);
    if (!own.look || own.scene->has_same_sources(*context.scene)) return file;
    own.report.append(file.report);
    return own;
}

LoadResult SceneLoader::rebuild(const Result<std::string>& file_text, const LoadContext& context) {
    if (file_text == context.scene->text) return build_file(file_text, context);
    return build_draft({.text = context.scene->text,
                        .origin = "the design scene",
                        .pack_in_use = context.scene->pack_folder,
                        .is_from_disk = true},
                       context);
}

LoadResult SceneLoader::upsert_effect(const std::string& name, const std::string& wgsl, const NewDescriptor& descriptor,
                                      const LoadContext& context) {
    const Path folder = reader_.show().effects / name;
    LoadResult result;
    FileStamps imports;
    const auto effect = scene::read_effect(name, folder, reader_.effects().link(wgsl, imports),
                                           descriptor_text(descriptor, folder / "descriptor.json"), result.report);
    if (!effect) return result;
    const bool is_bound = binds(*context.scene, name);
    if (const auto problem = is_bound ? std::nullopt : plans_.validator().validate(*effect->wgsl)) {
        result.refuse({Code::invalid, problem->describe(effect->origin, *effect->wgsl)});
        return result;
    }
    reader_.effects().pinned[name] = effect;
    result = load_draft({.text = context.scene->text}, context);
    reader_.effects().pinned.clear();
    if (result.look) watched_.merge(imports);
    if (result.look && !binds(*result.scene, name)) result.probe.reset();
    write_if_accepted(result, context, [&] { return write_effect(*effect, descriptor.text.has_value()); });
    return result;
}

Result<> SceneLoader::write_effect(const scene::Effect& effect, bool with_descriptor) {
    const Result<> written = project::write_effect(reader_.show(), effect, with_descriptor);
    const auto [shader, descriptor] = project::effect_files(reader_.show(), effect.name);
    watched_.note(descriptor);
    LIMN_TRY(written);
    if (with_descriptor) watched_.renew(descriptor);
    watched_.renew(shader);
    was_effect_written_ = reader_.scene_text().value_or("").contains(quote(effect.name));
    reader_.effects().forget(effect.name);
    // Reading it back makes it the last good version, should its files go bad.
    Report ignored;
    FileStamps unwatched;
    std::ignore = reader_.effects().find(effect.name, ignored, unwatched);
    return {};
}

LoadResult SceneLoader::change_identity(const nlohmann::json& change, const LoadContext& context) {
    Report ignored;
    const surface::Identity identity =
        project::read_saved(reader_.show(), context.scene->pack_folder / "identity.json", project::RepairPolicy::none,
                            ignored, surface::Identity::read)
            .value_or(context.scene->identity)
            .changed(json::Document::of(change, "params", ignored).root(), *context.scene->pack);
    // This edit is refused if it takes a group from a binding.
    LoadContext strict = context;
    strict.breaks.before = nullptr;
    LoadResult result = load_draft({.text = context.scene->text, .identity = identity}, strict);
    write_if_accepted(result, context, [&] {
        const Path file = result.scene->pack_folder / "identity.json";
        const auto saved = project::save_file(
            reader_.show(), file,
            json::with_comments_of(read_text(file, limits::json_bytes).value_or(""), identity.text()));
        watched_.renew(file);
        return saved;
    });
    return result;
}

Result<> SceneLoader::remove_effect(const std::string& name, const LoadContext& context) {
    LIMN_TRY(project::remove_effect(reader_.show(), name));
    for (const Path& file : project::effect_files(reader_.show(), name)) watched_.renew(file);
    if (!binds(*context.scene, name)) reader_.effects().forget(name);
    return {};
}

bool SceneLoader::is_unaccepted(const Result<std::string>& file_text) const {
    if (!file_text) return file_text.error().code != Code::not_found;
    return state::SceneFileRecord::hash_of(*file_text) != record_.accepted;
}

Result<> SceneLoader::write_scene_file(const scene::Scene& scene, bool is_forced) {
    if (!is_forced && is_unaccepted(reader_.scene_text())) {
        return fail(
            Code::unaccepted_edit,
            "{}: holds an edit that the engine has not accepted, so it was not overwritten; mend it, or move it away",
            reader_.show().scene.string());
    }
    const std::string text = project::text_for_file(scene, scene.text, reader_.show());
    // Without this, a power cut just after the write would make the next start play the file as an offline edit.
    const std::int64_t hash = state::SceneFileRecord::hash_of(text);
    set_record({.seen = record_.seen, .accepted = record_.accepted, .left = hash});
    LIMN_TRY(reader_.show().replace(reader_.show().scene, text));
    for (const scene::Binding& binding : scene.bindings) {
        if (binding.effect->kind == scene::Effect::Kind::file && !path_exists(binding.effect->origin))
            log::warning(binding.effect->origin + ": is gone, and the saved scene needs it");
    }
    must_retry_scene_file_ = false;
    refused_file_ = nullptr;
    set_record({.seen = hash, .accepted = hash});
    return {};
}

LoadResult SceneLoader::save_text(std::string text, bool is_forced, const LoadContext& context) {
    LoadResult result = load_draft({.text = std::move(text)}, context);
    write_if_accepted(result, context, [&] { return write_scene_file(*result.scene, is_forced); });
    return result;
}

void SceneLoader::record_scene_at_stop(const std::string& text) {
    const std::int64_t hash = state::SceneFileRecord::hash_of(text);
    if (hash != record_.seen) set_record({.seen = record_.seen, .accepted = record_.accepted, .left = hash});
}

void SceneLoader::hold_effects_of(const scene::Scene& scene) {
    std::set<std::shared_ptr<const scene::Effect>> effects;
    for (const scene::Binding& binding : scene.bindings) effects.insert(binding.effect);
    for (const auto& effect : effects) {
        reader_.effects().hold(effect);
        if (effect->kind == scene::Effect::Kind::file) watched_.note(effect->origin);
    }
}

void SceneLoader::begin(state::SceneFileRecord record, bool must_retry_scene_file, const LoadResult& file) {
    record_ = record;
    must_retry_scene_file_ = must_retry_scene_file;
    if (!file.look) note_file_load(reader_.scene_text(), file);
}

FileStamps SceneLoader::watched_files() const {
    FileStamps files = watched_;
    if (scene_stamp_) files.merge(*scene_stamp_);
    return files;
}

void SceneLoader::set_record(state::SceneFileRecord record) {
    if (std::exchange(record_, record) == record) return;
    state::warn_if_unsaved(store_.update([&](state::StateStore::Content& content) { content.scene.file = record; }));
}

}  // namespace limn::engine
