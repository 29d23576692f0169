#include "control/mcp/tools.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <vector>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "control/mcp/context.hpp"
#include "control/mcp/draft.hpp"
#include "control/mcp/piece_tools.hpp"
#include "control/mcp/region_tools.hpp"
#include "control/mcp/splice.hpp"
#include "control/mcp/tool_use.hpp"
#include "control/mcp_files.hpp"
#include "formats/json.hpp"
#include "formats/json_rewrite.hpp"

namespace limn::control::mcp {
namespace {

using Json = nlohmann::json;

Result<Answer> get_scene_context(const Use& use) {
    return Answer{LIMN_TRY(scene_context(use.engine, use.arguments, use.report))};
}

Result<Answer> upsert_binding(const Use& use) {
    const std::string id = use.arguments["id"].string();
    const Json given = use.object("binding");
    if (const json::Node own = use.arguments["binding"]["id"]; own.is_set() && own.raw() != id)
        own.expected("the same as id, or nothing");
    const Draft draft = LIMN_TRY(Draft::read(use));
    // In the order that people write them.
    nlohmann::ordered_json binding{{"id", id}};
    for (const char* key : {"select", "effect"}) {
        if (given.contains(key)) binding[key] = nullptr;
    }
    for (const auto& [key, value] : given.items()) {
        if (key != "id") binding[key] = value;
    }
    const std::size_t index = draft.index_of(id);
    return load_scene(use, with_binding(draft.text, index, json::printed(binding)), use.base_rev(draft.rev),
                      fmt::format("binding {} {}", quote(id), index < draft.ids.size() ? "replaced" : "added"));
}

Result<Answer> remove_binding(const Use& use) {
    const std::string id = use.arguments["id"].string();
    const Draft draft = LIMN_TRY(Draft::read(use));
    if (draft.index_of(id) == draft.ids.size())
        return fail(Code::not_found, "unknown binding {}; {}", quote(id),
                    advice(id, std::vector<std::string_view>(draft.ids.begin(), draft.ids.end())));
    return load_scene(use, without_binding(draft.text, draft.index_of(id)), use.base_rev(draft.rev),
                      fmt::format("binding {} removed", quote(id)));
}

Result<Answer> set_scene(const Use& use) {
    const std::string given = use.arguments["scene_json"].string();
    // The assistant is shown the scene without its comments.
    const std::string old = LIMN_TRY(use.call("scene.getState")).at("text");
    return load_scene(use, json::with_comments_of(old, given), use.base_rev(nullptr), "scene replaced");
}

Result<Answer> upsert_effect(const Use& use) {
    const std::string name = use.arguments["name"].string();
    Json request = use.arguments.raw();
    if (use.arguments["descriptor"].is_object()) {
        // The assistant may be sending back a descriptor that it has read, so an effect keeps its version.
        const Json old =
            use.call("effect.describe", {{"name", name}}).value_or(Json::object()).value("descriptor", Json());
        if (!old.is_object() || old.value("version", Json()) == 2) request["descriptor"].emplace("version", 2);
    }
    const Json applied = LIMN_TRY(use.call("effect.upsert", request));
    Answer answer = verdict(applied, fmt::format("effect {} written", quote(name)));
    if (!applied.at("probe").is_null()) return answer;
    answer.text += "\nNo binding uses it yet; upsert_binding puts it on regions.";
    const auto sample = use.call("effect.thumbnail", {{"name", name}});
    answer.text += sample ? " The picture is its defaults on a made-up region." : " " + sample.error().message;
    if (sample) answer.jpeg = sample->at("data_b64");
    return answer;
}

Result<Answer> remove_effect(const Use& use) {
    const std::string name = use.arguments["name"].string();
    std::vector<std::string> own;
    for (const Json& effect : LIMN_TRY(use.call("effect.describe")).value("effects", Json())) {
        if (effect.at("kind") == "user") own.push_back(effect.at("name"));
    }
    if (!std::ranges::contains(own, name))
        return fail(Code::not_found, "the show has no effect of its own named {}; {}", quote(name),
                    advice(name, std::vector<std::string_view>(own.begin(), own.end())));
    Draft draft = LIMN_TRY(Draft::read(use));
    const Json removed = LIMN_TRY(use.call("effect.remove", {{"name", name}}));
    Answer answer{fmt::format("r{}: effect {} removed", removed.at("rev").dump(), quote(name))};
    if (const auto& users = draft.users_by_effect[name]; !users.empty())
        answer.text += fmt::format("\nwarning: it is still named by {}; change or remove that", fmt::join(users, ", "));
    return answer;
}

Result<Answer> set_groups(const Use& use) {
    const Json changed = LIMN_TRY(use.call("identity.setGroups", {{"groups", use.object("groups")}}));
    Answer answer{.text = fmt::format("r{}: the groups and their sizes are now",
                                      LIMN_TRY(use.call("changes.list")).at("rev").dump())};
    for (const Json& group : changed.at("pack").at("groups"))
        answer.text += fmt::format("\n{} ({})", quote(group.at("id").get<std::string>()), group.at("members").size());
    return answer;
}

Result<Answer> set_labels(const Use& use) {
    const Json changed = LIMN_TRY(use.call("identity.setGroups", {{"labels", use.object("labels")}}));
    Answer answer{.text = fmt::format("r{}: the labels are now", LIMN_TRY(use.call("changes.list")).at("rev").dump())};
    for (const Json& layer : changed.at("pack").at("layers")) {
        if (layer.at("label").is_string())
            answer.text += fmt::format("\n{}: {}", printable(layer.at("id").get<std::string>()),
                                       quote(layer.at("label").get<std::string>()));
    }
    return answer;
}

Result<Answer> validate_wgsl(const Use& use) {
    const Json outcome = LIMN_TRY(use.call("wgsl.validate", {{"source", use.arguments["source"].string()}}));
    if (outcome.at("ok") == true) return Answer{"Valid."};
    const Json& first = outcome.at("diagnostics").at(0);
    return fail(Code::invalid, "line {}:{}: error: {}", first.at("line").dump(), first.at("column").dump(),
                first.at("message").get<std::string>());
}

/// The middles of twelve equal parts of a piece.
Json times_through(double length_s) {
    constexpr int count = 12;
    Json times = Json::array();
    for (int part = 0; part < count; ++part) times.push_back(std::round(10 * length_s * (part + 0.5) / count) / 10);
    return times;
}

Result<Answer> get_preview(const Use& use) {
    enum class View : std::uint8_t { frame, sheet, map, photo, edges, depth };
    constexpr Names<6> view_names{"frame", "sheet", "map", "photo", "edges", "depth"};
    const json::Node& given = use.arguments;
    const bool has_times = given["times"].is_set() || given["kick_at"].is_set() || given["cue"].is_set();
    View view = has_times ? View::sheet : View::frame;
    if (given["ids"].is_set()) view = View::map;
    if (given["view"].is_set()) view = given["view"].choice<View>("view", view_names).value_or(view);
    if (has_times && view != View::sheet) given.error(R"(times, kick_at and cue are for the view "sheet")");
    if (given["ids"].is_set() && view != View::map) given["ids"].error(R"(is for the view "map")");

    Json params = given.raw();
    const Json piece = view == View::sheet ? LIMN_TRY(use.call("scene.sound", {{"step", 60}})) : Json::object();
    const Json length = piece.value("length", Json());
    const bool has_soundtrack = piece.value("sound_length", Json()).is_number();
    params.emplace("times", length.is_number() ? times_through(length) : Json{0.9, 1, 1.1, 1.2, 1.4, 1.7, 2.5, 4, 8});
    if (!has_soundtrack || given["cue"].is_set()) params.emplace("kick_at", 1);
    params["width"] = 960;
    const bool is_of_light = view == View::frame || view == View::sheet;
    if (!is_of_light && (given["on_surface"].is_set() || given["ambient"].is_set()))
        given.error(R"(on_surface and ambient are for the views "frame" and "sheet")");
    const bool has_photo = LIMN_TRY(use.call("pack.info")).at("has_photo");
    const bool is_on_surface = is_of_light && given["on_surface"].boolean(true) && has_photo;
    params["on_surface"] = is_on_surface;
    if (view >= View::photo) params = {{"map", view_names[std::to_underlying(view)]}, {"bright", true}, {"width", 960}};

    constexpr Names<6> methods{"scene.frame",  "scene.contactSheet", "pack.map",
                               "pack.surface", "pack.surface",       "pack.surface"};
    constexpr Names<6> captions{"Design now, with no masters",
                                "Design at several times, in silence but for the kick",
                                "The regions, by id; give ids to see some close up",
                                "The photo of the bare surface, which surface_color reads",
                                "The edges that surface_edge and surface_line read",
                                "The depth that surface_depth reads: white is near, and an even grey is flat"};
    const Json picture = LIMN_TRY(use.call(methods[std::to_underlying(view)], params));
    if (picture.at("data_b64").is_null()) return Answer{"The pack has no photo."};
    const std::string_view caption =
        has_soundtrack ? "Design at several times, hearing its own sound" : captions[std::to_underlying(view)];
    return Answer{fmt::format("{}{} ({}x{})\n{}", caption, is_on_surface ? ", on the photo of the surface" : "",
                              picture.at("width").dump(), picture.at("height").dump(), LIMN_TRY(use.engine.status())),
                  picture.at("data_b64")};
}

struct Tool {
    std::string_view name;
    Result<Answer> (*run)(const Use&);
};
constexpr auto tools = std::to_array<Tool>({{"get_scene_context", get_scene_context},
                                            {"upsert_binding", upsert_binding},
                                            {"remove_binding", remove_binding},
                                            {"upsert_effect", upsert_effect},
                                            {"remove_effect", remove_effect},
                                            {"set_groups", set_groups},
                                            {"set_labels", set_labels},
                                            {"propose_regions", propose_regions},
                                            {"select_at_points", select_at_points},
                                            {"find_similar", find_similar},
                                            {"keep_regions", keep_regions},
                                            {"get_piece", get_piece},
                                            {"set_piece", set_piece},
                                            {"set_keys", set_keys},
                                            {"set_scene", set_scene},
                                            {"validate_wgsl", validate_wgsl},
                                            {"get_preview", get_preview}});

Result<Answer> run(const Tool& tool, EngineLink& engine, const Json& arguments) {
    const Json& listed =
        *std::ranges::find_if(tool_list(), [&](const Json& each) { return each.at("name") == tool.name; });
    std::vector<std::string_view> known;
    for (const auto& [key, schema] : listed.at("inputSchema").at("properties").get_ref<const Json::object_t&>())
        known.emplace_back(key);
    Report report;
    const auto document = json::Document::of(arguments, "arguments", report);
    for (const auto& [key, value] : document.root().members()) {
        if (!std::ranges::contains(known, key)) value.unknown("argument", key, known);
    }
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    try {
        LIMN_TRY(engine.reach());
        auto answer = tool.run({engine, document.root(), report});
        if (engine.has_restarted()) {
            (answer ? answer->text : answer.error().message)
                .insert(0,
                        "Note: the engine has restarted, so this is a new epoch and earlier revs no longer count.\n");
        }
        return answer;
    } catch (const Json::exception& problem) {
        return fail(Code::invalid, "the engine's answer is not as expected; is it of another version? {}",
                    problem.what());
    }
}

}  // namespace

const Json& tool_list() {
    static const Json list = Json::parse(text_of(mcp_files, "src/control/mcp/tools.json"));
    return list;
}

Result<Json> call_tool(EngineLink& engine, const std::string& name, const Json& arguments) {
    const auto* tool = std::ranges::find(tools, name, &Tool::name);
    if (tool == tools.end()) {
        std::vector<std::string_view> names(tools.size());
        std::ranges::transform(tools, names.begin(), &Tool::name);
        return fail(Code::not_found, "unknown tool {}; {}", quote(name), advice(name, names));
    }
    const Result<Answer> answer = run(*tool, engine, arguments.is_null() ? Json::object() : arguments);
    Json content = Json::array({{{"type", "text"}, {"text", answer ? answer->text : answer.error().message}}});
    if (answer && answer->jpeg.is_string())
        content.push_back({{"type", "image"}, {"mimeType", "image/jpeg"}, {"data", answer->jpeg}});
    return Json{{"content", content}, {"isError", !answer}};
}

}  // namespace limn::control::mcp
