#include "project/playlist_file.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "project/calendar_json.hpp"

namespace limn::project {
namespace {

using show::Playlist;
using show::ScheduleLine;

/// These bound the work of planning a day, which the control thread does.
constexpr std::size_t max_schedule_lines = 64;
constexpr int max_scheduled_looks_a_day = 30'000;

/// Reads one item of a list. Its errors are its own and not the file's, so that the other items can play.
template <class Item>
Result<Item> read_item(const json::Node& place, Report& warnings, const std::function<Item(const json::Node&)>& read) {
    Report report;
    const auto document = json::Document::of(place.raw(), place.place(), report);
    Item item = read(document.root());
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::error) warnings.add(problem.severity, problem.text);
    }
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    return item;
}

show::LookRequest read_unquantized_request(const json::Node& node) {
    show::LookRequest request = read_look_request(node);
    request.quantize = show::Quantize::now;
    return request;
}

show::LookRequest read_entry(const json::Node& node) {
    node.expect_object({"look", "fade", "rewind", "bars", "minutes", "seconds"});
    return read_unquantized_request(node);
}

ScheduleLine read_schedule_line(bool has_place, const json::Node& node) {
    const bool is_object = node.expect_object(
        {"look", "at", "every_minutes", "from", "until", "days", "fade", "rewind", "bars", "minutes", "seconds"});
    const auto time = [&](std::string_view key) {
        return node[key].is_set() ? std::optional(read_time_of_day(node[key], has_place)) : std::nullopt;
    };
    ScheduleLine line{.request = read_unquantized_request(node),
                      .at = time("at"),
                      .from = time("from"),
                      .until = time("until"),
                      .days = read_weekdays(node["days"])};
    const json::Node every = node["every_minutes"];
    if (every.is_set()) line.every_s = static_cast<int>(std::lround(60 * every.number_in(0.05, 24 * 60)));
    if (is_object && line.at.has_value() == every.is_set()) {
        node.error(R"(needs either "at", such as "21:00", or "every_minutes", such as 15)");
    } else if (line.at && (line.from || line.until)) {
        node.error(R"("from" and "until" go with "every_minutes", and not with "at")");
    }
    return line;
}

std::vector<Result<ScheduleLine>> read_schedule(const json::Node& list, bool has_place, Report& warnings) {
    std::vector<Result<ScheduleLine>> lines;
    int looks_a_day = 0;
    for (const json::Node& node : list.items(max_schedule_lines)) {
        lines.push_back(read_item<ScheduleLine>(node, warnings, std::bind_front(read_schedule_line, has_place)));
        if (lines.back() && lines.back()->every_s > 0) looks_a_day += show::day_s / lines.back()->every_s;
    }
    if (looks_a_day > max_scheduled_looks_a_day)
        list.error(fmt::format("has {} times in a day, over the limit of {}", looks_a_day, max_scheduled_looks_a_day));
    return lines;
}

}  // namespace

Result<Playlist> parse_playlist(const std::string& text, const std::string& origin, Report& report) {
    Report problems;
    Playlist playlist{.text = text};
    const auto document = json::Document::parse(text, origin, problems);
    if (document &&
        document->root().expect_object({"version", "shuffle", "hours", "days", "place", "schedule", "entries"})) {
        const json::Node root = document->root();
        if (root["version"].is_set()) root["version"].expect_version_1();
        playlist.is_shuffled = root["shuffle"].boolean(false);
        playlist.calendar = read_calendar(root);
        playlist.schedule = read_schedule(root["schedule"], playlist.calendar.place.has_value(), problems);
        for (const json::Node& node : root["entries"].items(limits::playlist_entries))
            playlist.entries.push_back(read_item<show::LookRequest>(node, problems, read_entry));
    }
    if (problems.failed()) return fail(Code::invalid, "{}", problems.text());
    report.append(problems);
    return playlist;
}

Result<Playlist> read_playlist(const Path& file, Report& report) {
    Playlist playlist = LIMN_TRY(parse_playlist(LIMN_TRY(read_text(file, limits::json_bytes)), file, report));
    if (playlist.is_empty())
        return fail(Code::invalid, R"({}: has no "entries", such as [{{"look": "storm", "bars": 16}}])", file.string());
    if (playlist.looks().empty()) return std::unexpected(playlist.errors().front());
    return playlist;
}

std::vector<Error> missing_lengths(const Playlist& playlist, const std::string& origin, const LookFolder& looks) {
    std::vector<Error> errors;
    const auto check = [&](std::string_view list, std::size_t index, const show::LookRequest& request) {
        if (request.length || looks.is_piece(request.look)) return;
        const Error error = looks.check_exists(request.look).error_or(request.missing_length());
        errors.push_back(error.within(fmt::format("{}: {}[{}]", origin, list, index)));
    };
    for (std::size_t index = 0; index < playlist.entries.size(); ++index) {
        if (const auto& entry = playlist.entries[index]) check("entries", index, *entry);
    }
    for (std::size_t index = 0; index < playlist.schedule.size(); ++index) {
        if (const auto& line = playlist.schedule[index]) check("schedule", index, line->request);
    }
    return errors;
}

std::optional<Playlist> with_times_of(const Playlist& other, Playlist playlist) {
    const auto json_of = [](const Playlist& each) {
        Report report;
        const auto document = json::Document::parse(each.text, "the playlist", report);
        return document ? document->root().raw() : nlohmann::json::object();
    };
    const nlohmann::json theirs = json_of(other);
    const nlohmann::json own = json_of(playlist);
    nlohmann::json merged = own;
    for (const char* key : {"hours", "days", "place", "schedule"}) {
        merged.erase(key);
        if (theirs.contains(key)) merged[key] = theirs[key];
    }
    playlist.calendar = other.calendar;
    playlist.schedule = other.schedule;
    if (merged == own || playlist.is_empty()) return std::nullopt;
    // A cold start keeps the playlist's place only if the text is still the file's.
    playlist.text = merged == theirs ? other.text : json::pretty(merged);
    return playlist;
}

}  // namespace limn::project
