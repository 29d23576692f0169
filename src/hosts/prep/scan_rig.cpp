#include "hosts/prep/scan_rig.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/clock.hpp"
#include "base/limits.hpp"
#include "warp/alignment_file.hpp"

namespace limn::hosts {
namespace {

bool is_enabled(const nlohmann::json& output) {
    return output.at("settings").value("enabled", true);
}

prep::OutputSetup setup_of(const nlohmann::json& output, warp::Warp warp, Size canvas) {
    const nlohmann::json& settings = output.at("settings");
    const std::array<double, 4> view = output.at("view");
    const std::array<int, 2> size = output.at("alignment").at("output");
    prep::OutputSetup setup{.id = settings.at("id"),
                            .size = {size[0], size[1]},
                            .view = {{view[0], view[1]}, {view[2], view[3]}},
                            .warp = std::move(warp)};
    setup.fit_scale = warp::fit_scale(setup.warp.alignment().fit, setup.view.pixels(canvas), setup.size);
    if (settings.contains("gamma")) setup.gamma = settings.at("gamma").get<double>();
    return setup;
}

/// Nothing if there is no such file. One that cannot be read is an error.
Result<std::optional<std::string>> bytes_if_any(const Path& file) {
    if (!path_exists(file)) return std::nullopt;
    return LIMN_TRY(read_file(file, limits::image_file_bytes));
}

nlohmann::json settings_in(const nlohmann::json& listed) {
    auto list = nlohmann::json::array();
    for (const nlohmann::json& output : listed.at("outputs")) list.push_back(output.at("settings"));
    return list;
}

Result<nlohmann::json*> settings_of(nlohmann::json& list, const std::string& id) {
    const auto found = std::ranges::find_if(list, [&](const auto& entry) { return entry.at("id") == id; });
    if (found == list.end()) return fail(Code::not_found, "the show no longer has the output {}", quote(id));
    return &*found;
}

}  // namespace

Result<ScanRig> ScanRig::reach(const RemoteFlags& flags) {
    ScanRig rig;
    rig.engine_ = LIMN_TRY(control::Client::connect(flags.address, LIMN_TRY(flags.find_token())));
    const nlohmann::json listed = LIMN_TRY(rig.engine_->call("outputs.get", nullptr));
    rig.canvas = {listed.at("canvas").at(0), listed.at("canvas").at(1)};
    for (const nlohmann::json& output : listed.at("outputs")) {
        const std::string id = output.at("settings").at("id");
        if (is_enabled(output)) {
            rig.outputs.push_back(setup_of(output, LIMN_TRY(rig.warp_of(id)), rig.canvas));
        } else {
            rig.disabled_views[id] = output.at("view");
        }
    }
    rig.listed_outputs = listed.at("outputs").size();
    if (rig.outputs.empty()) return fail(Code::invalid, "no output is enabled; enable one in outputs.json to scan");
    rig.steps = prep::scan_steps(rig.outputs);
    const Path folder = LIMN_TRY(rig.engine_->call("scene.getState", nullptr)).at("scene_dir").get<std::string>();
    rig.show = flags.scene ? LIMN_TRY(project::ShowFolder::locate(*flags.scene))
                           : project::ShowFolder{.scene = folder / "scene.json"};
    if (!path_exists(rig.show.root()))
        return fail(Code::not_found,
                    "the show is on another machine; give --scene, for a copy that can hold the scans");
    return rig;
}

Result<warp::Warp> ScanRig::warp_of(const std::string& id) const {
    nlohmann::json alignment = LIMN_TRY(engine_->call("alignment.get", {{"output", id}}));
    alignment.update(LIMN_TRY(engine_->call("alignment.getField", {{"output", id}})));
    Report ignored;
    return warp::Warp::solve(warp::changed_alignment({}, json::Document::of(alignment, "alignment", ignored).root()));
}

Result<std::size_t> ScanRig::output_named(std::string_view flag, const std::string& id) const {
    std::vector<std::string_view> ids;
    for (const prep::OutputSetup& output : outputs) {
        if (output.id == id) return ids.size();
        ids.push_back(output.id);
    }
    return fail(Code::not_found, "{}: {} is no enabled output; {}", flag, quote(id), advice(id, ids));
}

Result<> ScanRig::check_light() const {
    const nlohmann::json masters = LIMN_TRY(engine_->call("master.list", nullptr));
    if (masters.at("blackout") == true) return fail(Code::invalid, "the blackout is on; turn it off to scan");
    if (masters.at("dimmer") == 0) return fail(Code::invalid, "the dimmer is at 0; raise the dimmer to scan");
    const nlohmann::json listed = LIMN_TRY(engine_->call("outputs.get", nullptr));
    for (const nlohmann::json& output : listed.at("outputs")) {
        if (outputs.size() > 1 && is_enabled(output) && output.at("is_showing") == false)
            return fail(Code::invalid,
                        R"(the output {} is not showing; connect its display, or give it "enabled": false to scan )"
                        "without it",
                        quote(output.at("settings").at("id").get<std::string>()));
    }
    return {};
}

Result<> ScanRig::project(const prep::ScanStep& step) const {
    const prep::OutputSetup& output = outputs[step.output];
    const nlohmann::json shown = LIMN_TRY(engine_->call(
        "alignment.setScanPattern", {{"pattern", warp::ScanPattern::kind_names[std::to_underlying(step.pattern.kind)]},
                                     {"bit", step.pattern.bit},
                                     {"inverted", step.pattern.is_inverted},
                                     {"level", step.pattern.level},
                                     {"output", output.id}}));
    if (shown.at("output") == nlohmann::json{output.size.width, output.size.height}) return {};
    return fail(Code::invalid, "the output changed its size during the scan; scan again");
}

Result<prep::ScanFrameSource> ScanRig::frames(const ScanFlags& flags) const {
    if (flags.source) return prep::recorded_frames(*flags.source, outputs);
    if (flags.camera.empty())
        return fail(Code::invalid, "give a video or a folder of photos of `limn scan project`, or --camera");
    LIMN_TRY(check_light());
    return prep::camera_frames(flags.camera, from_seconds(flags.hold_s),
                               [this](std::size_t index) { return project(steps[index]); });
}

Result<nlohmann::json> ScanRig::inverse_of(const nlohmann::json& changes) const {
    nlohmann::json list = settings_in(LIMN_TRY(engine_->call("outputs.get", nullptr)));
    auto inverse = nlohmann::json::array();
    for (const nlohmann::json& change : changes) {
        const std::string id = change.at("id");
        const nlohmann::json* settings = LIMN_TRY(settings_of(list, id));
        nlohmann::json replaced{{"id", id}};
        if (change.contains("alignment"))
            replaced["alignment"] = warp::whole_alignment_json(LIMN_TRY(warp_of(id)).alignment());
        for (const char* key : {"view", "gain"}) {
            if (change.contains(key)) replaced[key] = settings->value(key, nlohmann::json());
        }
        inverse.push_back(std::move(replaced));
    }
    return inverse;
}

Result<> ScanRig::put(const nlohmann::json& changes, const std::optional<std::string>& reference) const {
    const nlohmann::json listed = LIMN_TRY(engine_->call("outputs.get", nullptr));
    nlohmann::json list = settings_in(listed);
    for (const nlohmann::json& change : changes) {
        nlohmann::json* settings = LIMN_TRY(settings_of(list, change.at("id")));
        for (const char* key : {"view", "gain"}) {
            if (change.contains(key)) settings->merge_patch({{key, change.at(key)}});
        }
    }
    if (list != settings_in(listed))
        LIMN_TRY(engine_->call("outputs.set", {{"outputs", list}, {"base_hash", listed.at("hash")}}));
    for (const nlohmann::json& change : changes) {
        if (!change.contains("alignment")) continue;
        nlohmann::json alignment = change.at("alignment");
        alignment["output"] = change.at("id");
        LIMN_TRY(engine_->call("alignment.set", alignment));
    }
    if (!reference) return {};
    return reference->empty() ? show.remove(file("reference.cbor")) : show.replace(file("reference.cbor"), *reference);
}

Result<> ScanRig::apply(const nlohmann::json& changes, const std::optional<std::string>& reference) const {
    const nlohmann::json before = LIMN_TRY(inverse_of(changes));
    std::optional<std::string> reference_before;
    if (reference) reference_before = LIMN_TRY(bytes_if_any(file("reference.cbor"))).value_or("");
    const std::optional<std::string> earlier_undo = LIMN_TRY(bytes_if_any(file("before.json")));
    std::optional<std::string> earlier_undo_scan;
    if (reference) earlier_undo_scan = LIMN_TRY(bytes_if_any(file("before.cbor")));
    const auto store_undo = [&](const std::optional<std::string>& text, const std::optional<std::string>& scan) {
        const Result<> stored = scan ? write_file(file("before.cbor"), *scan) : Result<>();
        return stored.and_then(
            [&] { return text ? show.replace(file("before.json"), *text) : show.remove(file("before.json")); });
    };

    // The undo is stored first, so that it is good however far the rest gets.
    const Result<> has_undo =
        store_undo(json::line({{"outputs", before}, {"has_scan", reference.has_value()}}), reference_before);
    const Result<> applied = has_undo.and_then([&] { return put(changes, reference); });
    if (applied) return {};
    // The stored scan is put last, so it is still the one from before.
    if (has_undo && !put(before, std::nullopt))
        return fail(applied.error().code, "{}; it is only partly applied, and `limn scan undo` takes that back",
                    applied.error().message);
    std::ignore = store_undo(earlier_undo, earlier_undo_scan);
    return fail(applied.error().code, "{}; nothing was changed", applied.error().message);
}

Result<> ScanRig::undo() const {
    if (!path_exists(file("before.json"))) return fail(Code::not_found, "no scan has been applied to this show");
    Report report;
    const auto before = json::Document::read(file("before.json"), report);
    if (!before) return fail(Code::invalid, "{}", report.text());
    const json::Node root = before->root();
    // A show that had one output may hold its bare alignment.
    if (root["corners"].is_set()) {
        if (listed_outputs > 1)
            return fail(Code::invalid,
                        "{}: is from when the show had one output, and does not say which of the {} that is now",
                        file("before.json").string(), listed_outputs);
        return apply({{{"id", outputs.front().id}, {"alignment", root.raw()}}});
    }
    root.expect_object({"outputs", "has_scan"});
    if (!root["outputs"].is_array()) root["outputs"].expected("a list");
    for (const json::Node& change : root["outputs"].items()) {
        change.expect_object({"id", "view", "gain", "alignment"});
        std::ignore = change["id"].string();
        if (const json::Node alignment = change["alignment"]; !alignment.is_missing() && !alignment.is_object())
            alignment.expected("an alignment");
    }
    const bool has_scan = root["has_scan"].boolean(false);
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    if (!has_scan) return apply(root["outputs"].raw());
    return apply(root["outputs"].raw(), LIMN_TRY(read_file(file("before.cbor"), limits::image_file_bytes)));
}

std::string shell_word(const Path& file) {
    return "'" + boost::replace_all_copy(file.string(), "'", R"('\'')") + "'";
}

Path picture_beside(const Path& picture, std::string_view suffix) {
    return picture.parent_path() / fmt::format("{}-{}.png", picture.stem().string(), suffix);
}

}  // namespace limn::hosts
