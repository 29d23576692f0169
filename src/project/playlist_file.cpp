#include "project/playlist_file.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"

namespace limn::project {
namespace {

using show::Hours;
using show::Playlist;

constexpr int day_s = Hours::day_s;

int read_time_of_day(const json::Node& node) {
    const std::string typed = node.is_string() ? node.string() : "";
    std::vector<int> parts;
    for (const auto part : std::views::split(trimmed(typed), ':')) {
        int number = -1;
        const bool is_digits =
            std::from_chars(part.data(), part.data() + part.size(), number).ptr == part.data() + part.size();
        const bool fits = parts.empty() ? number <= 24 : part.size() == 2 && number < 60;
        parts.push_back(is_digits && fits ? number : -1);
    }
    if (parts.size() == 2) parts.push_back(0);
    if (parts.size() == 3 && std::ranges::min(parts) >= 0) {
        if (const int seconds = (parts[0] * 3600) + (parts[1] * 60) + parts[2]; seconds <= day_s)
            return seconds % day_s;
    }
    node.expected(R"(a time on the 24-hour clock, such as "19:30")");
    return -1;
}

Hours read_hours(const json::Node& node) {
    node.expect_object({"on", "off"});
    const Hours hours{read_time_of_day(node["on"]), read_time_of_day(node["off"])};
    if (hours.on_s == hours.off_s && hours.on_s >= 0)
        node.error(R"("on" and "off" are the same; to play all day, leave "hours" out)");
    return hours;
}

Playlist::Entry read_entry(const json::Node& place, Report& warnings) {
    Report report;
    const auto document = json::Document::of(place.raw(), place.place(), report);
    const json::Node node = document.root();
    node.expect_object({"look", "fade", "rewind", "bars", "minutes"});
    show::LookRequest request = read_look_request(node);
    request.quantize = show::Quantize::now;
    if (node.is_object() && !request.length) node.error(R"(needs "bars" or "minutes")");
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::error) warnings.add(problem.severity, problem.text);
    }
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    return request;
}

}  // namespace

Result<Playlist> parse_playlist(const std::string& text, const std::string& origin, Report& report) {
    Report problems;
    Playlist playlist{.text = text};
    const auto document = json::Document::parse(text, origin, problems);
    if (document && document->root().expect_object({"version", "shuffle", "hours", "entries"})) {
        const json::Node root = document->root();
        if (root["version"].is_set()) root["version"].expect_version_1();
        playlist.is_shuffled = root["shuffle"].boolean(false);
        if (root["hours"].is_set()) playlist.hours = read_hours(root["hours"]);
        for (const json::Node& node : root["entries"].items(limits::playlist_entries))
            playlist.entries.push_back(read_entry(node, problems));
    }
    if (problems.failed()) return fail(Code::invalid, "{}", problems.text());
    report.append(problems);
    return playlist;
}

Result<Playlist> read_playlist(const Path& file, Report& report) {
    Playlist playlist = LIMN_TRY(parse_playlist(LIMN_TRY(read_text(file, limits::json_bytes)), file, report));
    if (playlist.entries.empty())
        return fail(Code::invalid, R"({}: has no "entries", such as [{{"look": "storm", "bars": 16}}])", file.string());
    if (playlist.looks().empty()) return std::unexpected(playlist.entries.front().error());
    return playlist;
}

Playlist with_hours_of(const Playlist& other, Playlist playlist) {
    const auto json_of = [](const Playlist& each) {
        Report report;
        const auto document = json::Document::parse(each.text, "the playlist", report);
        return document ? document->root().raw() : nlohmann::json::object();
    };
    const nlohmann::json theirs = json_of(other);
    nlohmann::json merged = json_of(playlist);
    merged.erase("hours");
    if (theirs.contains("hours")) merged["hours"] = theirs["hours"];
    playlist.hours = other.hours;
    // A cold start keeps the playlist's place only if the text is still the file's.
    playlist.text = merged == theirs ? other.text : json::pretty(merged);
    return playlist;
}

}  // namespace limn::project
