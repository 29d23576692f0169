#include "project/fixture_file.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "project/fixture_samples.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

project::FixtureFile fixtures_in(std::string_view text) {
    Report report;
    auto file = project::parse_fixture_file(text, "fixtures.json", report);
    INFO(report.text());
    return must(std::move(file));
}

std::string fixture_errors(std::string_view text) {
    Report report;
    CHECK(!project::parse_fixture_file(text, "fixtures.json", report));
    return report.text();
}

std::vector<std::string> fixture_warnings(std::string_view text) {
    Report report;
    CHECK(project::parse_fixture_file(text, "fixtures.json", report));
    return report.warnings_in_file();
}

/// A file with a lamp on channels 1 to 3 of universe 1, and then a fixture "b" with these keys.
std::string lamp_and(std::string_view keys, std::string_view more = "") {
    return fmt::format(
        R"({{"fixtures": [{{"id": "a", "universe": 1, "channel": 1, "point": [0, 0]}}, {{"id": "b", {}}}]{}}})", keys,
        more);
}

TEST_CASE("A fixtures file as people type it is the same as a clean one") {
    const project::FixtureFile clean = fixtures_in(R"({"version": 1,
        "send": [{"protocol": "artnet", "host": "192.0.2.10"}], "receive": {"protocol": "sacn", "universes": [2, 9]},
        "fixtures": [{"id": "a", "type": "rgbw", "order": "grbw", "universe": 1, "channel": 1, "region": {"id": "x"}},
            {"id": "b", "channels": ["dimmer", "dimmer_fine"], "universe": 1, "channel": 5, "point": [0, 1]}]})");
    CHECK(fixtures_in("\xEF\xBB\xBF// Ours.\r\n"
                      R"({"send": [{"protocol": "Art-Net", "host": " 192.000.002.010"}], "rate": null,
        "receive": {"protocol": "sACN ", "universes": [9, 2, 2.0]},
        "fixtures": [{"id": " a", "type": "RGBW", "order": "GRBW ", "universe": 1, "channel": 1, "region": "x"}, /* b */
            {"id": "b", "channels": ["Dimmer", "Dimmer fine"], "universe": 1, "channel": 5.0, "point": [0, 1]}]})") ==
          clean);
    CHECK(fixtures_in("{}") == project::FixtureFile{});
}

TEST_CASE("Each mistake in a fixture is named") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {R"("universe": 1, "channel": 3, "region": "x")",
         R"(fixtures[1]: "b" overlaps "a" at channel 3 of universe 1; "a" ends at channel 3)"},
        {R"("universe": 0, "channel": 508, "strip": [[0, 0], [1, 1]], "pixels": 2, "wrap": true)",
         R"("b" overlaps "a" at channel 1 of universe 1)"},
        {R"("universe": 1, "channel": 511, "region": "x")",
         R"("b" runs past channel 512: it would take channels 511 to 513 of universe 1; it can start at channel 510)"},
        {R"("universe": 1, "channel": 511, "strip": [[0, 0], [1, 1]], "pixels": 2, "wrap": true)", "runs past"},
        {R"("universe": 2, "channel": 1, "strip": [[0, 0], [1, 1]], "pixels": 171)", R"(with "wrap": true it goes on)"},
        {R"("universe": 63999, "channel": 1, "strip": [[0, 0], [1, 1]], "pixels": 171, "wrap": true)",
         "is in universe 64000, but sACN has the universes 1 to 63999"},
        {R"("universe": 2, "channel": 1, "strip": [[0, 0], [1, 1]], "pixels": 32768, "wrap": true)",
         "limit of 32768 pixels"},
        {R"("universe": 2, "channel": 1, "strip": [[0, 0], [1, 1]], "pixels": 32767, "wrap": true, "type": "rgbw")",
         "limit of 256 universes"},
        {R"("universe": 2, "channel": 0, "region": "x")", "channel: expected a whole number from 1 to 512"},
        {R"("universe": 2, "channel": 1)", R"(needs exactly one of "region", "point" and "strip")"},
        {R"("universe": 2, "channel": 1, "point": [960, 540])", "point: expected a place on the canvas"},
        {R"("universe": 2, "channel": 1, "strip": [[0, 0]], "pixels": 2)", "two places or more"},
        {R"("universe": 2, "channel": 1, "region": "x", "pixels": 2)", R"(only a "strip" has pixels)"},
        {R"("universe": 2, "channel": 1, "region": {"all": true, "pick": {}})", "takes no pick"},
        {R"("universe": 2, "channel": 1, "region": "x", "order": "rgbw")", R"(each letter of its type, "rgb", once)"},
        {R"("universe": 2, "channel": 1, "region": "x", "channels": ["red_fine"])", R"(has "red_fine" but no "red")"},
        {R"("universe": 2, "channel": 1, "region": "x", "channels": ["gren"])", R"(did you mean "green"?)"},
        {R"("universe": 2, "channel": 1, "region": "x", "channels": ["amber"])", "its fixed level, such as 0"},
        {R"("universe": 2, "channel": 1, "region": "x", "type": "GRB")", R"(goes in "order")"},
        {R"("universe": 2, "channel": 1, "region": "x", "channels": [0], "type": "rgb")", "cannot go with"},
    }));
    CHECK_THAT(fixture_errors(lamp_and(keys)), ContainsSubstring(message));
}

TEST_CASE("Fixtures need ids of their own, and universes that can be sent") {
    CHECK_THAT(fixture_errors(replaced(lamp_and(R"("universe": 2, "channel": 1, "region": "x")"), "\"b\"", "\"a \"")),
               ContainsSubstring(R"(fixtures[1].id: "a" is used twice)"));
    const auto sent_to = [](std::string_view destinations) {
        return lamp_and(R"("universe": 0, "channel": 1, "region": "x")",
                        fmt::format(R"(, "send": [{}])", destinations));
    };
    const std::string node = R"({"protocol": "artnet", "host": "192.0.2.1")";
    CHECK_THAT(fixture_errors(sent_to(R"({"protocol": "sacn"})")),
               ContainsSubstring(R"("b" is in universe 0, but sACN has the universes 1 to 63999)"));
    CHECK_THAT(fixture_errors(sent_to(node + R"(, "universes": [40000]})")),
               ContainsSubstring("there is no universe 40000: Art-Net has the universes 0 to 32767"));
    CHECK_THAT(fixture_errors(sent_to(R"({"protocol": "artnet"})")), ContainsSubstring(R"(needs a "host")"));
    CHECK_THAT(fixture_errors(sent_to(node + "}, " + node + R"(, "port": 6454, "universes": [1]})")),
               ContainsSubstring("send[1]: sends a universe to the same receiver"));
    CHECK(fixture_warnings(sent_to(R"({"protocol": "sacn"}, )" + node + R"(, "universes": [0]})")).empty());
    CHECK(fixture_warnings(sent_to(node + R"(, "port": 5568})")) ==
          std::vector<std::string>{"send[0].port: is sACN's port; Art-Net's is 6454"});
    const auto unsent = fixture_warnings(sent_to(node + R"(, "universes": [0]})"));
    REQUIRE(unsent.size() == 1);
    CHECK_THAT(unsent[0], ContainsSubstring(R"("a" is in universe 1, which is sent nowhere)"));
}

TEST_CASE("A misspelt key that would change what is sent or heard is an error") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {R"({"fixture": []})", R"(did you mean "fixtures"?)"},
        {R"({"send": [{"protocol": "sacn", "ip": "192.0.2.1"}]})", R"(send[0]: unknown key "ip")"},
        {R"({"send": [{"protocol": "sacn", "universe": [2]}]})", R"(did you mean "universes"?)"},
        {R"({"receive": {"protocol": "sacn", "universes": [2], "adress": "127.0.0.1"}})", R"(did you mean "address"?)"},
    }));
    CHECK_THAT(fixture_errors(text), ContainsSubstring(message));
}

TEST_CASE("A strip that wraps never splits a pixel") {
    const dmx::Fixture strip =
        fixtures_in(
            lamp_and(R"("universe": 1, "channel": 505, "strip": [[0, 0], [1, 1]], "pixels": 174, "wrap": true)"))
            .fixtures[1];
    CHECK(strip.address_of(1) == dmx::ChannelAddress{1, 508});
    CHECK(strip.address_of(2) == dmx::ChannelAddress{2, 1});
    CHECK(strip.address_of(171) == dmx::ChannelAddress{2, 508});
    CHECK(strip.last_address() == dmx::ChannelAddress{3, 6});
}

TEST_CASE("Writing fixtures keeps the file's comments, and puts the id first") {
    const std::string old =
        "{\n  \"fixtures\": [\n    // By the door.\n"
        R"(    { "point": [0, 0], "id": "a", "universe": 1, "channel": 1 })"
        "\n  ]\n}\n";
    const auto content = nlohmann::json::parse(lamp_and(R"("universe": 2, "channel": 1, "region": "x")"));
    const std::string added = R"({ "id": "b", "universe": 2, "channel": 1, "region": "x" })";
    CHECK(project::fixture_file_text(content, old) == replaced(old, "1 }", "1 },\n    " + added));
    CHECK_THAT(project::fixture_file_text(content, ""), ContainsSubstring(added));
}

TEST_CASE("A fixture whose region the pack lacks is named and black, and the others are placed") {
    const Show show;
    const project::FixtureFile file = fixtures_in(R"({"fixtures": [
        {"id": "a", "universe": 1, "channel": 1, "region": "lefft"},
        {"id": "b", "universe": 1, "channel": 4, "region": {"group": "both"}}]})");
    Report report;
    const project::ParsedScene parsed = show.reading();
    REQUIRE(parsed.scene);
    CHECK(project::sample_points_of(file.fixtures, *parsed.scene, report).ends() == std::vector<std::uint32_t>{0, 512});
    CHECK_THAT(report.text(), ContainsSubstring(R"(the fixture "a")") && ContainsSubstring(R"(did you mean "left"?)"));
}

}  // namespace
}  // namespace limn::test
