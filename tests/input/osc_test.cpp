#include <bit>
#include <cmath>

#include "input/audio_feed.hpp"
#include "input/osc_router.hpp"
#include "tests/support/program.hpp"
#include "tests/support/rapidcheck.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using input::parse_osc;
using Levels = std::array<double, 3>;

std::string bundle(const std::vector<std::string>& elements) {
    std::string packet = osc_string("#bundle") + big_endian(1, 8);
    for (const std::string& element : elements) packet += big_endian(element.size(), 4) + element;
    return packet;
}

Result<> hear(input::AudioFeed& feed, const std::string& packet, Instant now) {
    return feed.receive(must(parse_osc(packet)).at(0), now);
}

TEST_CASE("OSC numbers of every type are read, past arguments that are not numbers") {
    const std::string packet = osc_string("/a") + osc_string(",ishbT[d]f") + big_endian(-2, 4) + osc_string("four") +
                               big_endian(-3, 8) + big_endian(1, 4) + osc_string("x") +
                               big_endian(std::bit_cast<std::uint64_t>(0.1), 8) +
                               big_endian(std::bit_cast<std::uint32_t>(0.5F), 4);
    CHECK(must(parse_osc(packet)).at(0).arguments == std::vector<std::optional<double>>{-2, {}, -3, {}, {}, 0.1, 0.5});
}

TEST_CASE("OSC text counts as a number only if the whole of it is one") {
    const auto number_in = [](const std::string& text) {
        return must(parse_osc(input::osc_text_packet("/a", text))).at(0).arguments.at(0);
    };
    CHECK(number_in("0.25") == 0.25);
    CHECK(number_in("-3") == -3);
    CHECK(number_in(" +.5\n") == 0.5);
    CHECK(number_in("1e3") == 1000);
    for (const char* text : {"", "-", "1.2.3", "1 2", "0,5", "5 dB", "0x10", "nan", "inf", "1e999"}) {
        CAPTURE(text);
        CHECK(!number_in(text));
    }
}

TEST_CASE("OSC bundles nest") {
    const std::string packet = bundle(
        {osc_string("/a"), bundle({bundle({osc_levels(1, 2, 3)}), bundle({})}), osc_string("/c") + osc_string(",")});
    const auto messages = must(parse_osc(packet));
    REQUIRE(messages.size() == 3);
    CHECK(messages[1].arguments.at(2) == 3);
    CHECK(messages[2].address == "/c");
}

TEST_CASE("A bad OSC packet names the byte and the cause") {
    CHECK_THAT(error_of(parse_osc("hello")), ContainsSubstring("byte 0") && ContainsSubstring("'/'"));
    CHECK_THAT(error_of(parse_osc(bundle({osc_levels(1, 2, 3).substr(0, 28)}))),
               ContainsSubstring("byte 48: is cut off"));
    CHECK_THAT(error_of(parse_osc(osc_string("/a") + osc_string(",q"))), ContainsSubstring(R"(type tag "q")"));
    CHECK(parse_osc(osc_string("/" + std::string(8190, 'a'))));
    CHECK_THAT(error_of(parse_osc(osc_string("/" + std::string(8191, 'a')))), ContainsSubstring("limit of 8192"));
}

TEST_CASE("A damaged OSC packet gives an error or messages from within it") {
    CHECK(rc::check([](const std::vector<std::pair<std::uint8_t, char>>& damage, std::uint8_t length) {
        std::string packet =
            bundle({osc_levels(1, 2, 3), bundle({osc_string("/b") + osc_string(",bs") + big_endian(0, 8)})});
        for (std::size_t i = 0; i < std::min<std::size_t>(damage.size(), 3); ++i)
            packet[damage[i].first % packet.size()] = damage[i].second;
        packet.resize(std::min<std::size_t>(length, packet.size()));
        const auto messages = parse_osc(packet);
        if (!messages) RC_SUCCEED_IF(messages.error().message.starts_with("byte "));
        for (const auto& message : messages.value()) RC_ASSERT(packet.contains(message.address));
    }));
}

TEST_CASE("OSC patterns match by the rules of version 1.0, on either side") {
    struct Case {
        std::string pattern;
        std::vector<std::string> matched;
        std::vector<std::string> unmatched;
    };
    const std::vector<Case> cases{
        {"/cue/?", {"/cue/1", "/cue/a"}, {"/cue/", "/cue/12", "/cue//"}},
        {"/cue/*", {"/cue/", "/cue/12"}, {"/cue", "/cue/1/go", "/cues/1"}},
        {"/*/go", {"/cue/go"}, {"/go", "/cue/1/go"}},
        {"/a*b*c", {"/abc", "/abbcbc"}, {"/abcb", "/ab/c"}},
        {"/[1-3x]", {"/1", "/2", "/3", "/x"}, {"/4", "/-", "/12"}},
        {"/[!1-3]", {"/4", "/!"}, {"/2", "/", "//"}},
        {"/[a!-]", {"/a", "/!", "/-"}, {"/b"}},
        {"/{go,gone,stop}!", {"/go!", "/gone!", "/stop!"}, {"/!", "/go,gone!", "/gostop!"}},
        {"/[12", {}, {"/1"}},
        {"/{a,b", {}, {"/a"}},
    };
    const auto reaches = [](const std::string& sent, const std::string& listened) {
        return !must(input::OscRouter({listened}).route(sent)).empty();
    };
    for (const Case& each : cases) {
        CAPTURE(each.pattern);
        for (const std::string& address : each.matched) {
            CAPTURE(address);
            CHECK(reaches(each.pattern, address));
            CHECK(reaches(address, each.pattern));
        }
        for (const std::string& address : each.unmatched) {
            CAPTURE(address);
            CHECK(!reaches(each.pattern, address));
            CHECK(!reaches(address, each.pattern));
        }
    }
    CHECK(!reaches("/audio/lmh", "/*/*"));
    CHECK(reaches("/audio/onset/low", "/audio/onset/*"));
}

TEST_CASE("OSC patterns may reach a thousand addresses, and only so much work is done for one packet") {
    std::set<std::string> listened;
    for (int index = 0; index < 1000; ++index) listened.insert("/lamp/" + std::to_string(index));
    input::OscRouter router(listened);
    CHECK(must(router.route("/lamp/*")).size() == 1000);
    Result<std::vector<std::string_view>> reached;
    for (int sent = 0; sent < 100 && reached; ++sent) reached = router.route("/lamp/*");
    CHECK_THAT(error_of(reached), ContainsSubstring("take too long"));
}

TEST_CASE("Levels hold while the feed is fresh, then fade to silence") {
    input::AudioFeed feed;
    CHECK(feed.at(5s).levels == Levels{});
    must(hear(feed, osc_levels(1, 0.5, 2), 10s));
    CHECK_THAT(error_of(hear(feed, osc_levels(0, NAN, 0), 10s)), ContainsSubstring("argument 2"));
    CHECK(!hear(feed, osc_string("/audio/lmh") + osc_string(",i") + big_endian(1, 4), 10s));
    must(hear(feed, osc_string("/audio/meta"), 11s));
    must(hear(feed, osc_string("/a/cue"), 12s));
    CHECK(feed.at(13s).levels == Levels{1, 0.5, 2});
    CHECK(feed.at(13500ms).levels == Levels{0.5, 0.25, 1});
    CHECK(feed.at(14s).levels == Levels{});

    must(hear(feed, osc_string("/audio/onset/mid"), 20s));
    CHECK(feed.at(20250ms).levels == Levels{});
    CHECK(feed.at(20250ms).seconds_since_onset == Levels{Audio::never, 0.25, Audio::never});
}

TEST_CASE("The idle beat plays only while no audio arrives") {
    input::AudioFeed feed;
    CHECK(feed.at(1s, 6.5, 60).seconds_since_onset == Levels{0.5, 1.5, 0});
    must(hear(feed, osc_levels(0, 0, 0), 2s));
    CHECK(feed.at(3s, 8.0).levels == Levels{});
    CHECK(feed.at(3s, 8.0).seconds_since_onset[0] == Audio::never);
    CHECK(feed.at(6s, 8.0).levels[0] > 0.5);
}

}  // namespace
}  // namespace limn::test
