#include "formats/json_rewrite.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "formats/json_outline.hpp"

namespace limn {
namespace {

constexpr std::string_view commented_json = R"(// Top.
{
  "list": [
    // Before a.
    { "id": "a", "url": "http://a/*b*/" }, /* After a,
    on two lines. */
    // Before b.
    { "id": "b", "color": [1, /* Green. */ 0, 0] }
  ],
  "last": /* Why. */ {} // The end.
}
)";

TEST_CASE("A rewritten text parses as what was wanted, and keeps every comment") {
    const auto wanted = nlohmann::ordered_json::parse(
        GENERATE("{}", "[]", "3", R"({"list": []})", R"({"last": {"a": [1]}, "new": 1})",
                 R"({"list": [{"id": "b", "color": "#fff"}, {"id": "a"}]})",
                 R"({"list": [{"id": "a"}, {"id": "c"}, {"id": "b"}]})",
                 R"({"list": [{"id": "c"}, {"id": "b", "color": [1, 1]}, 4], "last": null})"));
    const std::string text = json::rewritten(commented_json, wanted);
    INFO(text);
    CHECK(nlohmann::json::parse(text, nullptr, true, true) == nlohmann::json(wanted));
    CHECK(json::comments_in(text) == json::comments_in(commented_json));
}

TEST_CASE("A new item goes between its neighbours' comments, and nothing else moves") {
    auto wanted = nlohmann::ordered_json::parse(commented_json, nullptr, true, true);
    CHECK(json::rewritten(commented_json, wanted) == commented_json);
    wanted["list"].insert(wanted["list"].begin() + 1, "new");
    std::string expected(commented_json);
    expected.insert(expected.find("// Before b."), "\"new\",\n    ");
    CHECK(json::rewritten(commented_json, wanted) == expected);
}

}  // namespace
}  // namespace limn
