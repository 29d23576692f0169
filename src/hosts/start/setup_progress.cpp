#include "hosts/start/setup_progress.hpp"

#include <nlohmann/json.hpp>

#include "formats/json.hpp"

namespace limn::hosts {
namespace {

Path setup_file(const project::ShowFolder& show) {
    return show.state_dir() / "setup.json";
}

/// Empty if there is none. An upload is in a hidden folder until it is whole.
std::string newest_photo(const project::ShowFolder& show) {
    std::string newest;
    auto newest_time = std::filesystem::file_time_type::min();
    for (const Path& file : entries_of(show.root() / "photos")) {
        std::error_code is_gone;
        const auto time = std::filesystem::last_write_time(file, is_gone);
        if (file.filename().string().starts_with('.') || is_gone || time < newest_time) continue;
        newest = "photos" / file.filename();
        newest_time = time;
    }
    return newest;
}

}  // namespace

std::optional<SetupProgress> SetupProgress::read(const project::ShowFolder& show) {
    Report report;
    const auto document = json::Document::read(setup_file(show), report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    return document->root()["step"].choice<Step>("step", step_names).transform([&](Step step) {
        return SetupProgress{step, document->root()["noted_photo"].string("")};
    });
}

Result<> SetupProgress::go_to(const project::ShowFolder& show, std::optional<Step> step) {
    if (!step) {
        std::error_code problem;
        std::filesystem::remove(setup_file(show), problem);
        if (problem)
            return fail(Code::system, "{}: cannot remove it: {}", setup_file(show).string(), problem.message());
        return {};
    }
    // A daylight photo that is added later must not take the place of the one in use.
    const std::optional<SetupProgress> before = read(show);
    const bool keeps_photo = before && before->step >= Step::frame && *step >= Step::frame;
    const std::string noted = keeps_photo ? before->noted_photo : newest_photo(show);
    const nlohmann::json content{
        {"version", 1}, {"step", step_names[std::to_underlying(*step)]}, {"noted_photo", noted}};
    return show.write_state_file(setup_file(show), json::pretty(content));
}

std::optional<std::string> SetupProgress::photo(const project::ShowFolder& show) const {
    if (step >= Step::frame) {
        // The note is in a file, and so could name anything.
        return noted_photo.empty() ? std::nullopt : std::optional("photos/" + Path(noted_photo).filename().string());
    }
    const std::string newest = newest_photo(show);
    return newest.empty() || newest == noted_photo ? std::nullopt : std::optional(newest);
}

}  // namespace limn::hosts
