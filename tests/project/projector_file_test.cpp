#include "project/projector_file.hpp"

#include <catch2/catch_test_macros.hpp>

#include "state/power_memory_file.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

std::string file_with_projector(std::string_view keys) {
    return fmt::format(R"({{"projectors": [{{"id": "main", {}}}]}})", keys);
}

std::optional<std::string> projector_host_from(std::string_view typed) {
    Report report;
    const std::string text = file_with_projector(fmt::format(R"("host": "{}")", typed));
    return project::parse_projector_file(text, "p", report).transform([](const pjlink::ProjectorList& list) {
        return list.projectors.at(0).host;
    });
}

TEST_CASE("projectors.json: a host is read as a projector's menu shows it") {
    CHECK(projector_host_from(" 192.000.002.010 ") == "192.0.2.10");
    CHECK(projector_host_from("Roof-Left.Example") == "roof-left.example");
    CHECK(projector_host_from("2001:DB8::1") == "2001:db8::1");
    for (const auto typed : {"", "192.0.2", "192.0.2.256", "192.0..2", "192.0.2.10:4352", "http://roof", "roof left"})
        CHECK_FALSE(projector_host_from(typed));
}

TEST_CASE("projectors.json: no mistake puts the password in a message") {
    for (const std::string& text : {
             file_with_projector(R"("host": "a", "password": 918273)"),
             file_with_projector(R"("host": "a", "password": ["918273"])"),
             file_with_projector(R"("host": "a", "password": "918273)"),
             file_with_projector(R"("host": "a", "password": "918273\q")"),
             file_with_projector(R"("host": "a", "password": 918273x)"),
             file_with_projector(R"("host": "a", "password": 918273e999)"),
             file_with_projector(R"("host": "a", "password": "918273" "port": 1)"),
             file_with_projector(R"("host": "a", "password": "918273918273918273918273918273918273")"),
             file_with_projector(R"("host": "admin:918273@a")"),
             file_with_projector(R"("host": "a", "port": "918273")"),
             std::string(R"({"projectors": {"id": "main", "host": "a", "password": "918273"}})"),
             std::string(R"([{"id": "main", "host": "a", "password": "918273"}])"),
         }) {
        Report report;
        CHECK_FALSE(project::parse_projector_file(text, "projectors.json", report));
        CAPTURE(text, report.text());
        CHECK(report.text().starts_with("projectors.json: "));
        CHECK_FALSE(report.text().contains("918273"));
    }
}

TEST_CASE("projectors.json: a save keeps the comments, and what it does not change") {
    const std::string typed = R"({
  // On the roof.
  "projectors": [
    {"id": "left", "host": "192.0.2.10", "password": "secret"}, // The old one.
    {"id": "right", "host": "192.0.2.11"}
  ]
})";
    Report report;
    pjlink::ProjectorList list = must(project::parse_projector_file(typed, "p", report));
    CHECK(project::projector_file_text(list, typed) == typed);
    list.projectors[0].password.clear();
    list.projectors[1].port = 4353;
    list.warm_up_minutes = 7.5;
    const std::string saved = project::projector_file_text(list, typed);
    CHECK(project::parse_projector_file(saved, "p", report) == list);
    CHECK((saved.contains("// On the roof.") && saved.contains("// The old one.") && !saved.contains("secret")));
}

TEST_CASE_METHOD(Show, "What is remembered of the projectors' power is read back as it was") {
    const state::PowerMemories memories{{"by hand", {.is_lit = false, .ignores_override = true}},
                                        {"by the hours", {.is_lit = true, .follows_hours = true}}};
    must(state::write_power_memories(folder(), memories));
    CHECK(state::read_power_memories(folder()) == memories);
}

}  // namespace
}  // namespace limn::test
