#include <algorithm>

#include "control/methods.hpp"
#include "engine/design/scene_text.hpp"

namespace limn::control::show {
namespace {

using engine::LookShelf;
using engine::SceneLoader;
using Json = nlohmann::json;

Result<std::string> look_name(const Call& call) {
    std::string name = engine::read_look_name(call.params["name"]);
    LIMN_TRY(call.check());
    return name;
}

/// Does `work` on the loader thread, and counts it as a change to `edition` if it succeeds.
void change_files(const Call& call, std::uint64_t engine::Revisions::* edition,
                  std::function<Result<Json>(SceneLoader&)> work) {
    const engine::Backstage backstage = call.engine.backstage();
    backstage.prepare(std::move(work),
                      [&count = backstage.revisions.*edition, reply = call.reply](const Result<Json>& answer) {
                          count += answer ? 1 : 0;
                          reply(answer);
                      });
}

}  // namespace

Result<> list_looks(const Call& call) {
    const auto list = [shelf = LookShelf(call.engine.show())](SceneLoader&) -> Result<Json> {
        Json looks = Json::array();
        for (const std::string& name : shelf.names())
            looks.push_back({{"name", name}, {"has_thumbnail", path_exists(shelf.thumbnail(name))}});
        return Json{{"looks", looks}};
    };
    call.engine.backstage().prepare(list, call.reply);
    return {};
}

Result<> look_thumbnail(const Call& call) {
    const Path file = LookShelf(call.engine.show()).thumbnail(LIMN_TRY(look_name(call)));
    const auto read = [file](SceneLoader&) -> Result<Json> {
        return Json{{"encoding", "jpeg"}, {"data_b64", base64(LIMN_TRY(read_file(file, limits::json_bytes)))}};
    };
    call.engine.backstage().prepare(read, call.reply);
    return {};
}

Result<> save_look(const Call& call) {
    const bool bake_knobs = call.params["bake_knobs"].boolean(false);
    const std::string name = LIMN_TRY(look_name(call));
    const engine::Leg& design = call.engine.desk().deck().leg(engine::Side::design);
    if (!design.plan) return fail(Code::invalid, "design has no accepted scene to save");

    const auto scene = design.plan->scene;
    const std::string text = bake_knobs ? engine::with_mix_baked(*scene, *design.knobs) : scene->text;
    const auto save = [name, scene, text, backstage = call.engine.backstage(),
                       reply = call.reply](const Result<engine::EncodedPicture>& photo) {
        const auto write = [=](SceneLoader& scene_loader) {
            return LookShelf(scene_loader.reader().show())
                .save(name, engine::text_for_file(*scene, text, scene_loader.reader()), photo ? photo->file : "");
        };
        backstage.prepare(write, [=](const Result<>& saved) {
            ++backstage.revisions.looks;
            reply(saved.transform(
                [&] { return Json{{"ok", true}, {"name", name}, {"path", LookShelf(backstage.show).file(name)}}; }));
        });
    };
    call.engine.frame_capture().capture({.view = engine::View::design,
                                         .width = 320,
                                         .encoding = engine::EncodedPicture::Encoding::jpeg,
                                         .has_masters = false,
                                         .deliver = save});
    return {};
}

Result<> remove_look(const Call& call) {
    const std::string name = LIMN_TRY(look_name(call));
    change_files(call, &engine::Revisions::looks, [name, shelf = LookShelf(call.engine.show())](SceneLoader&) {
        return shelf.remove(name).transform([&] { return Json{{"ok", true}, {"name", name}}; });
    });
    return {};
}

Result<> load_look(const Call& call) {
    const std::string name = LIMN_TRY(look_name(call));
    const LookShelf shelf(call.engine.show());
    LIMN_TRY(shelf.check_exists(name));
    call.engine.designer().load_file(shelf.file(name), call.requester());
    return {};
}

Result<> play_look(const Call& call) {
    using Quantize = engine::Switcher::Quantize;
    engine::LookRequest look{.rewinds = call.params["rewind"].boolean(false)};
    if (const json::Node fade = call.params["fade_ms"]; fade.is_set()) look.fade_s = fade.number_in(0, 3600e3) / 1000;
    if (const json::Node quantize = call.params["quantize"]; quantize.is_set())
        look.quantize = quantize.choice<Quantize>("quantize", engine::Switcher::quantize_names).value_or(Quantize::now);
    look.look = LIMN_TRY(look_name(call));

    const engine::Backstage backstage = call.engine.backstage();
    const auto build = [name = look.look, pack = backstage.pack_in_use()](SceneLoader& scene_loader) {
        return engine::build_look(scene_loader.plans(),
                                  LookShelf(scene_loader.reader().show()).read(name, scene_loader.reader(), pack));
    };
    backstage.prepare(build, [look, &autopilot = call.engine.autopilot(), reply = call.reply](const auto& plan) {
        if (plan) autopilot.interrupt(look, *plan);
        reply(plan.transform([&](const auto&) { return Json{{"ok", true}, {"name", look.look}}; }));
    });
    return {};
}

Result<> get_playlist(const Call& call) {
    const auto read = [file = call.engine.autopilot().file()](SceneLoader&) -> Result<Json> {
        Report report;
        const auto document = path_exists(file) ? json::Document::read(file, report) : std::nullopt;
        if (report.failed()) return fail(Code::invalid, "{}", report.text());
        return Json{{"playlist", document ? document->root().raw() : Json()}, {"path", file}};
    };
    call.engine.backstage().prepare(read, call.reply);
    return {};
}

Result<> set_playlist(const Call& call) {
    Json given = call.params["playlist"].raw();
    if (given.is_object()) given.emplace("version", 1);
    Report warnings;
    const auto playlist = LIMN_TRY(engine::Playlist::parse(json::pretty(given), "params: playlist", warnings));
    for (const engine::Playlist::Entry& entry : playlist.entries) LIMN_TRY(entry);
    if (playlist.text.size() > limits::json_bytes)
        return fail(Code::too_large, "params: playlist: is over the limit of {} MB",
                    limits::json_bytes / limits::megabyte);
    warnings.log();
    change_files(
        call, &engine::Revisions::playlist,
        [text = playlist.text, show = call.engine.show(), file = call.engine.autopilot().file()](SceneLoader&) {
            return show.replace(file, text).transform([&] { return Json{{"ok", true}, {"path", file}}; });
        });
    return {};
}

Result<> playlist_status(const Call& call) {
    return call.answer(call.engine.autopilot().status());
}

Result<> start_playlist(const Call& call) {
    std::optional<std::size_t> index;
    if (call.params["index"].is_set()) index = call.params["index"].integer_in(0, limits::playlist_entries - 1);
    LIMN_TRY(call.check());
    call.engine.autopilot().start(index,
                                  [&autopilot = call.engine.autopilot(), reply = call.reply](const Result<>& started) {
                                      reply(started.transform([&] { return autopilot.status(); }));
                                  });
    return {};
}

Result<> next_in_playlist(const Call& call) {
    LIMN_TRY(call.engine.autopilot().next());
    return playlist_status(call);
}

Result<> pause_playlist(const Call& call) {
    call.engine.autopilot().pause();
    return playlist_status(call);
}

Result<> resume_playlist(const Call& call) {
    LIMN_TRY(call.engine.autopilot().resume());
    return playlist_status(call);
}

Result<> stop_playlist(const Call& call) {
    call.engine.autopilot().stop();
    return playlist_status(call);
}

Result<> get_cues(const Call& call) {
    call.engine.prompter().when_armed(
        [reply = call.reply](const engine::CueList& list) { reply(Json{{"cues", Json::parse(list.json)}}); });
    return {};
}

Result<> set_cues(const Call& call) {
    const engine::CueList list = engine::CueList::from(call.params["cues"]);
    LIMN_TRY(call.check());
    call.engine.prompter().replace(list, [reply = call.reply, file = call.engine.show().cues()](const Result<>& saved) {
        reply(saved.transform([&] { return Json{{"ok", true}, {"path", file}}; }));
    });
    return {};
}

}  // namespace limn::control::show
