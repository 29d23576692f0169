#include "control/mcp/region_tools.hpp"

#include <map>

#include "base/text.hpp"

namespace limn::control::mcp {
namespace {

using Json = nlohmann::json;

/// The same as the map's, so that the outlines in the picture are smooth.
constexpr int mask_width = 1600;

/// The models may take a minute, and longer while a show is playing.
Result<Json> call_pack_method(const Use& use, std::string_view method, const Json& params) {
    Result<Json> result = use.call(method, params, std::chrono::minutes(10));
    if (result || result.error().code != Code::no_model) return result;
    return fail(Code::no_model,
                "{}. No tool can do that: ask the operator to, on the engine's machine, or to take the download that "
                "the app offers. The pack's present regions can be used meanwhile",
                result.error().message);
}

/// Those of the arguments that are given. The engine checks their values.
Json given_arguments(const Use& use, std::initializer_list<const char*> keys) {
    Json given = Json::object();
    for (const char* key : keys) {
        if (use.arguments[key].is_set()) given[key] = use.arguments[key].raw();
    }
    return given;
}

/// The strokes for the thing that the arguments point at.
Json pointed_at(const Use& use, std::string_view expected) {
    if (!use.arguments["include"].is_set() && !use.arguments["box"].is_set()) use.arguments.expected(expected);
    return Json::array({{{"object", given_arguments(use, {"include", "exclude", "box", "alternative"})}}});
}

Result<Answer> ask_for_proposals(const Use& use, std::string_view method, Json params) {
    params.update({{"width", mask_width}, {"picture", true}});
    const Json found = LIMN_TRY(call_pack_method(use, method, params));
    std::string text = fmt::format(
        "set {}: {} proposals, which are not in the pack until keep_regions adds them. Each is: id [tag] box in uv",
        found.at("set").dump(), found.at("proposals").size());
    for (const Json& proposal : found.at("proposals")) {
        const auto side = [&](int index) {
            return proposal.at("box").at(index).get<double>() /
                   found.at(index % 2 == 0 ? "width" : "height").get<int>();
        };
        text += fmt::format("\n{} [{}] {:.3f},{:.3f},{:.3f},{:.3f}", printable(proposal.at("id").get<std::string>()),
                            printable(proposal.at("tag").get<std::string>()), side(0), side(1), side(2), side(3));
    }
    return Answer{text, found.at("picture").at("data_b64")};
}

/// Makes an edit of the pack, and shows the regions that it added or gave a tag.
Result<Answer> add_to_pack(const Use& use, const Json& edit) {
    const Json before = LIMN_TRY(use.call("pack.info"));
    std::map<std::string, Json> old_tags;
    for (const Json& layer : before.at("layers")) old_tags[layer.at("id")] = layer.at("tags");
    const Json cut = LIMN_TRY(call_pack_method(use, "pack.edit", edit));
    const std::string rev = LIMN_TRY(use.call("changes.list")).at("rev").dump();
    if (cut.at("on_design") != true)
        return Answer{
            fmt::format("r{}: the pack is saved, but design has not taken it. get_scene_context says why", rev)};

    Answer answer{.text = fmt::format("r{}: added to design's pack. Each is: id [tags]", rev)};
    std::vector<std::string> ids;
    for (const Json& layer : cut.at("pack").at("layers")) {
        const std::string id = layer.at("id");
        const auto old = old_tags.find(id);
        if (old != old_tags.end() && old->second == layer.at("tags")) continue;
        ids.push_back(id);
        answer.text += fmt::format("\n{} {}{}", printable(id), layer.at("tags").dump(),
                                   old != old_tags.end() ? " was there already, and only gained the tag" : "");
    }
    if (ids.empty()) return Answer{fmt::format("r{}: the pack has these regions already, with that tag", rev)};
    // The regions are there whether or not they can be drawn.
    if (const auto map = use.call("pack.map", {{"ids", ids}})) answer.jpeg = map->at("data_b64");
    return answer;
}

}  // namespace

Result<Answer> propose_regions(const Use& use) {
    return ask_for_proposals(use, "pack.propose", given_arguments(use, {"regions"}));
}

Result<Answer> select_at_points(const Use& use) {
    const Json strokes = pointed_at(use, "include or box");
    if (use.arguments["name"].is_set())
        return add_to_pack(use, {{"action", "add"}, {"strokes", strokes}, {"name", use.arguments["name"].string()}});
    const Json selected = LIMN_TRY(
        call_pack_method(use, "pack.select", {{"strokes", strokes}, {"width", mask_width}, {"picture", true}}));
    return Answer{
        "The selection is tinted on the photo. Nothing was added: call again with a name to keep it. If it is "
        "too much or too little, add points, or try another alternative.",
        selected.at("picture").at("data_b64")};
}

Result<Answer> find_similar(const Use& use) {
    Json params = given_arguments(use, {"reach"});
    if (const json::Node id = use.arguments["id"]; id.is_set()) {
        if (!given_arguments(use, {"include", "exclude", "box", "alternative"}).empty())
            id.error("give either this, or points and a box");
        params["strokes"] = Json::array({{{"region", id.string()}}});
    } else {
        params["strokes"] = pointed_at(use, "id, include or box");
    }
    return ask_for_proposals(use, "pack.similar", params);
}

Result<Answer> keep_regions(const Use& use) {
    Json edit = given_arguments(use, {"ids", "names"});
    edit.update({{"action", "keep"}, {"set", use.arguments["set"].string()}});
    return add_to_pack(use, edit);
}

}  // namespace limn::control::mcp
