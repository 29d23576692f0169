#include "project/history.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>
#include <ranges>
#include <set>

namespace limn::project::history {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono;

std::mutex folder_mutex;

/// The time in a name that begins YYYYMMDDTHHMMSS.
Time time_in(std::string_view name) {
    const auto number = [&](std::size_t at, std::size_t digits) {
        int value = 0;
        std::from_chars(name.data() + at, name.data() + at + digits, value);
        return value;
    };
    return sys_days(year(number(0, 4)) / number(4, 2) / number(6, 2)) + hours(number(9, 2)) + minutes(number(11, 2)) +
           seconds(number(13, 2));
}

/// Oldest first. Files that the engine did not put there are left out, and so are never removed.
std::vector<Version> versions_in(const Path& folder) {
    constexpr std::size_t time_length = 15;
    std::vector<Version> versions;
    for (const Path& file : entries_of(folder)) {
        const std::string name = file.filename();
        const std::size_t mark = name.find("Z-");
        if (mark == std::string::npos || mark < time_length || name[8] != 'T' || name.ends_with(".tmp")) continue;
        std::error_code problem;
        const std::uintmax_t bytes = fs::file_size(file, problem);
        if (!problem) versions.push_back({file, name.substr(mark + 2), time_in(name), bytes});
    }
    return versions;
}

/// Of the versions of this age, one is kept in each span of this length.
seconds spacing_at(seconds age) {
    if (age < hours(1)) return minutes(1);
    if (age < days(2)) return hours(1);
    return age < days(60) ? days(1) : days(30);
}

Path new_file(const Path& folder, const std::string& name) {
    return folder / fmt::format("{:%Y%m%dT%H%M%S}Z-{}", floor<microseconds>(system_clock::now()), name);
}

void thin(const Path& folder) {
    std::error_code ignored;
    for (const Path& file : surplus(versions_in(folder), floor<seconds>(system_clock::now())))
        fs::remove(file, ignored);
}

}  // namespace

std::vector<Path> surplus(std::vector<Version> versions, Time now, std::uintmax_t budget) {
    std::map<std::string, std::size_t> newer_count;
    for (const Version& version : versions) ++newer_count[version.name];

    std::vector<Path> removed;
    // The kept ones, with those that are not their name's last version first.
    std::array<std::vector<Version>, 2> kept;
    std::uintmax_t total = 0;
    std::set<std::tuple<std::string, seconds, std::int64_t>> filled_spans;
    for (Version& version : versions) {
        const std::size_t newer = --newer_count[version.name];
        const seconds spacing = spacing_at(now - version.time);
        // The oldest in a span stays, so the file as it was before a burst of saves outlasts them.
        const bool is_first =
            filled_spans.emplace(version.name, spacing, version.time.time_since_epoch() / spacing).second;
        // A file that is over the whole budget must not push out everything else first.
        if ((is_first || newer < max_recent_versions) && version.bytes <= budget) {
            total += version.bytes;
            kept[newer == 0 ? 1 : 0].push_back(std::move(version));
        } else {
            removed.push_back(version.file);
        }
    }
    for (const Version& version : std::views::join(kept)) {
        if (total <= budget) break;
        total -= version.bytes;
        removed.push_back(version.file);
    }
    return removed;
}

Result<> add(const Path& folder, const std::string& name, std::string_view content) {
    const std::scoped_lock lock(folder_mutex);
    const std::vector<Path> files = entries_of(folder);
    const auto newest = std::ranges::find_if(files.rbegin(), files.rend(),
                                             [&](const Path& file) { return file.native().ends_with("Z-" + name); });
    if (newest != files.rend() && read_file(*newest, content.size()) == content) return {};
    LIMN_TRY(write_file(new_file(folder, name), content));
    thin(folder);
    return {};
}

Result<> move_in(const Path& folder, const Path& file) {
    const std::scoped_lock lock(folder_mutex);
    std::error_code problem;
    fs::create_directories(folder, problem);
    fs::rename(file, new_file(folder, file.filename()), problem);
    if (problem) return fail(Code::system, "{}: cannot move it to the history: {}", file.string(), problem.message());
    thin(folder);
    return {};
}

}  // namespace limn::project::history
