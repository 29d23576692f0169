#include "engine/design/scene_loader.hpp"

#include <algorithm>

#include "engine/design/scene_text.hpp"
#include "engine/store/async_writer.hpp"
#include "platform/log.hpp"

namespace limn::engine {
namespace {

bool binds(const scene::Scene& scene, const std::string& effect_name) {
    return std::ranges::any_of(scene.bindings, [&](const scene::Binding& binding) {
        return binding.effect->kind != scene::Effect::Kind::in_scene && binding.effect->name == effect_name;
    });
}

void refuse(LoadResult& attempt, std::string cause) {
    attempt.plan.reset();
    attempt.report.error(std::move(cause));
}

template <class Write>
void write_if_accepted(LoadResult& attempt, const LoadContext& context, const Write& write) {
    if (!attempt.plan || *context.is_overtaken) return;
    if (const Result<> written = write(); !written) refuse(attempt, written.error().message);
}

}  // namespace

SceneLoader::SceneLoader(gpu::Device& device, ShowReader reader, const ValidationOptions& options, OpenVideo open_video,
                         bool may_write)
    : reader_(std::move(reader)), plans_(device, options, std::move(open_video)), may_write_(may_write) {}

LoadResult SceneLoader::build(ParsedScene reading, const LoadContext& context,
                              shadercheck::ShaderValidator::Retry retry) {
    std::vector<double> costs_ms;
    LoadResult attempt{.plan = plans_.load(reading, retry, context.thresholds ? &costs_ms : nullptr),
                       .scene = reading.scene};
    attempt.report = std::move(reading.report);
    if (context.thresholds && !costs_ms.empty()) {
        Probe& probe = attempt.probe.emplace(Probe::of(*reading.scene, costs_ms, *context.thresholds));
        if (attempt.plan) add_thumbnails(probe, *reading.scene, *context.scene);
        if (probe.band() == Probe::Band::red) refuse(attempt, probe.complaint());
    }
    if (attempt.plan) {
        watched_ = {};
        for (const scene::Binding& binding : attempt.scene->bindings) reader_.effects().accept(binding.effect);
    }
    watched_.merge(reading.files);
    return attempt;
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

LoadResult SceneLoader::load_draft(ShowReader::Draft draft, const LoadContext& context) {
    if (draft.origin.empty()) draft.origin = "the design scene";
    reader_.trust_clips_of(*context.scene);
    draft.pack_in_use = context.scene->pack_folder;
    // A request that is refused leaves no trace, not even among the files that are watched.
    const FileStamps watched = watched_;
    LoadResult attempt = build(reader_.read(draft), context);
    if (!attempt.plan) watched_ = watched;
    return attempt;
}

LoadResult SceneLoader::load_text(ShowReader::Draft draft, const LoadContext& context) {
    LoadResult attempt = load_draft(std::move(draft), context);
    if (attempt.plan) is_file_awaited_ = false;
    return attempt;
}

LoadResult SceneLoader::load_file(const LoadContext& context) {
    return load_file_text(reader_.scene_text(), context);
}

LoadResult SceneLoader::load_file_text(const Result<std::string>& text, const LoadContext& context) {
    // Noted before the slow part: if the engine dies in it, this edit was not made while no engine ran.
    const std::int64_t hash = SceneFileState::hash_of(text.value_or(""));
    set_file_state({.seen = hash, .accepted = file_state_.accepted});
    reader_.effects().release();
    LoadResult attempt = build(reader_.read_file_text(text), context);
    attempt.is_from_file = true;
    is_file_awaited_ = !attempt.plan;
    if (attempt.plan) set_file_state({.seen = hash, .accepted = hash});
    return attempt;
}

std::optional<LoadResult> SceneLoader::load_changes(const LoadContext& context) {
    // A pull can bring in effects that the last reading did not name.
    for (const scene::Binding& binding : context.scene->bindings) {
        if (binding.effect->kind == scene::Effect::Kind::file) watched_.note(binding.effect->origin);
    }
    const bool is_first_look = !scene_stamp_;
    if (!scene_stamp_) scene_stamp_.emplace().note(reader_.show().scene);
    const bool scene_was_saved = scene_stamp_->changed();
    const bool others_were_saved = watched_.changed();
    const bool may_be_mended = std::exchange(was_effect_written_, false) && is_file_awaited_;
    if (!is_first_look && !scene_was_saved && !others_were_saved && !may_be_mended) return std::nullopt;
    if (scene_was_saved) scene_stamp_->wait_until_quiet();
    if (others_were_saved) watched_.wait_until_quiet();
    scene_stamp_ = scene_stamp_->refreshed();
    // Or a file that was saved while scene.json settled would pass for seen.
    if (others_were_saved) watched_ = watched_.refreshed();

    const auto text = reader_.scene_text();
    const std::int64_t hash = SceneFileState::hash_of(text.value_or(""));
    const bool was_asked_for = scene_was_saved || others_were_saved || may_be_mended;
    if (!(is_file_awaited_ ? was_asked_for : hash != file_state_.seen))
        return others_were_saved ? std::optional(rebuild(text, context)) : std::nullopt;

    LoadResult file = load_file_text(text, context);
    if (file.plan || !others_were_saved) return file;
    // While scene.json is refused, the scene that design plays still follows its own files.
    const FileStamps of_both = watched_;
    LoadResult own = rebuild(text, context);
    watched_.merge(of_both);
    if (!own.plan || own.scene->has_same_sources(*context.scene)) return file;
    own.report.append(file.report);
    return own;
}

LoadResult SceneLoader::rebuild(const Result<std::string>& file_text, const LoadContext& context) {
    if (file_text == context.scene->text) return build(reader_.read_file_text(file_text), context);
    return build(reader_.read({.text = context.scene->text,
                               .origin = "the design scene",
                               .pack_in_use = context.scene->pack_folder,
                               .is_from_disk = true}),
                 context);
}

LoadResult SceneLoader::upsert_effect(const std::string& name, const std::string& wgsl,
                                      std::optional<std::string> descriptor, const LoadContext& context) {
    const Path folder = reader_.show().effects / name;
    const bool has_new_descriptor = descriptor.has_value();
    if (const auto old = read_text(folder / "descriptor.json", limits::json_bytes); old && !descriptor)
        descriptor = *old;
    LoadResult attempt;
    FileStamps imports;
    const auto effect =
        scene::read_effect(name, folder, reader_.effects().link(wgsl, imports), descriptor, attempt.report);
    if (!effect) return attempt;
    const bool is_bound = binds(*context.scene, name);
    if (const auto problem = is_bound ? std::nullopt : plans_.validator().validate(*effect->wgsl)) {
        refuse(attempt, problem->describe(effect->origin, *effect->wgsl));
        return attempt;
    }
    reader_.effects().pinned[name] = effect;
    attempt = load_draft({.text = context.scene->text}, context);
    reader_.effects().pinned.clear();
    if (attempt.plan) watched_.merge(imports);
    if (attempt.plan && !binds(*attempt.scene, name)) attempt.probe.reset();
    write_if_accepted(attempt, context, [&] { return write_effect(*effect, has_new_descriptor); });
    return attempt;
}

Result<> SceneLoader::write_effect(const scene::Effect& effect, bool with_descriptor) {
    const auto write = [&](const Path& file, const std::string& text) -> Result<> {
        LIMN_TRY(reader_.show().replace(file, text));
        watched_.renew(file);
        return {};
    };
    const Path shader = effect.origin;
    const Path descriptor = shader.parent_path() / "descriptor.json";
    watched_.note(descriptor);
    if (with_descriptor) LIMN_TRY(write(descriptor, effect.descriptor_text.value_or("")));
    LIMN_TRY(write(shader, effect.wgsl->text()));
    was_effect_written_ = reader_.scene_text().value_or("").contains(quote(effect.name));
    reader_.effects().forget(effect.name);
    // So that this version is the last good one if the files go bad.
    Report ignored;
    FileStamps unwatched;
    std::ignore = reader_.effects().find(effect.name, ignored, unwatched);
    return {};
}

LoadResult SceneLoader::change_identity(const nlohmann::json& change, const LoadContext& context) {
    Report ignored;
    const surface::Identity identity =
        read_saved(reader_.show(), context.scene->pack_folder / "identity.json", RepairPolicy::none, ignored,
                   surface::Identity::read)
            .value_or(context.scene->identity)
            .changed(json::Document::of(change, "params", ignored).root(), *context.scene->pack);
    LoadResult attempt = load_draft({.text = context.scene->text, .identity = identity}, context);
    write_if_accepted(attempt, context, [&] {
        const Path file = attempt.scene->pack_folder / "identity.json";
        const auto saved = save_file(reader_.show(), file, identity.text());
        watched_.renew(file);
        return saved;
    });
    return attempt;
}

Result<> SceneLoader::remove_effect(const std::string& name, const LoadContext& context) {
    const Path folder = reader_.show().effects / name;
    for (const Path& file : {folder / "shader.wgsl", folder / "descriptor.json"}) {
        LIMN_TRY(reader_.show().remove(file));
        watched_.renew(file);
    }
    // It stays if the author keeps anything else in it.
    std::error_code not_empty;
    std::filesystem::remove(folder, not_empty);
    if (!binds(*context.scene, name)) reader_.effects().forget(name);
    return {};
}

Result<> SceneLoader::check_scene_file() const {
    const auto text = reader_.scene_text();
    if (text ? SceneFileState::hash_of(*text) == file_state_.accepted : text.error().code == Code::not_found) return {};
    return fail(
        Code::invalid,
        "{}: holds an edit that the engine has not accepted, so it was not overwritten; mend it, or move it away",
        reader_.show().scene.string());
}

Result<> SceneLoader::write_scene_file(const scene::Scene& scene) {
    LIMN_TRY(check_scene_file());
    const std::string text = text_for_file(scene, scene.text, reader_);
    LIMN_TRY(reader_.show().replace(reader_.show().scene, text));
    for (const scene::Binding& binding : scene.bindings) {
        if (binding.effect->kind == scene::Effect::Kind::file && !path_exists(binding.effect->origin))
            log::warning(binding.effect->origin + ": is gone, and the saved scene needs it");
    }
    is_file_awaited_ = false;
    set_file_state({.seen = SceneFileState::hash_of(text), .accepted = SceneFileState::hash_of(text)});
    return {};
}

LoadResult SceneLoader::save_text(std::string text, const LoadContext& context) {
    LoadResult attempt = load_draft({.text = std::move(text)}, context);
    write_if_accepted(attempt, context, [&] { return write_scene_file(*attempt.scene); });
    return attempt;
}

void SceneLoader::leave(const std::string& text) {
    const std::int64_t hash = SceneFileState::hash_of(text);
    if (hash != file_state_.seen)
        set_file_state({.seen = file_state_.seen, .accepted = file_state_.accepted, .left = hash});
}

void SceneLoader::set_file_state(SceneFileState state) {
    if (std::exchange(file_state_, state) == state || !may_write_) return;
    warn_if_unsaved(state.save(reader_.show()));
}

}  // namespace limn::engine
