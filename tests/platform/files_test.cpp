#include "platform/files.hpp"

#include "base/handoff.hpp"
#include "formats/json.hpp"
#include "platform/address.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

std::string json_problem(std::string_view text) {
    Report report;
    CHECK(!json::Document::parse(text, "a.json", report));
    return report.text();
}

TEST_CASE("JSON loads with a byte order mark, CRLF and comments") {
    const Folder folder;
    folder.write("a.json", "\xEF\xBB\xBF// why\r\n{\r\n  /* so */ \"url\": \"a//b\" // end\r\n}\r\n");
    Report report;
    CHECK(must(json::Document::read(folder / "a.json", report)).root()["url"].string() == "a//b");
    CHECK(report.problems().empty());
}

TEST_CASE("Bad JSON is reported with its line and cause") {
    CHECK_THAT(json_problem("{\n  \"a\": 1\n  \"b\": 2\n}"),
               ContainsSubstring("a.json: line 3:") && ContainsSubstring("expected '}'"));
    CHECK_THAT(json_problem("{\n  \"a\": [1, 2,]\n}"),
               ContainsSubstring("line 2:14") && ContainsSubstring("remove the comma"));
    CHECK_THAT(json_problem("[“a”]"), ContainsSubstring("curly quote"));
    CHECK_THAT(json_problem("[1e999]"), ContainsSubstring("overflow"));
    CHECK_THAT(json_problem(" \n"), ContainsSubstring("is empty"));
    CHECK_THAT(json_problem("{\"a\": \"caf\xE9\"}"), ContainsSubstring("UTF-8"));
}

TEST_CASE("JSON nests to 64 levels and no deeper") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    Report report;
    CHECK(json::Document::parse(nested(64), "a.json", report));
    CHECK_THAT(json_problem(nested(65)), ContainsSubstring("limit of 64"));
    CHECK_THAT(json_problem(nested(1'000'000)), ContainsSubstring("limit of 64"));
}

TEST_CASE("A wrong value is reported with its path, and a slip with the nearest key") {
    Report report;
    const auto document =
        must(json::Document::parse(R"({"list": [{"n": "two"}], "colur": 1, "colur": 2})", "a.json", report));
    document.root().expect_object({"list", "colour"});
    CHECK(document.root()["list"].items().at(0)["n"].number() == 0);
    CHECK(report.text() == R"(a.json: list[0].n: expected a number, found "two")");
    CHECK_THAT(report.text(Severity::warning),
               ContainsSubstring(R"(did you mean "colour")") && ContainsSubstring("stands twice"));
}

TEST_CASE("Files that cannot be text say why") {
    const Folder folder;
    folder.write("wide", std::string("\xFF\xFE{\0}\0", 6));
    folder.write("full", std::string(1024, 'x'));
    folder.write("over", std::string(1025, 'x'));
    CHECK_THAT(error_of(read_text(folder / "wide", 1024)), ContainsSubstring("UTF-16"));
    CHECK(read_text(folder / "full", 1024));
    CHECK_THAT(error_of(read_text(folder / "over", 1024)), ContainsSubstring("limit of 1 KB"));
    CHECK_THAT(error_of(read_text(folder.path(), 1024)), ContainsSubstring("is a folder"));
    CHECK(read_text(folder / "none", 1024).error().code == Code::not_found);
}

TEST_CASE("A write that fails leaves nothing behind") {
    const Folder folder;
    folder.write("taken/inner", "x");
    CHECK_THAT(error_of(write_file(folder / "taken", "new")), ContainsSubstring("cannot write"));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A user's text cannot steer the terminal") {
    CHECK(quote("a\x1b[2J\nb") == "\"a?[2J?b\"");
    CHECK(printable("aéé", 2) == "a...");
}

TEST_CASE("Addresses are numeric, with a port") {
    CHECK(must(Address::parse("127.0.0.1:9000")).text() == "127.0.0.1:9000");
    CHECK(must(Address::parse("[::1]:80")).text() == "[::1]:80");
    for (const char* bad : {"localhost:9000", "127.0.0.1", "127.0.0.1:65536", ":9000", "127.0.0.1:9x"})
        CHECK(!Address::parse(bad));
}

TEST_CASE("A handoff gives the latest value, and frees old ones on the writer's side") {
    Handoff<std::shared_ptr<int>> handoff;
    auto current = std::make_shared<int>(0);
    const std::weak_ptr<int> first = current;
    CHECK(!handoff.take(current));
    handoff.put(std::make_shared<int>(1));
    handoff.put(std::make_shared<int>(2));
    handoff.collect();
    REQUIRE(handoff.take(current));
    CHECK(*current == 2);
    CHECK(!first.expired());
    handoff.collect();
    CHECK(first.expired());
}

}  // namespace
}  // namespace limn::test
