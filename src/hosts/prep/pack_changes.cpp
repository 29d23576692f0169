#include <fmt/ranges.h>

#include "base/limits.hpp"
#include "hosts/prep/pack_request.hpp"
#include "hosts/prep/photo_cut.hpp"
#include "prep/pack/edit.hpp"
#include "prep/pack/label_image.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

Path show_of(const PackRequest& request) {
    return request.message.at("show").get<std::string>();
}

/// A request reaches only the show's folder.
Path read_show_file(const PackRequest& request, std::string_view key) {
    const Path named = Path(request.params[key].string()).lexically_normal();
    if (named.is_absolute() || (!named.empty() && *named.begin() == ".."))
        request.params[key].expected("a path inside the show's folder");
    return show_of(request) / named;
}

Result<Cut> cut_by_edit(const PackRequest& request) {
    const auto action = request.params["action"].choice<prep::Action>("action", prep::action_names);
    if (!action) return fail(Code::invalid_params, "{}", request.params.report.text());
    if (action == prep::Action::undo) return cut_from_history(request.folder, prep::Step::undo);
    if (action == prep::Action::redo) return cut_from_history(request.folder, prep::Step::redo);
    Cut cut{.draft = request.folder.existing()};
    cut.changes = LIMN_TRY(prep::apply_edit(*action, {cut.draft, request.folder, request.params, request.painter}));
    return cut;
}

Result<Cut> cut_by_import(const PackRequest& request) {
    const prep::Params& params = request.params;
    if (params["labels"].is_set()) {
        const Path file = read_show_file(request, "labels");
        const prep::LabelOptions options{.insists = params["insist"].boolean(false)};
        LIMN_TRY(params.check());
        return Cut{.draft = LIMN_TRY(prep::read_label_image(file, request.folder.existing().size, options))};
    }
    prep::PhotoSet photos{.lit = read_show_file(request, "photo")};
    if (params["day"].is_set()) photos.day = read_show_file(request, "day");
    if (params["whole"].boolean(false)) photos.corners = prep::whole_photo;
    if (const std::vector<json::Node> corners = params["corners"].items(); corners.size() == 4) {
        std::ranges::transform(corners, photos.corners.emplace().begin(), [](const json::Node& corner) {
            const std::vector<double> uv = corner.numbers(2);
            return cv::Point2d(uv[0], uv[1]);
        });
    } else if (params["corners"].is_array()) {
        params["corners"].expected("4 corners, clockwise from the top left");
    }
    PhotoCutOptions options;
    if (params["regions"].is_set()) options.max_regions = params["regions"].integer_in(0, limits::regions);
    if (params["by"].is_set()) options.by = params["by"].choice<CutBy>("way to cut", cut_by_names);
    LIMN_TRY(params.check());
    return cut_photo(request.folder, photos, options, request.segmenter);
}

/// A refusal lists each break in `error_data`.
Result<> check_design(const std::vector<prep::Selection>& breaks, Json& error_data) {
    if (breaks.empty()) return {};
    std::vector<std::string> lines;
    for (const prep::Selection& broken : breaks) {
        lines.push_back(broken.describe_break());
        error_data["breaks"].push_back(broken.to_json());
    }
    error_data["details"] = lines;
    return fail(Code::would_break_design, "this would break design: {}. Change that first, or send force",
                fmt::join(lines, "; "));
}

Result<Json> change_pack(const PackRequest& request, Result<Cut> (*make_cut)(const PackRequest&)) {
    const prep::PackFolder& folder = request.folder;
    const bool is_forced = request.params["force"].boolean(false);
    const std::string base_hash = request.params["base_hash"].string(folder.hash());
    LIMN_TRY(request.params.check());
    if (base_hash != folder.hash())
        return fail(Code::stale_pack, "the pack has changed since base_hash; read it again and retry");
    Cut cut = LIMN_TRY(make_cut(request));
    cut.figures = Json::object();
    settle(cut, folder);
    const PackUsers users{.show = show_of(request),
                          .in_files = prep::selections_in_show(show_of(request), folder.path()),
                          .in_design = prep::selections_in_design(request.message.at("design").get<std::string>()),
                          .design_file = request.message.value("design_file", "")};
    if (!is_forced)
        LIMN_TRY(check_design(prep::broken_by(users.in_design, folder.existing(), cut.draft), request.error_data));
    return publish(cut, folder, users, false);
}

}  // namespace

Result<Json> answer_edit(const PackRequest& request) {
    return change_pack(request, cut_by_edit);
}

Result<Json> answer_import(const PackRequest& request) {
    return change_pack(request, cut_by_import);
}

}  // namespace limn::hosts
