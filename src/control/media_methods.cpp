#include "control/catalogue.hpp"
#include "control/methods.hpp"
#include "control/payloads.hpp"
#include "control/pictures.hpp"
#include "control/sound_payloads.hpp"
#include "playout/contact_sheet.hpp"
#include "project/cue_file.hpp"
#include "project/media_folder.hpp"

namespace limn::control::media {
namespace {

using Json = nlohmann::json;

Result<int> picture_width(const Call& call) {
    const int width = call.params["width"].is_set() ? call.params["width"].integer_in(1, limits::canvas_side_px) : 1024;
    LIMN_TRY(call.check());
    return width;
}

std::vector<surface::Slice> read_layer_ids(const json::Node& ids, const surface::Pack& pack) {
    std::vector<surface::Slice> slices;
    for (const json::Node& id : ids.items(limits::regions)) {
        const auto slice = id.choice<surface::Slice>("layer id", pack.layer_ids());
        if (slice && !std::ranges::contains(slices, *slice)) slices.push_back(*slice);
    }
    return slices;
}

}  // namespace

Result<> pack_masks(const Call& call) {
    const int width = LIMN_TRY(picture_width(call));
    return call.answer_in_bulk(
        [width, pack = call.engine.edits().scene().pack] { return picture_masks(*pack, width); });
}

Result<> pack_surface(const Call& call) {
    const bool is_bright = call.params["bright"].boolean(false);
    MapPicture map = MapPicture::photo;
    if (call.params["map"].is_set())
        map = call.params["map"].choice<MapPicture>("map", map_picture_names).value_or(map);
    const int width = LIMN_TRY(picture_width(call));
    return call.answer_in_bulk([width, is_bright, map, scene = call.engine.edits().scene()] {
        return map == MapPicture::photo ? picture_surface(scene, width, is_bright)
                                        : picture_surface_map(*scene.pack, map, width);
    });
}

Result<> pack_map(const Call& call) {
    const scene::Scene& scene = call.engine.edits().scene();
    const std::vector<surface::Slice> chosen = read_layer_ids(call.params["ids"], *scene.pack);
    LIMN_TRY(call.check());
    return call.answer_in_bulk([chosen, scene] { return picture_map(scene, chosen); });
}

Result<> design_frame(const Call& call) {
    const std::optional<double> ambient = call.ambient();
    const playout::FrameCapture::CaptureRequest request{.view = playout::View::design,
                                                        .width = LIMN_TRY(picture_width(call)),
                                                        .encoding = playout::EncodedPicture::Encoding::jpeg,
                                                        .has_masters = false,
                                                        .ambient = ambient};
    call.engine.frame_capture().capture_series(
        {request},
        [](const std::vector<Image>& pictures) { return playout::EncodedPicture::small_jpeg(pictures.front()); },
        [reply = call.reply](const Result<playout::EncodedPicture>& photo) {
            reply(photo.transform(picture_payload));
        });
    return {};
}

Result<> contact_sheet(const Call& call) {
    constexpr double an_hour = 3600;
    playout::ContactSheet sheet;
    for (const json::Node& time : call.params["times"].items(playout::ContactSheet::max_times))
        sheet.times.push_back(time.number_in(0, an_hour));
    if (sheet.times.empty()) call.params["times"].expected("a list of seconds");
    if (call.params["kick_at"].is_set()) sheet.kick_at = call.params["kick_at"].number_in(0, an_hour);
    if (call.params["cue"].is_set()) sheet.cue = project::read_trigger(call.params["cue"]);
    if (sheet.cue && sheet.cue->channel == Control::any)
        sheet.cue->channel = sheet.cue->kind == Control::Kind::osc ? Control::any : 1;
    sheet.has_beat = call.params["beat"].boolean(false);
    if (sheet.has_beat && sheet.kick_at) call.params["beat"].error("is in place of kick_at; send one of them");
    sheet.ambient = call.ambient();
    sheet.title = printable(call.params["title"].string(""), 200);
    if (call.params["size"].is_set()) sheet.longer_side_px = call.params["size"].integer_in(256, 4096);
    LIMN_TRY(call.check());
    const playout::Leg design = engine::drawable(call.engine.show().leg(show::Side::design));
    if (!design.plan) return fail(Code::no_scene, "design has no accepted scene to draw");
    call.engine.bulk().run(
        [sheet, design] { return sheet.evaluate(design); },
        [sheet, &frame_capture = call.engine.frame_capture(), reply = call.reply](const auto& offline_frames) {
            sheet.capture(frame_capture, offline_frames, [reply](const Result<playout::EncodedPicture>& photo) {
                reply(photo.transform(picture_payload));
            });
        });
    return {};
}

Result<> design_samples(const Call& call) {
    constexpr double a_day = 86400;
    const double from_s = call.params["from"].number_in(0, a_day);
    const double seconds = call.params["seconds"].number_in(0.01, 10);
    LIMN_TRY(call.check());
    const auto answer = [&engine = call.engine, reply = call.reply](std::span<const float> samples) {
        engine.post([reply, payload = samples_payload(samples)] { reply(payload); });
    };
    call.engine.sound().mix_design(sound::frames_in(from_s), sound::frames_in(seconds), answer);
    return {};
}

Result<> effect_thumbnail(const Call& call) {
    const std::string name = call.params["name"].string();
    const auto pack = call.engine.edits().scene().pack;
    const std::vector<surface::Slice> members = read_layer_ids(call.params["ids"], *pack);
    LIMN_TRY(call.check());
    const auto draw = [=, pictures = call.service.effect_pictures](engine::SceneLoader& loader) -> Result<Json> {
        return pictures->draw(loader.plans().validator(), LIMN_TRY(find_effect(loader.reader().effects(), name)), *pack,
                              members);
    };
    call.engine.edits().ask(draw, call.reply);
    return {};
}

Result<> list_clips(const Call& call) {
    return call.answer_in_bulk([folder = call.engine.folder()] {
        Json clips = Json::array();
        for (const auto& [path, bytes, pictures] : project::media_folder::list(folder)) {
            clips.push_back({{"path", path}, {"bytes", bytes}});
            if (pictures > 0) clips.back()["pictures"] = pictures;
        }
        return Json{{"clips", clips}};
    });
}

Result<> upload_clip(const Call& call) {
    const std::string name = call.params["name"].string();
    if (call.params["name"].is_string() && !project::media_folder::is_file_name(name))
        call.params["name"].expected("a file's name of up to 200 bytes, with no folder and no dot in front");
    const std::string sequence = call.params["sequence"].string("");
    if (call.params["sequence"].is_string() && !project::media_folder::is_file_name(sequence))
        call.params["sequence"].expected("a folder's name of up to 200 bytes, with no slash and no dot in front");
    const std::int64_t offset = call.params["offset"].integer(0);
    const std::string text = call.params["data_b64"].string();
    const auto bytes = std::make_shared<std::string>(from_base64(text));
    if (base64(*bytes) != text) call.params["data_b64"].error("is not base64");
    const bool is_last = call.params["last"].boolean(false);
    constexpr Names<2> folders{"media", "photos"};
    const std::size_t chosen =
        call.params["folder"].is_set() ? call.params["folder"].choice<std::size_t>("folder", folders).value_or(0) : 0;
    LIMN_TRY(call.check());
    return call.answer_in_bulk([=, show = call.engine.folder()]() -> Result<Json> {
        LIMN_TRY(show.check_may_write());
        const Path folder = show.root() / folders[chosen];
        LIMN_TRY(project::media_folder::receive(folder, name, offset, *bytes));
        return Json{{"ok", true},
                    {"path", is_last ? Json(LIMN_TRY(project::media_folder::finish(folder, name, sequence))) : Json()}};
    });
}

}  // namespace limn::control::media
