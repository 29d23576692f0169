#pragma once

#include "base/clock.hpp"
#include "dmx/fixture.hpp"
#include "dmx/network.hpp"
#include "formats/json.hpp"

namespace limn::project {

/// What fixtures.json asks for. With no file, that is nothing.
struct FixtureFile {
    bool operator==(const FixtureFile&) const = default;

    std::vector<dmx::Destination> send;
    double rate_hz = 40;
    std::chrono::nanoseconds delay{};
    std::vector<dmx::Fixture> fixtures;
    std::optional<dmx::Reception> receive;
};

/// `root` is of a document with this `report`. Any error gives nothing.
[[nodiscard]] std::optional<FixtureFile> read_fixture_content(const json::Node& root, const Report& report);
[[nodiscard]] std::optional<FixtureFile> parse_fixture_file(std::string_view text, const Path& origin, Report& report);
[[nodiscard]] std::optional<FixtureFile> read_fixture_file(const Path& file, Report& report);

/// The file's text for `content`, with the comments and the layout of `old`, which is a good file's text or empty.
[[nodiscard]] std::string fixture_file_text(const nlohmann::json& content, std::string_view old);

}  // namespace limn::project
