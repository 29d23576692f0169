#include "hosts/prep/prep_request.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <iostream>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "hosts/prep/pack_commands.hpp"
#include "platform/this_process.hpp"
#include "prep/pack/edit.hpp"
#include "prep/pack/label_image.hpp"
#include "prep/pack/strokes.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

struct PrepRequest {
    [[nodiscard]] Result<> check() const {
        if (report.failed()) return fail(Code::invalid_params, "{}", report.text());
        return {};
    }

    /// A request reaches only the show's folder.
    [[nodiscard]] Path file(std::string_view key) const {
        const Path named = Path(params[key].string()).lexically_normal();
        if (named.is_absolute() || (!named.empty() && *named.begin() == ".."))
            params[key].expected("a path inside the show's folder");
        return show / named;
    }

    const prep::PackFolder& folder;
    const prep::Draft& pack;
    Path show;
    json::Node params;
    const Report& report;
};

Result<Json> select(const PrepRequest& prep_request) {
    const int width =
        prep_request.params["width"].is_set() ? prep_request.params["width"].integer_in(1, limits::side_px) : 1024;
    cv::Mat mask = prep::Region().mask(prep_request.pack.size);
    prep::apply_strokes(mask, prep_request.params["strokes"], prep_request.pack, prep_request.folder);
    LIMN_TRY(prep_request.check());
    const Size size = narrowed_to(prep_request.pack.size, width);
    return Json{{"encoding", "png"},
                {"width", size.width},
                {"height", size.height},
                {"data_b64", base64(prep::png_of(prep::scaled_to(mask, prep::to_cv(size))))}};
}

Result<Cut> edit(const PrepRequest& prep_request) {
    const auto action = prep_request.params["action"].choice<prep::Action>(
        "action", Names<7>{"add", "reshape", "split", "merge", "remove", "undo", "relief"});
    if (action == prep::Action::undo) return cut_before(prep_request.folder);
    Cut cut{.draft = prep_request.pack};
    Result<std::vector<prep::Change>> changes;
    if (action) changes = prep::edit(cut.draft, *action, prep_request.params, prep_request.folder);
    if (cut.draft.regions.size() > limits::regions)
        return fail(Code::too_many_regions, "{}", prep_request.report.text());
    LIMN_TRY(prep_request.check());
    cut.changes = LIMN_TRY(std::move(changes));
    return cut;
}

Result<Cut> import_picture(const PrepRequest& prep_request) {
    const json::Node& params = prep_request.params;
    if (params["labels"].is_set()) {
        const Path file = prep_request.file("labels");
        const prep::LabelOptions options{.insists = params["insist"].boolean(false)};
        LIMN_TRY(prep_request.check());
        return Cut{.draft = LIMN_TRY(prep::read_label_image(file, prep_request.pack.size, options))};
    }
    prep::PhotoSet photos{.lit = prep_request.file("photo")};
    if (params["day"].is_set()) photos.day = prep_request.file("day");
    if (params["whole"].boolean(false)) photos.corners = prep::whole_photo;
    if (const std::vector<json::Node> corners = params["corners"].items(); corners.size() == 4) {
        std::ranges::transform(corners, photos.corners.emplace().begin(), [](const json::Node& corner) {
            const std::vector<double> uv = corner.numbers(2);
            return cv::Point2d(uv[0], uv[1]);
        });
    } else if (params["corners"].is_array()) {
        params["corners"].expected("4 corners, clockwise from the top left");
    }
    const int count =
        params["regions"].is_set() ? params["regions"].integer_in(0, limits::regions) : usual_region_count;
    LIMN_TRY(prep_request.check());
    return cut_photo(prep_request.folder, photos, count);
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

Result<Json> outcome_of(const Json& request, Json& error_data) {
    const prep::PackFolder folder = LIMN_TRY(prep::PackFolder::open(request.at("pack").get<std::string>()));
    const auto& pack = folder.pack();
    if (!pack) return fail(Code::not_found, "{}: holds no pack any more", folder.path().string());
    Report report;
    const auto params = json::Document::of(request.at("params"), "params", report);
    const PrepRequest prep_request{folder, *pack, request.at("show").get<std::string>(), params.root(), report};
    if (request.at("method") == "select") return select(prep_request);

    const bool is_forced = prep_request.params["force"].boolean(false);
    const std::string base_hash = prep_request.params["base_hash"].string(folder.hash());
    LIMN_TRY(prep_request.check());
    if (base_hash != folder.hash())
        return fail(Code::stale_pack, "the pack has changed since base_hash; read it again and retry");
    Cut cut = LIMN_TRY(request.at("method") == "edit" ? edit(prep_request) : import_picture(prep_request));
    LIMN_TRY(prep_request.check());
    cut.figures = Json::object();
    settle(cut, folder);
    const PackUsers users{.show = prep_request.show,
                          .in_files = prep::selections_in_show(prep_request.show, folder.path()),
                          .in_design = prep::selections_in_design(request.at("design").get<std::string>()),
                          .design_file = request.value("design_file", "")};
    if (!is_forced) LIMN_TRY(check_design(prep::broken_by(users.in_design, *pack, cut.draft), error_data));
    Json outcome = LIMN_TRY(publish(cut, folder, users, false));
    outcome["hash"] = LIMN_TRY(prep::PackFolder::open(folder.path())).hash();
    return outcome;
}

Json reply_for(const Result<Json>& outcome, const Json& error_data) {
    if (outcome) return {{"result", *outcome}};
    Json reply{{"error", outcome.error().message}, {"reason", name_of(outcome.error().code)}};
    if (!error_data.is_null()) reply["data"] = error_data;
    return reply;
}

}  // namespace

struct PrepRequests::State {};

PrepRequests::PrepRequests() = default;
PrepRequests::~PrepRequests() = default;

Json PrepRequests::answer(const Json& request) {
    Result<Json> outcome;
    Json error_data;
    try {
        outcome = outcome_of(request, error_data);
    } catch (const std::exception& problem) {
        outcome = fail(Code::invalid, "{}", trimmed(problem.what()));
    }
    return reply_for(outcome, error_data);
}

void answer_prep_request() {
    lower_priority();
    std::string line;
    std::getline(std::cin, line);
    std::ignore = FileDescriptor(STDIN_FILENO).write(json::line(PrepRequests().answer(Json::parse(line))));
}

}  // namespace limn::hosts
