#include "pjlink/messages.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::string_view_literals;
using pjlink::Health;
using ReplyKind = pjlink::Reply::Kind;

TEST_CASE("PJLink: the digest is the one that the specification works out") {
    CHECK(pjlink::password_digest("498e4a67", "JBMIAProjectorLink") == "5d8409bc1c3fa39749434aa3a5c38682");
}

TEST_CASE("PJLink: a greeting says whether a password is needed, and its seed keeps its case") {
    CHECK(must(pjlink::parse_greeting("PJLINK 0")).seed.empty());
    CHECK(must(pjlink::parse_greeting("PJLINK 1 498e4a67")).seed == "498e4a67");
    CHECK(must(pjlink::parse_greeting("\npjlink 1 498E4A67 \0"sv)).seed == "498E4A67");
    for (const auto line : {"", "PJLINK", "PJLINK 1", "PJLINK 2 498e4a67", "SSH-2.0-OpenSSH 0", "220 ready"})
        CHECK_FALSE(pjlink::parse_greeting(line));
}

TEST_CASE("PJLink: a reply is a value or a refusal, and only ever to the command that was sent") {
    const auto kind_of = [](std::string_view line) { return must(pjlink::parse_reply(line, "POWR")).kind; };
    CHECK(kind_of("%1POWR=OK") == ReplyKind::value);
    CHECK(kind_of("%1POWR=ERR1") == ReplyKind::unknown_command);
    CHECK(kind_of("%1POWR=ERR2") == ReplyKind::bad_parameter);
    CHECK(kind_of("%1powr=err3") == ReplyKind::busy);
    CHECK(kind_of("\n%1POWR=ERR4") == ReplyKind::failure);
    CHECK(kind_of("PJLINK ERRA") == ReplyKind::wrong_password);
    CHECK(must(pjlink::parse_reply("%1name=Façade = Left", "NAME")).value == "Façade = Left");
    CHECK(must(pjlink::parse_reply("%1NAME=", "NAME")).value.empty());
    for (const auto line : {"", "%1LAMP=1", "%1POWR 1", "%1POWR", "POWR=1"})
        CHECK_FALSE(pjlink::parse_reply(line, "POWR"));
}

TEST_CASE("PJLink: power, lamps and errors are read within the specification's ranges") {
    CHECK(pjlink::parse_power("0") == pjlink::Power::off);
    CHECK(pjlink::parse_power("1") == pjlink::Power::on);
    CHECK(pjlink::parse_power("2") == pjlink::Power::cooling);
    CHECK(pjlink::parse_power("3") == pjlink::Power::warming);
    for (const auto value : {"", "4", "-1", "1x", "OK"}) CHECK_FALSE(pjlink::parse_power(value));

    CHECK(pjlink::parse_lamp_hours("0 0") == std::vector{0});
    CHECK(pjlink::parse_lamp_hours("00120 1 99999 0") == std::vector{120, 99999});
    for (const auto value : {"", "12", "12 2", "100000 1", "1 1 2", "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1"})
        CHECK_FALSE(pjlink::parse_lamp_hours(value));

    const auto faults = pjlink::faults_of(must(pjlink::parse_part_health("020010")));
    REQUIRE(faults.size() == 2);
    CHECK((faults[0].part == "lamp" && faults[0].health == Health::error));
    CHECK((faults[1].part == "filter" && faults[1].health == Health::warning));
    for (const auto value : {"", "00000", "0000000", "000003"}) CHECK_FALSE(pjlink::parse_part_health(value));
}

}  // namespace
}  // namespace limn::test
