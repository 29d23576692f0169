#include "project/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

namespace limn::test {
namespace {

using namespace std::chrono_literals;
namespace history = project::history;

constexpr history::Time first_save{std::chrono::days(21000)};

/// Adds a version as the engine does, and thins the history.
void save_version(std::vector<history::Version>& versions, const std::string& name, history::Time time,
                  std::uintmax_t budget = history::max_bytes) {
    versions.push_back({fmt::format("{}-{}", time.time_since_epoch().count(), name), name, time, 100});
    const std::vector<Path> removed = history::surplus(versions, time, budget);
    std::erase_if(versions,
                  [&](const history::Version& version) { return std::ranges::contains(removed, version.file); });
}

TEST_CASE("A year of saves leaves a few versions of each age, and every other file's last one") {
    std::vector<history::Version> versions;
    save_version(versions, "looks-storm.json", first_save);
    history::Time time = first_save;
    for (int save = 0; save < 365; ++save) save_version(versions, "scene.json", time += 24h);
    for (int save = 0; save < 600; ++save) save_version(versions, "scene.json", time += 3s);

    const auto count = [&](std::chrono::seconds min_age, std::chrono::seconds max_age) {
        return std::ranges::count_if(
            versions, [&](const auto& each) { return time - each.time >= min_age && time - each.time < max_age; });
    };
    CHECK(versions.front().name == "looks-storm.json");
    CHECK(count(0s, 1min) == 20);
    CHECK((count(1min, 1h) >= 29 && count(1min, 1h) <= 31));
    CHECK(count(1h, std::chrono::days(60)) == 59);
    CHECK((count(std::chrono::days(60), std::chrono::days(400)) >= 10 &&
           count(std::chrono::days(60), std::chrono::days(400)) <= 13));
}

TEST_CASE("Past its budget the history drops old versions before any file's last one") {
    std::vector<history::Version> versions;
    save_version(versions, "removed.json", first_save, 500);
    for (int save = 1; save <= 10; ++save) save_version(versions, "scene.json", first_save + (save * 1s), 500);
    REQUIRE(versions.size() == 5);
    CHECK(versions.front().name == "removed.json");
    CHECK(versions[1].time == first_save + 7s);
}

}  // namespace
}  // namespace limn::test
