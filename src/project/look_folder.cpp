#include "project/look_folder.hpp"

#include "project/look_request_json.hpp"

namespace limn::project {
namespace {

void warn_of_unknown_overrides(const scene::Scene& scene, const Overrides& overrides, const Path& file,
                               Report& report) {
    std::map<std::string_view, const scene::Binding*> bindings;
    for (std::size_t index = 0; index < scene.entry_count(); ++index)
        bindings.emplace(scene.entry(index).id, &scene.entry(index));
    for (const auto& [id, values] : overrides) {
        const auto binding = bindings.find(id);
        if (binding == bindings.end()) {
            report.warning(fmt::format("{}: overrides: the look has no binding {}", file.string(), quote(id)));
            continue;
        }
        for (const auto& [name, value] : values) {
            if (name == Knobs::mute || name == Knobs::solo || name == Knobs::opacity ||
                std::ranges::contains(binding->second->effect->descriptor.inputs, name, &scene::Input::name))
                continue;
            report.warning(fmt::format("{}: overrides: {} is not an input of {}, nor @mute, @solo or @opacity",
                                       file.string(), quote(name), quote(id)));
        }
    }
}

}  // namespace

std::vector<std::string> LookFolder::names() const {
    std::vector<std::string> names;
    for (const Path& entry : entries_of(show_.looks())) {
        if (entry.extension() == ".json" && is_look_name(entry.stem().string())) names.push_back(entry.stem());
    }
    return names;
}

Result<> LookFolder::check_exists(const std::string& name) const {
    if (path_exists(file(name))) return {};
    const std::vector<std::string> known = names();
    return fail(Code::not_found, "unknown look {} (there is no {}); {}", quote(name), file(name).string(),
                advice(name, std::vector<std::string_view>(known.begin(), known.end())));
}

bool LookFolder::is_piece(const std::string& name) const {
    Report ignored;
    const auto look = json::Document::read(file(name), ignored);
    return look && (look->root()["length"].is_set() || look->root()["sound"].is_set());
}

Result<LookText> LookFolder::read_text(const std::string& name) const {
    LIMN_TRY(check_exists(name));
    return LookText::parse(LIMN_TRY(limn::read_text(file(name), limits::json_bytes)), file(name));
}

LookFolder::ParsedLook LookFolder::read(const std::string& name, ShowReader& reader, const Path& pack_in_use) const {
    FileStamps own;
    own.note(file(name));
    ParsedLook look;
    if (const Result<LookText> text = read_text(name)) {
        look = {
            reader.read({.text = text->scene, .origin = file(name), .pack_in_use = pack_in_use, .is_from_disk = true}),
            text->overrides};
    } else {
        look.parsed.report.error(text.error().message);
    }
    if (look.parsed.state == ParsedScene::State::whole)
        warn_of_unknown_overrides(*look.parsed.scene, look.overrides, file(name), look.parsed.report);
    look.parsed.files.merge(own);
    return look;
}

Result<> LookFolder::save(const std::string& name, const LookText& look, std::string_view jpeg) const {
    LIMN_TRY(show_.replace(file(name), look.file_text()));
    return jpeg.empty() ? show_.remove(thumbnail(name)) : show_.replace(thumbnail(name), jpeg);
}

Result<> LookFolder::remove(const std::string& name) const {
    LIMN_TRY(check_exists(name));
    LIMN_TRY(show_.remove(file(name)));
    return show_.remove(thumbnail(name));
}

}  // namespace limn::project
