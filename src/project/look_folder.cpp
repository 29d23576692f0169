#include "project/look_folder.hpp"

#include "project/look_request_json.hpp"

namespace limn::project {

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
