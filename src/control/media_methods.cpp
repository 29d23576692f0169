#include "control/methods.hpp"
#include "engine/design/catalogue.hpp"
#include "engine/design/pictures.hpp"
#include "engine/store/media_folder.hpp"
#include "engine/watch/contact_sheet.hpp"

namespace limn::control::media {
namespace {

using engine::SceneLoader;
using Json = nlohmann::json;

Result<int> picture_width(const Call& call) {
    const int width = call.params["width"].is_set() ? call.params["width"].integer_in(1, limits::side_px) : 1024;
    LIMN_TRY(call.check());
    return width;
}

}  // namespace

Result<> pack_masks(const Call& call) {
    const int width = LIMN_TRY(picture_width(call));
    call.engine.backstage().prepare([width, pack = call.engine.designer().scene().pack](
                                        SceneLoader&) { return engine::picture_masks(*pack, width); },
                                    call.reply);
    return {};
}

Result<> pack_surface(const Call& call) {
    const bool is_bright = call.params["bright"].boolean(false);
    const int width = LIMN_TRY(picture_width(call));
    call.engine.backstage().prepare([width, is_bright, scene = call.engine.designer().scene()](
                                        SceneLoader&) { return engine::picture_surface(scene, width, is_bright); },
                                    call.reply);
    return {};
}

Result<> pack_map(const Call& call) {
    const scene::Scene& scene = call.engine.designer().scene();
    std::vector<surface::Slice> chosen;
    for (const json::Node& id : call.params["ids"].items(limits::regions))
        chosen.push_back(id.choice<surface::Slice>("layer id", scene.pack->layer_ids()).value_or(0));
    LIMN_TRY(call.check());
    call.engine.backstage().prepare([chosen, scene](SceneLoader&) { return engine::picture_map(scene, chosen); },
                                    call.reply);
    return {};
}

Result<> design_frame(const Call& call) {
    const engine::FrameCapture::CaptureRequest request{.view = engine::View::design,
                                                       .width = LIMN_TRY(picture_width(call)),
                                                       .encoding = engine::EncodedPicture::Encoding::jpeg,
                                                       .has_masters = false};
    call.engine.frame_capture().capture_series(
        {request},
        [](const std::vector<Image>& pictures) { return engine::EncodedPicture::small_jpeg(pictures.front()); },
        [reply = call.reply](const Result<engine::EncodedPicture>& photo) {
            reply(photo.transform(&engine::EncodedPicture::to_json));
        });
    return {};
}

Result<> contact_sheet(const Call& call) {
    constexpr double an_hour = 3600;
    engine::ContactSheet sheet;
    for (const json::Node& time : call.params["times"].items(engine::ContactSheet::max_times))
        sheet.times.push_back(time.number_in(0, an_hour));
    if (sheet.times.empty()) call.params["times"].expected("a list of seconds");
    if (call.params["kick_at"].is_set()) sheet.kick_at = call.params["kick_at"].number_in(0, an_hour);
    if (call.params["cue"].is_set()) sheet.cue = engine::read_trigger(call.params["cue"]);
    if (sheet.cue && sheet.cue->channel == Control::any)
        sheet.cue->channel = sheet.cue->kind == Control::Kind::osc ? Control::any : 1;
    LIMN_TRY(call.check());
    const engine::Leg design = call.engine.desk().deck().leg(engine::Side::design);
    if (!design.plan) return fail(Code::invalid, "design has no accepted scene to draw");
    call.engine.backstage().prepare(
        [sheet, design](SceneLoader&) { return sheet.evaluate(design); },
        [sheet, &frame_capture = call.engine.frame_capture(), reply = call.reply](const auto& offline_frames) {
            sheet.capture(frame_capture, offline_frames, [reply](const Result<engine::EncodedPicture>& photo) {
                reply(photo.transform(&engine::EncodedPicture::to_json));
            });
        });
    return {};
}

Result<> effect_thumbnail(const Call& call) {
    const std::string name = call.params["name"].string();
    LIMN_TRY(call.check());
    const auto draw = [name](SceneLoader& scene_loader) -> Result<Json> {
        return engine::picture_effect(scene_loader.plans().validator(),
                                      LIMN_TRY(engine::find_effect(scene_loader.reader().effects(), name)));
    };
    call.engine.backstage().prepare(draw, call.reply);
    return {};
}

Result<> list_clips(const Call& call) {
    call.engine.backstage().prepare(
        [show = call.engine.show()](SceneLoader&) { return Json{{"clips", engine::media_folder::list(show)}}; },
        call.reply);
    return {};
}

Result<> upload_clip(const Call& call) {
    const std::string name = call.params["name"].string();
    if (call.params["name"].is_string() && !engine::media_folder::is_file_name(name))
        call.params["name"].expected("a file's name of up to 200 bytes, with no folder and no dot in front");
    const std::int64_t offset = call.params["offset"].integer(0);
    const std::string text = call.params["data_b64"].string();
    const auto bytes = std::make_shared<std::string>(from_base64(text));
    if (base64(*bytes) != text) call.params["data_b64"].error("is not base64");
    const bool is_last = call.params["last"].boolean(false);
    constexpr Names<2> folders{"media", "photos"};
    const std::size_t chosen =
        call.params["folder"].is_set() ? call.params["folder"].choice<std::size_t>("folder", folders).value_or(0) : 0;
    LIMN_TRY(call.check());
    const auto write = [=, folder = call.engine.show().root() / folders[chosen]](SceneLoader&) -> Result<Json> {
        LIMN_TRY(engine::media_folder::receive(folder, name, offset, *bytes));
        return Json{{"ok", true},
                    {"path", is_last ? Json(LIMN_TRY(engine::media_folder::finish(folder, name))) : Json()}};
    };
    call.engine.backstage().prepare(write, call.reply);
    return {};
}

}  // namespace limn::control::media
