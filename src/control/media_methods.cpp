#include "control/methods.hpp"
#include "engine/design/catalogue.hpp"
#include "engine/design/pictures.hpp"
#include "engine/store/media_folder.hpp"

namespace limn::control::media {
namespace {

using engine::Workshop;
using Json = nlohmann::json;

Result<int> picture_width(const Call& call) {
    const int width = call.params["width"].is_set() ? call.params["width"].integer_in(1, limits::side_px) : 1024;
    LIMN_TRY(call.check());
    return width;
}

}  // namespace

Result<> pack_masks(const Call& call) {
    const int width = LIMN_TRY(picture_width(call));
    call.engine.backstage().prepare(
        [width, pack = call.engine.designer().scene().pack](Workshop&) { return engine::picture_masks(*pack, width); },
        call.reply);
    return {};
}

Result<> pack_surface(const Call& call) {
    const int width = LIMN_TRY(picture_width(call));
    call.engine.backstage().prepare(
        [width, scene = call.engine.designer().scene()](Workshop&) { return engine::picture_surface(scene, width); },
        call.reply);
    return {};
}

Result<> effect_thumbnail(const Call& call) {
    const std::string name = call.params["name"].string();
    LIMN_TRY(call.check());
    const auto draw = [name](Workshop& workshop) -> Result<Json> {
        return engine::picture_effect(workshop.plans().vetter(),
                                      LIMN_TRY(engine::find_effect(workshop.reader().effects(), name)));
    };
    call.engine.backstage().prepare(draw, call.reply);
    return {};
}

Result<> list_clips(const Call& call) {
    call.engine.backstage().prepare(
        [show = call.engine.show()](Workshop&) { return Json{{"clips", engine::media_folder::list(show)}}; },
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
    LIMN_TRY(call.check());
    const auto write = [=, show = call.engine.show()](Workshop&) -> Result<Json> {
        LIMN_TRY(engine::media_folder::receive(show, name, offset, *bytes));
        return Json{{"ok", true},
                    {"path", is_last ? Json(LIMN_TRY(engine::media_folder::finish(show, name))) : Json()}};
    };
    call.engine.backstage().prepare(write, call.reply);
    return {};
}

}  // namespace limn::control::media
