#include "control/methods.hpp"
#include "control/payloads.hpp"
#include "project/cue_file.hpp"
#include "project/look_folder.hpp"
#include "project/playlist_file.hpp"
#include "starter/starter.hpp"
#include "surface/on_surface.hpp"

namespace limn::control::autopilot {
namespace {

using project::LookFolder;
using Json = nlohmann::json;

constexpr auto by_operator = show::Initiator::by_operator;

Result<std::string> look_name(const Call& call) {
    std::string name = project::read_look_name(call.params["name"]);
    LIMN_TRY(call.check());
    return name;
}

/// Does `work` on the bulk queue. If it succeeds, the answer is `result`, and `revision` rises.
void change_files(const Call& call, std::uint64_t Revisions::* revision, std::function<Result<>()> work, Json result) {
    call.engine.bulk().run(std::move(work), [&count = call.service.publisher.revisions.*revision, reply = call.reply,
                                             result = std::move(result)](const Result<>& changed) {
        count += changed ? 1 : 0;
        reply(changed.transform([&] { return result; }));
    });
}

}  // namespace

Result<> list_looks(const Call& call) {
    return call.answer_in_bulk([looks = LookFolder(call.engine.folder())] {
        Json list = Json::array();
        for (const std::string& name : looks.names())
            list.push_back({{"name", name},
                            {"has_thumbnail", path_exists(looks.thumbnail(name))},
                            {"is_piece", looks.is_piece(name)}});
        return Json{{"looks", list}};
    });
}

Result<> look_thumbnail(const Call& call) {
    const Path file = LookFolder(call.engine.folder()).thumbnail(LIMN_TRY(look_name(call)));
    return call.answer_in_bulk([file]() -> Result<Json> {
        return Json{{"encoding", "jpeg"}, {"data_b64", base64(LIMN_TRY(read_file(file, limits::json_bytes)))}};
    });
}

Result<> suggest_looks(const Call& call) {
    return call.answer_in_bulk([scene = call.engine.edits().scene(), show = call.engine.folder().root()] {
        const starter::Suggestion suggestion = starter::suggest(
            *scene.pack,
            {.pack_path = scene.pack_folder.lexically_proximate(show).string(), .identity = scene.identity});
        Json looks = Json::array();
        for (const starter::Look& look : suggestion.looks) {
            looks.push_back({{"name", look.name},
                             {"description", look.description},
                             {"swatch", look.swatch},
                             {"text", look.scene}});
        }
        return Json{{"looks", looks}, {"playlist", Json::parse(suggestion.playlist)}};
    });
}

Result<> save_look(const Call& call) {
    const bool bake_knobs = call.params["bake_knobs"].boolean(false);
    const bool may_replace = call.params["replace"].boolean(true);
    const std::string name = LIMN_TRY(look_name(call));
    const show::Leg& design = call.engine.show().leg(show::Side::design);
    LIMN_TRY(call.engine.edits().check_is_whole());
    const auto scene = engine::scene_of(design.look);
    const auto look = bake_knobs ? project::LookText::baked(*scene, *design.knobs) : project::LookText{scene->text};

    const auto finish = [&service = call.service, name, reply = call.reply](const Result<>& saved) {
        ++service.publisher.revisions.looks;
        const Json result{{"ok", true}, {"name", name}, {"path", LookFolder(service.engine.folder()).file(name)}};
        if (saved) {
            service.engine.show().cues().rearm(name, [=] { reply(result); });
        } else {
            reply(std::unexpected(saved.error()));
        }
    };
    const auto save = [=, &engine = call.engine](const Result<playout::EncodedPicture>& thumbnail) {
        const auto write = [=, folder = engine.folder()]() -> Result<> {
            if (!may_replace && path_exists(LookFolder(folder).file(name)))
                return fail(Code::name_taken, "there is a look named {} already", quote(name));
            return LookFolder(folder).save(name, {project::text_for_file(*scene, look.scene, folder), look.overrides},
                                           thumbnail ? thumbnail->file : "");
        };
        engine.bulk().run(write, finish);
    };
    call.engine.frame_capture().capture({.view = playout::View::design,
                                         .width = 320,
                                         .encoding = playout::EncodedPicture::Encoding::jpeg,
                                         .has_masters = false,
                                         .ambient = surface::usual_ambient,
                                         .deliver = save});
    return {};
}

Result<> remove_look(const Call& call) {
    const std::string name = LIMN_TRY(look_name(call));
    change_files(call, &Revisions::looks,
                 [name, looks = LookFolder(call.engine.folder())] { return looks.remove(name); },
                 {{"ok", true}, {"name", name}});
    return {};
}

Result<> load_look(const Call& call) {
    call.engine.edits().load_look(LIMN_TRY(look_name(call)), call.requester());
    return {};
}

Result<> play_look(const Call& call) {
    show::LookRequest request{.quantize = call.quantize(show::Quantize::now),
                              .rewinds = call.params["rewind"].boolean(false)};
    if (const json::Node fade = call.params["fade_ms"]; fade.is_set())
        request.fade_s = fade.number_in(0, 3600e3) / 1000;
    if (call.params["seconds"].is_set()) request.length = project::read_seconds(call.params["seconds"]);
    request.look = LIMN_TRY(look_name(call));
    call.engine.show().play(request, [name = request.look, reply = call.reply](const Result<>& taken) {
        reply(taken.transform([&] { return Json{{"ok", true}, {"name", name}}; }));
    });
    return {};
}

Result<> get_playlist(const Call& call) {
    return call.answer_in_bulk([file = call.engine.show_files().playlist_file()]() -> Result<Json> {
        Report report;
        const auto document = path_exists(file) ? json::Document::read(file, report) : std::nullopt;
        if (report.failed()) return fail(Code::invalid, "{}", report.text());
        return Json{{"playlist", document ? document->root().raw() : Json()}, {"path", file}};
    });
}

Result<> set_playlist(const Call& call) {
    Json given = call.params["playlist"].raw();
    if (given.is_object()) given.emplace("version", 1);
    Report warnings;
    const auto playlist = project::parse_playlist(json::pretty(given), "params: playlist", warnings);
    if (!playlist) return fail(Code::invalid_params, "{}", playlist.error().message);
    if (const std::vector<Error> errors = playlist->errors(); !errors.empty())
        return fail(Code::invalid_params, "{}", errors.front().message);
    if (playlist->text.size() > limits::json_bytes)
        return fail(Code::invalid_params, "params: playlist: is over the limit of {} MB",
                    limits::json_bytes / limits::megabyte);
    warnings.log();
    const Path file = call.engine.show_files().playlist_file();
    const auto save = [playlist = *playlist, folder = call.engine.folder(), file]() -> Result<> {
        const std::vector<Error> errors = project::missing_lengths(playlist, "params: playlist", LookFolder(folder));
        if (!errors.empty()) return fail(Code::invalid_params, "{}", errors.front().message);
        return folder.replace(file, playlist.text);
    };
    change_files(call, &Revisions::playlist, save, {{"ok", true}, {"path", file}});
    return {};
}

Result<> playlist_status(const Call& call) {
    return call.answer(playlist_payload(call.engine.show()));
}

Result<> plan_playlist(const Call& call) {
    std::optional<show::Day> day;
    if (const json::Node date = call.params["date"]; date.is_set()) {
        const Result<show::Day> parsed = show::parse_date(date.string());
        if (parsed) day = *parsed;
        if (!parsed && date.is_string()) date.error(parsed.error().message);
    }
    LIMN_TRY(call.check());
    const auto answer = [day, &engine = call.engine, reply = call.reply](bool is_running,
                                                                         const Result<show::ArmedPlaylist>& read) {
        const auto plan = [=, zone = engine.time_zone(), now = engine.unix_s()](const show::ArmedPlaylist& armed) {
            const show::Day date = day ? *day : armed.playlist.calendar.evening_from(std::llround(now), zone);
            return plan_payload(show::plan_day(armed, date, zone), zone, now, is_running);
        };
        engine.bulk().run([=] { return read.transform(plan); }, reply);
    };
    if (const auto running = call.engine.show().playlist().playable()) {
        answer(true, *running);
    } else {
        call.engine.show_files().inspect_playlist(std::bind_front(answer, false));
    }
    return {};
}

Result<> start_playlist(const Call& call) {
    std::optional<std::size_t> index;
    if (call.params["index"].is_set()) index = call.params["index"].integer_in(0, limits::playlist_entries - 1);
    LIMN_TRY(call.check());
    call.engine.show().playlist().start(index, by_operator,
                                        [&show = call.engine.show(), reply = call.reply](const Result<>& started) {
                                            reply(started.transform([&] { return playlist_payload(show); }));
                                        });
    return {};
}

Result<> next_in_playlist(const Call& call) {
    LIMN_TRY(call.engine.show().playlist().next(by_operator));
    return playlist_status(call);
}

Result<> pause_playlist(const Call& call) {
    call.engine.show().playlist().pause(by_operator);
    return playlist_status(call);
}

Result<> resume_playlist(const Call& call) {
    LIMN_TRY(call.engine.show().playlist().resume(by_operator));
    return playlist_status(call);
}

Result<> stop_playlist(const Call& call) {
    call.engine.show().playlist().stop(by_operator);
    return playlist_status(call);
}

Result<> get_cues(const Call& call) {
    return call.answer({{"cues", Json::parse(call.engine.show().cues().list().text)}});
}

Result<> set_cues(const Call& call) {
    const show::CueList list = project::read_cue_list(call.params["cues"]);
    LIMN_TRY(call.check());
    call.engine.show_files().save_cues(list,
                                       [reply = call.reply, file = call.engine.folder().cues()](const Result<>& saved) {
                                           reply(saved.transform([&] { return Json{{"ok", true}, {"path", file}}; }));
                                       });
    return {};
}

}  // namespace limn::control::autopilot
