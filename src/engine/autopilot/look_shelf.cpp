#include "engine/autopilot/look_shelf.hpp"

#include "engine/autopilot/look_request.hpp"

namespace limn::engine {

std::vector<std::string> LookShelf::names() const {
    std::vector<std::string> names;
    for (const Path& entry : entries_of(folder())) {
        if (entry.extension() == ".json" && is_look_name(entry.stem().string())) names.push_back(entry.stem());
    }
    return names;
}

Result<> LookShelf::check_exists(const std::string& name) const {
    if (path_exists(file(name))) return {};
    const std::vector<std::string> known = names();
    return fail(Code::not_found, "unknown look {} (there is no {}); {}", quote(name), file(name).string(),
                advice(name, std::vector<std::string_view>(known.begin(), known.end())));
}

ParsedScene LookShelf::read(const std::string& name, ShowReader& reader, const Path& pack_in_use) const {
    FileStamps own;
    own.note(file(name));
    const auto text = check_exists(name).and_then([&] { return read_text(file(name), limits::json_bytes); });
    ParsedScene reading =
        text ? reader.read({.text = *text, .origin = file(name), .pack_in_use = pack_in_use, .is_from_disk = true})
             : reader.read_file_text(text);
    reading.files.merge(own);
    return reading;
}

Result<> LookShelf::save(const std::string& name, std::string_view text, std::string_view jpeg) const {
    LIMN_TRY(show_.replace(file(name), text));
    return jpeg.empty() ? show_.remove(thumbnail(name)) : show_.replace(thumbnail(name), jpeg);
}

Result<> LookShelf::remove(const std::string& name) const {
    LIMN_TRY(check_exists(name));
    LIMN_TRY(show_.remove(file(name)));
    return show_.remove(thumbnail(name));
}

Result<std::shared_ptr<const render::Plan>> build_look(PlanLoader& plans, ParsedScene reading) {
    auto plan = plans.load(reading, shadercheck::ShaderValidator::Retry::no);
    if (!plan) return fail(Code::invalid, "{}", reading.report.text());
    reading.report.log();
    return plan;
}

}  // namespace limn::engine
