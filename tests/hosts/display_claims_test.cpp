#include "hosts/window/display_claims.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

namespace limn::test {
namespace {

using hosts::DisplayClaims;

/// The display at HDMI-n has a place on the desktop of its own.
hosts::Display at_hdmi(int connector, std::string name = "EPSON") {
    return {.id = static_cast<std::uint32_t>(connector),
            .name = std::move(name),
            .connector = fmt::format("HDMI-{}", connector),
            .bounds = {100 * connector, 0, 100 * (connector + 1), 100}};
}

/// The outputs are named a, b and so on.
std::vector<DisplayClaims::Request> requests_for(const std::vector<std::string>& choices) {
    std::vector<DisplayClaims::Request> requests;
    requests.reserve(choices.size());
    for (const std::string& choice : choices)
        requests.push_back({std::string(1, static_cast<char>('a' + requests.size())), {choice}});
    return requests;
}

DisplayClaims claims_for(const std::vector<std::string>& choices, const DisplayClaims::Rules& rules = {}) {
    DisplayClaims claims(rules);
    claims.set(requests_for(choices));
    return claims;
}

/// For each output, the number of its connector, or a dash.
std::string connectors_of(DisplayClaims& claims, const std::vector<hosts::Display>& displays) {
    std::string text;
    for (const DisplayClaims::Placement& placement : claims.place(displays))
        text += placement.display ? placement.display->connector.back() : '-';
    return text;
}

TEST_CASE("Projectors of one model keep to their outputs, in whatever order they come and go") {
    for (const auto& choices : {std::vector<std::string>{"hdmi-1", "HDMI-2", "hdmi-3"}, {"0", "1", "2"}}) {
        DisplayClaims claims = claims_for(choices);
        REQUIRE(connectors_of(claims, {at_hdmi(1), at_hdmi(2), at_hdmi(3)}) == "123");
        for (unsigned step = 0; step < 128; ++step) {
            const unsigned are_on = step % 2 == 0 ? step / 16 : (step / 2) % 8;
            std::vector<hosts::Display> displays;
            std::string expected = "---";
            for (int index = 0; index < 3; ++index) {
                if (((are_on >> static_cast<unsigned>(index)) & 1U) == 0) continue;
                displays.push_back(at_hdmi(index + 1));
                expected[index] = static_cast<char>('1' + index);
            }
            DisplayClaims restarted({});
            restarted.restore(hosts::claims_in(hosts::claims_text(claims.saved())));
            REQUIRE(connectors_of(claims, displays) == expected);
            REQUIRE(connectors_of(restarted, displays) == expected);
        }
    }
}

TEST_CASE("A projector that comes on at another output's connector is not taken for one that has moved") {
    DisplayClaims claims = claims_for({"hdmi-1", "hdmi-2"});
    CHECK(connectors_of(claims, {at_hdmi(1)}) == "1-");
    CHECK(connectors_of(claims, {at_hdmi(2)}) == "-2");
    CHECK(connectors_of(claims, {at_hdmi(2), at_hdmi(3)}) == "32");
}

TEST_CASE("An index or a name that fell on a neighbour while a projector was off is read again") {
    DisplayClaims by_index = claims_for({"0", "1"});
    CHECK(connectors_of(by_index, {at_hdmi(2)}) == "2-");
    CHECK(connectors_of(by_index, {at_hdmi(1), at_hdmi(2)}) == "12");
    DisplayClaims by_name = claims_for({"epson", "hdmi-2"});
    CHECK(connectors_of(by_name, {at_hdmi(2)}) == "2-");
    CHECK(connectors_of(by_name, {at_hdmi(1), at_hdmi(2)}) == "12");
}

TEST_CASE("Outputs follow cables that change places, and take a spare but not each other's projector") {
    DisplayClaims claims = claims_for({"epson", "benq"});
    CHECK(connectors_of(claims, {at_hdmi(1), at_hdmi(2, "BenQ")}) == "12");
    CHECK(connectors_of(claims, {at_hdmi(1, "BenQ"), at_hdmi(2)}) == "21");
    CHECK(connectors_of(claims, {at_hdmi(2, "BenQ")}) == "-2");
    CHECK(connectors_of(claims, {at_hdmi(1, "BenQ"), at_hdmi(2, "Sony")}) == "21");
}

TEST_CASE("Of two outputs on mirrored displays the earlier keeps its own, and a list that is in force is not refused") {
    DisplayClaims claims = claims_for({"hdmi-1", "hdmi-2"});
    std::vector displays{at_hdmi(1), at_hdmi(2), at_hdmi(3, "BenQ")};
    CHECK(connectors_of(claims, displays) == "12");
    CHECK(claims.check(requests_for({"hdmi-2", "hdmi-1", "benq", "absent"}), displays));
    CHECK(!claims.check(requests_for({"hdmi-3", "benq"}), displays));
    CHECK(!claims.check(requests_for({"0", "hdmi-1"}), displays));

    displays[2].bounds = displays[1].bounds = displays[0].bounds;
    CHECK(connectors_of(claims, displays) == "1-");
    CHECK(claims.check(requests_for({"hdmi-1", "hdmi-2"}), displays));
    CHECK(!claims.check(requests_for({"hdmi-1", "benq"}), displays));
}

TEST_CASE("A show from the start page does not begin on the only display, but stays on one that is left alone") {
    DisplayClaims claims = claims_for({"hdmi-1"}, {.spares_desktop = true});
    CHECK(connectors_of(claims, {at_hdmi(1)}) == "-");
    CHECK(connectors_of(claims, {at_hdmi(1), at_hdmi(2)}) == "1");
    CHECK(connectors_of(claims, {at_hdmi(1)}) == "1");
}

}  // namespace
}  // namespace limn::test
