#include "control/mcp/draft.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace limn::control::mcp {

using Json = nlohmann::json;

Result<Draft> Draft::read(const Use& use) {
    const Json state = LIMN_TRY(use.call("scene.getState"));
    Draft draft{.text = state.at("text"),
                .scene = nlohmann::ordered_json::parse(state.at("text").get<std::string>(), nullptr, true, true),
                .rev = state.at("rev")};
    for (const auto& binding : draft.scene.value("bindings", nlohmann::ordered_json::array())) {
        draft.ids.push_back(binding.at("id"));
        if (binding.at("effect").is_string())
            draft.users_by_effect[binding.at("effect")].push_back(quote(draft.ids.back()));
    }
    return draft;
}

std::size_t Draft::index_of(const std::string& id) const {
    return std::ranges::find(ids, id) - ids.begin();
}

Answer verdict(const Json& applied, std::string_view what) {
    const Json& probe = applied.at("probe");
    Answer answer{.text = fmt::format("r{}: {} on design; ", applied.at("rev").dump(), what)};
    if (probe.is_null()) {
        answer.text += "no probe ran";
    } else {
        answer.text += fmt::format("probe {}, {:.3g} ms a frame", probe.at("band").get<std::string>(),
                                   probe.at("predicted_p95_ms").get<double>());
        answer.jpeg = probe.at("thumbnail_b64");
    }
    if (answer.jpeg.is_string())
        answer.text += "\nThe picture is a small still of the new shader on one region. get_preview shows design.";
    for (const Json& warning : applied.value("warnings", Json::array()))
        answer.text += "\nwarning: " + warning.get<std::string>();
    return answer;
}

Result<Answer> load_scene(const Use& use, const std::string& text, const Json& base_rev, std::string_view what) {
    // The new engine counts from 0 again, so the old rev could match by chance.
    if (use.engine.has_restarted() && use.arguments["base_rev"].is_set())
        return fail(Code::invalid,
                    "Nothing was applied. To retry: call get_scene_context, then give its rev as base_rev");
    const auto applied = use.call("scene.load", {{"json", text}, {"base_rev", base_rev}});
    if (applied) return verdict(*applied, what);
    const std::string& cause = applied.error().message;
    if (applied.error().code != Code::stale_rev && applied.error().code != Code::overtaken)
        return std::unexpected(applied.error());
    return fail(Code::invalid,
                "Another edit came first, so nothing was applied ({}). To retry: call get_scene_context{} to see it, "
                "then make this call again, with the new rev if you give base_rev",
                cause.substr(0, cause.find_first_of(",;")),
                base_rev.is_null() ? "" : " with since_rev " + base_rev.dump());
}

}  // namespace limn::control::mcp
