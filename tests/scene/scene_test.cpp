#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using State = project::ParsedScene::State;
using scene::Bounds;

std::string repeated(int count, const std::function<std::string(int)>& item) {
    std::string list;
    for (int i = 0; i < count; ++i) list += (i == 0 ? "" : ",") + item(i);
    return list;
}

std::string with_select(std::string_view select) {
    return fmt::format(R"({{"id": "b", "effect": "tint", "select": {}}})", select);
}

void check_refused(const Show& show, std::string_view bindings, State state, const std::string& place,
                   const std::string& cause) {
    CAPTURE(bindings.substr(0, 200));
    show.set_bindings(bindings);
    const project::ParsedScene reading = show.reading();
    CHECK(reading.state == state);
    CHECK_THAT(reading.report.text(), ContainsSubstring("scene.json: " + place) && ContainsSubstring(cause));
}

TEST_CASE_METHOD(Show, "Selectors give their layers sorted, each once") {
    write("pack/identity.json", R"({"groups": {"none": []}})");
    const auto members = [&](std::string_view select) {
        set_bindings(with_select(select));
        REQUIRE(reading().state == State::whole);
        return reading().scene->bindings.at(0).members;
    };
    const std::vector<surface::Slice> both{0, 1};
    CHECK(members(R"({"all": true})") == both);
    CHECK(members(R"({"tag": "square"})") == both);
    CHECK(members(R"({"group": "both", "id": null})") == both);
    CHECK(members(R"({"id": "right"})") == std::vector<surface::Slice>{1});
    CHECK(members(R"({"group": "none"})").empty());
}

TEST_CASE_METHOD(Show, "Inputs take their slots by kind, and their defaults") {
    const std::string inputs =
        R"(, "inputs": [{"name": "a", "type": "f32", "default": 2}, {"name": "ink", "type": "rgba"},
        {"name": "b", "type": "number", "default": 3}, {"name": "c", "type": "color"}, {"name": "d", "type": "color"},
        {"name": "e", "type": "color"}])";
    set_bindings(
        binding("all", inline_effect("", inputs), R"({"b": null, "c": "F008", "d": "#336699", "e": [2, -1, 0.5]})"));
    const scene::Binding read = reading().scene->bindings.at(0);
    CHECK(read.scalars[0].amount == 2);
    CHECK(read.scalars[1].amount == 0);
    CHECK(read.colors == std::array<Color, limits::color_inputs>{
                             {{0, 0, 0, 1}, {1, 0, 0, 0x88 / 255.0F}, {0.2F, 0.4F, 0.6F, 1}, {2, -1, 0.5, 1}}});
    CHECK(reading().scene->bpm == 120);
}

TEST_CASE_METHOD(Show, "A malformed scene is unreadable") {
    const auto check = [&](std::string_view bindings, const std::string& place, const std::string& cause) {
        check_refused(*this, bindings, State::unreadable, place, cause);
    };
    check("{", "line 1:", "not valid JSON");
    check(R"({"id": "", "select": {"all": true}, "effect": "tint"})", "bindings[0].id", "a name");
    check(R"({"id": "b", "effect": "tint"})", "bindings[0].select", "is missing");
    check(binding("left", "3"), "bindings[0].effect", "found 3");
    check(binding("left", R"("tint")") + "," + binding("left", R"("tint")"), "bindings[1].id", "duplicate");
    check(with_select(R"({"id": 4})"), "bindings[0].select.id", "expected a string");
    check(with_select(R"({"all": true, "pick": {"mode": "random"}})"), "bindings[0].select.pick.mode",
          "random_each, random_static");
    check(with_select(R"({"all": true, "pick": {"mode": "random_each"}})"), "bindings[0].select.pick",
          "needs a \"rate\"");
    check(with_select(R"({"all": true, "pick": {"mode": "random_static", "rate": {}}})"),
          "bindings[0].select.pick.rate", "takes no rate");
}

TEST_CASE_METHOD(Show, "A scene that names what is not there says what would be valid") {
    const auto check = [&](std::string_view bindings, const std::string& place, const std::string& cause) {
        check_refused(*this, bindings, State::unresolved, "bindings[0]." + place, cause);
    };
    check(binding("lefft", R"("tint")"), "select.id", R"(did you mean "left")");
    check(with_select(R"({"tag": "round"})"), "select.tag", "valid: square");
    check(with_select(R"({"group": "crown"})"), "select.group", "valid: both");
    check(with_select(R"({"all": false})"), "select.all", "expected true");
    check(with_select(R"({"all": true, "id": "left"})"), "select", "exactly one");
    check(with_select(R"({"all": true, "pick": {"mode": "random_each", "rate": {"driver": "clock.time"}}})"),
          "select.pick.rate", "clock.bars");
    check(binding("left", R"("huecycle")"), "effect", R"(did you mean "hueCycle")");
    check(binding("left", R"("../tint")"), "effect", "A-Z");
    check(binding("left", R"("tint")", R"({"colour": "#fff"})"), "params.colour", R"(did you mean "color")");
    check(binding("left", R"("tint")", "[]"), "params", "expected an object");
    check(binding("left", R"("tint")", R"({"color": "#ggg"})"), "params.color", "#rrggbb");
    check(binding("left", R"("tint")", R"({"color": null})"), "params.color", "a colour");
    const auto base = [](std::string_view value) {
        return binding("left", R"("flash")", fmt::format(R"({{"base": {}}})", value));
    };
    check(base(R"("0.5")"), "params.base", R"(found "0.5")");
    check(base("1e39"), "params.base", "3.4e38");
    check(base(R"({"driver": "audio.rms"})"), "params.base.driver", "audio.band");
    check(base(R"({"driver": "audio.band"})"), "params.base.band", "low, mid, high");
    check(base(R"({"driver": "ui.slider"})"), "params.base.name", "is missing");
    check(base(R"({"driver": "clock.bars", "shape": "sin"})"), "params.base.shape", R"(did you mean "sine")");
    check(base(R"({"driver": "clock.time", "shape": "sine"})"), "params.base.shape", "only clock.bars");
    check(base(R"({"driver": "clock.time", "range": [1]})"), "params.base.range", "2 numbers");
    check(binding("left", inline_effect("", R"(, "inputs": [{"name": "a", "type": "int"}])")), "effect.inputs[0].type",
          "float");
    check(binding("left", inline_effect("", R"(, "bounds": "box")")), "effect.bounds", "mask, region, canvas");
    check(binding("left", inline_effect("", R"(, "reach": "amp")")), "effect.reach", "unknown scalar input");
}

TEST_CASE_METHOD(Show, "Unknown keys and post effects only warn") {
    write("scene.json", R"({"version": 1, "pack": "pack", "transprt": {}, "post": [{"id": "p", "effect": "blur"}],
        "bindings": [{"id": "b", "select": {"all": true}, "effect": "flash", "params": {"base": {"driver": "clock.bars", "n": "4"}}}]})");
    CHECK(reading().state == State::whole);
    CHECK_THAT(reading().report.text(Severity::warning), ContainsSubstring(R"(did you mean "transport")") &&
                                                             ContainsSubstring(R"(post effect "blur")") &&
                                                             ContainsSubstring("base.n: expected a number (using 1)"));
}

TEST_CASE_METHOD(Show, "A scene's limits hold exactly") {
    const auto check_limit = [&](int limit, const std::function<std::string(int)>& bindings, const std::string& named) {
        set_bindings(bindings(limit));
        CHECK(reading().state == State::whole);
        set_bindings(bindings(limit + 1));
        CHECK(reading().state != State::whole);
        CHECK_THAT(reading().report.text(), ContainsSubstring(named));
    };
    const auto on_all = [](int i) {
        return replaced(with_select(R"({"all": true})"), R"("b")", fmt::format(R"("{}")", i));
    };
    const auto inputs = [](const char* type) {
        return [=](int count) {
            const auto input = [&](int i) { return fmt::format(R"({{"name": "{}", "type": "{}"}})", i, type); };
            return binding("all", inline_effect("", fmt::format(R"(, "inputs": [{}])", repeated(count, input))));
        };
    };
    check_limit(1024, [&](int count) { return repeated(count, on_all); }, "limit of 1024");
    check_limit(16, inputs("float"), "limit of 16");
    check_limit(8, inputs("color"), "limit of 8");
    check_limit(4, inputs("image"), "limit of 4");
    check_limit(
        256 * 1024, [](int bytes) { return binding("all", inline_effect(std::string(bytes, ' '))); },
        "limit of 256 KB");
    check_limit(8 << 20, [](int bytes) { return std::string(bytes - scene_with("").size(), ' '); }, "limit of 8 MB");
    set_masks(std::vector(128, Image::blank({2, 2}, 1)));
    check_limit(
        0,
        [&](int extra) {
            return repeated(128, on_all) +
                   (extra > 0 ? "," + replaced(binding("0", R"("tint")"), R"({"id": "0", )", R"({"id": "x", )") : "");
        },
        "limit of 16384");
}

TEST_CASE("Undeclared bounds follow from an effect's text") {
    const auto bounds = [](const std::string& text) {
        return scene::Effect{.wgsl = std::make_shared<scene::WgslText>(text)}.bounds();
    };
    CHECK(bounds(effect_with("return vec4(mask);")) == Bounds::region);
    CHECK(bounds(effect_with("return vec4(mask); // sample_mask\n/* a /* mask_atlas */ sample_mask */")) ==
          Bounds::region);
    CHECK(bounds("fn effect(p: vec2f, m: f32,) -> vec4f { if true { } return vec4(m); }") == Bounds::region);
    CHECK(bounds(effect_with("return vec4(mask * sample_mask(uv));")) == Bounds::canvas);
    CHECK(bounds(effect_with("return vec4(mask) * textureLoad(mask_atlas, vec2(0), 0, 0);")) == Bounds::canvas);
    CHECK(bounds(effect_with("let masks = 1.0; return vec4(masks); // mask") +
                 "fn other(mask: f32) -> f32 { return mask; }") == Bounds::canvas);
    for (const char* cut_off : {"", "fn", "fn effect", "fn effect(a:", "var<", "/*", "}} fn effect(a: b, c: d) {"}) {
        CHECK(bounds(cut_off) == Bounds::canvas);
    }
}

TEST_CASE_METHOD(Show, "An effect's last good definition stands in when its files go bad") {
    project::ShowReader reader(folder());
    set_bindings(binding("left", R"("tint")", R"({"color": "#fff"})"));
    CHECK(reader.read().scene->bindings.at(0).effect->kind == scene::Effect::Kind::built_in);

    write("effects/tint/shader.wgsl", "// mine");
    write("effects/tint/descriptor.json", R"({"inputs": [{"name": "color", "type": "color"}]})");
    const auto mine = reader.read().scene->bindings.at(0).effect;
    CHECK(mine->wgsl->text() == "// mine");

    write("effects/tint/descriptor.json", "{");
    project::ParsedScene again = reader.read();
    CHECK(again.state == State::whole);
    CHECK(again.scene->bindings.at(0).effect == mine);
    CHECK_THAT(again.report.text(), ContainsSubstring("descriptor.json: line 1"));
    CHECK(reading().state == State::unresolved);

    std::filesystem::remove_all(*this / "effects");
    again = reader.read();
    CHECK(again.scene->bindings.at(0).effect == mine);
    CHECK_THAT(again.report.text(Severity::warning), ContainsSubstring("is gone"));
}

}  // namespace
}  // namespace limn::test
