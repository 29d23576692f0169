#include "engine/autopilot/playlist.hpp"

#include <algorithm>
#include <charconv>
#include <ctime>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "base/hash.hpp"
#include "base/limits.hpp"

namespace limn::engine {
namespace {

constexpr int day_s = 24 * 3600;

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
    LookRequest call = LookRequest::from(node);
    call.quantize = Switcher::Quantize::now;
    if (node.is_object() && !call.stay) node.error(R"(needs "bars" or "minutes")");
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::error) warnings.add(problem.severity, problem.text);
    }
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    return call;
}

std::vector<std::size_t> shuffled(std::size_t count, std::uint64_t seed) {
    std::vector<std::size_t> order(count);
    std::ranges::iota(order, 0);
    for (std::size_t left = count; left > 1; --left)
        std::swap(order[left - 1], order[(seed = splitmix64(seed)) % left]);
    return order;
}

}  // namespace

bool Hours::hold(double time_of_day_s) const {
    const bool is_after_on = time_of_day_s >= on_s;
    const bool is_before_off = time_of_day_s < off_s;
    return on_s < off_s ? is_after_on && is_before_off : is_after_on || is_before_off;
}

double time_of_day_now() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    ::localtime_r(&now, &local);
    return (local.tm_hour * 3600) + (local.tm_min * 60) + local.tm_sec;
}

Result<Playlist> Playlist::parse(const std::string& text, const std::string& origin, Report& report) {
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

Result<Playlist> Playlist::read(const Path& file, Report& report) {
    Playlist playlist = LIMN_TRY(parse(LIMN_TRY(read_text(file, limits::json_bytes)), file, report));
    if (playlist.entries.empty())
        return fail(Code::invalid, R"({}: has no "entries", such as [{{"look": "storm", "bars": 16}}])", file.string());
    if (playlist.looks().empty()) return std::unexpected(playlist.entries.front().error());
    return playlist;
}

std::size_t Playlist::index_at(std::uint64_t step, std::uint64_t seed) const {
    const std::size_t count = entries.size();
    if (!is_shuffled || count < 3) return step % count;
    const std::uint64_t round = step / count;
    std::vector<std::size_t> order = shuffled(count, splitmix64(seed) + round);
    if (round > 0 && order.front() == shuffled(count, splitmix64(seed) + round - 1).back())
        std::swap(order[0], order[1]);
    return order[step % count];
}

std::vector<std::string> Playlist::looks() const {
    std::set<std::string> names;
    for (const Entry& entry : entries) {
        if (entry) names.insert(entry->look);
    }
    return {names.begin(), names.end()};
}

}  // namespace limn::engine
