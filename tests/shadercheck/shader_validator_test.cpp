#include <nlohmann/json.hpp>

#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

using Retry = shadercheck::ShaderValidator::Retry;

/// Ends only if its first input is above 0.
std::string stepping_loop(std::string_view step) {
    const std::string wgsl = effect_with(
        "var sum = 0.0; for (var x = 0.0; x < 1.0; x += f_param(0u)) { sum = sin(sum + uv.x); }\n"
        "return vec4(sum * mask);");
    return binding("left", inline_effect(wgsl, R"(, "inputs": [{"name": "step", "type": "float"}])"),
                   fmt::format(R"({{"step": {}}})", step));
}

TEST_CASE("A restart vets nothing, and a damaged cache costs only a trial") {
    Rig rig;
    const Show show;
    show.set_bindings(binding("left", inline_effect(effect_with("return vec4(1.0 - mask);"))));
    std::ignore = rig.plan(show.reading());
    const auto trials_after_restart = [&] {
        engine::PlanLoader restarted(*rig.device, rig.validation());
        project::ParsedScene reading = show.reading();
        const auto plan = restarted.load(reading, Retry::no);
        REQUIRE(plan);
        CHECK(plan->draws.at(0).bounds == scene::Bounds::canvas);
        return restarted.validator().request_count();
    };
    CHECK(trials_after_restart() == 0);
    for (const auto& entry : std::filesystem::directory_iterator(rig.cache.path()))
        std::filesystem::resize_file(entry, 10);
    CHECK(trials_after_restart() == 1);
}

TEST_CASE("A broken shader is compiled once") {
    Rig rig;
    const Show show;
    show.set_bindings(binding("left", inline_effect("broken")));
    CHECK(rig.refusal(show.reading()) == rig.refusal(show.reading()));
    CHECK(rig.loader.validator().request_count() == 1);
    CHECK(rig.loader.builder().counts().pipelines == 0);
}

TEST_CASE("A loop is vetted again for new inputs, and a fatal trial is not repeated unasked") {
    Rig rig;
    rig.skip_unless_software();
    const Show show;
    show.set_bindings(stepping_loop("0.25"));
    std::ignore = rig.plan(show.reading());
    show.set_bindings(stepping_loop("0"));
    CHECK_THAT(rig.refusal(show.reading()), ContainsSubstring("endless loop"));
    CHECK_THAT(rig.refusal(show.reading()), ContainsSubstring("endless loop"));
    CHECK(rig.loader.validator().request_count() == 2);

    const auto refused_after_restart = [&] {
        engine::PlanLoader restarted(*rig.device, rig.validation());
        project::ParsedScene reading = show.reading();
        CHECK(!restarted.load(reading, Retry::no));
        CHECK(restarted.validator().request_count() == 0);
        return reading.report.text();
    };
    CHECK_THAT(refused_after_restart(), ContainsSubstring("endless loop") && ContainsSubstring("limn check"));

    // These are the files that a shader leaves if it takes the machine down each time.
    for (const Path& entry : entries_of(rig.cache.path())) {
        if (!entry.string().contains(".fatal.")) continue;
        std::filesystem::remove(entry);
        rig.cache.write(replaced(entry.string(), ".fatal.", ".tried."),
                        nlohmann::json{{"unfinished", shadercheck::ValidationCache::max_interruptions}}.dump());
    }
    CHECK_THAT(refused_after_restart(), ContainsSubstring("when limn last died"));

    show.set_bindings(stepping_loop("0.5"));
    std::ignore = rig.plan(show.reading());
}

TEST_CASE("A child that is stopped by SIGTERM in a trial leaves no mark against the shader") {
    const Rig rig;
    const Show show;
    show.set_bindings(binding("left", inline_effect(effect_with("return vec4(mask);"))));
    show.write("child", "#!/bin/sh\nread request\necho '{\"stage\": \"compiling\"}' >&0\nkill -TERM $$\n");
    std::filesystem::permissions(show / "child", std::filesystem::perms::owner_all);
    project::ParsedScene reading = show.reading();
    CHECK(!engine::PlanLoader(*rig.device, {.program = show / "child", .cache_folder = rig.cache.path()})
               .load(reading, Retry::no));
    CHECK_THAT(reading.report.text(), ContainsSubstring("could not be vetted"));
    CHECK(entries_of(rig.cache.path()).empty());
}

TEST_CASE("A shader that would freeze the show is refused") {
    Rig rig;
    rig.skip_unless_software();
    const Show show;
    show.set_masks({box_mask({2048, 2048}, {0, 0, 2048, 2048})});
    show.set_bindings(replaced(stepping_loop("0.00002"), R"({"id": "left"})", R"({"all": true})"));
    CHECK_THAT(rig.refusal(show.reading()), ContainsSubstring("too slow"));
}

TEST_CASE("With no child to vet it, a shader is refused and not held against its author") {
    const Rig rig;
    const Show show;
    show.set_bindings(binding("left", inline_effect(effect_with("return vec4(mask);"))));
    for (const char* program : {"false", "/no/such/program"}) {
        project::ParsedScene reading = show.reading();
        CHECK(!engine::PlanLoader(*rig.device, {.program = program, .cache_folder = rig.cache.path()})
                   .load(reading, Retry::no));
        CHECK_THAT(reading.report.text(), ContainsSubstring("could not be vetted"));
    }
}

}  // namespace
}  // namespace limn::test
