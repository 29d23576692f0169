#include "hosts/prep/errand.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <iostream>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "hosts/prep/pack_commands.hpp"
#include "prep/pack/breakage.hpp"
#include "prep/pack/edit.hpp"
#include "prep/pack/label_image.hpp"
#include "prep/pack/strokes.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

struct Errand {
    [[nodiscard]] Result<> check() const {
        if (report.failed()) return fail(Code::invalid, "{}", report.text());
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

Result<Json> select(const Errand& errand) {
    const int width = errand.params["width"].is_set() ? errand.params["width"].integer_in(1, limits::side_px) : 1024;
    cv::Mat mask = prep::Region().mask(errand.pack.size);
    prep::apply_strokes(mask, errand.params["strokes"], errand.pack, errand.folder);
    LIMN_TRY(errand.check());
    const Size size = narrowed_to(errand.pack.size, width);
    return Json{{"encoding", "png"},
                {"width", size.width},
                {"height", size.height},
                {"data_b64", base64(prep::png_of(prep::scaled_to(mask, prep::to_cv(size))))}};
}

Result<Cut> edit(const Errand& errand) {
    const auto action = errand.params["action"].choice<prep::Action>(
        "action", Names<6>{"add", "reshape", "split", "merge", "remove", "undo"});
    if (action == prep::Action::undo) return cut_before(errand.folder);
    Cut cut{.draft = errand.pack};
    if (action) cut.changes = prep::edit(cut.draft, *action, errand.params, errand.folder);
    return cut;
}

Result<Cut> import_picture(const Errand& errand) {
    const json::Node& params = errand.params;
    if (params["labels"].is_set()) {
        const Path file = errand.file("labels");
        LIMN_TRY(errand.check());
        return Cut{.draft = LIMN_TRY(prep::read_label_image(file, errand.pack.size, std::nullopt))};
    }
    prep::PhotoShoot shoot{.lit = errand.file("photo")};
    if (params["day"].is_set()) shoot.day = errand.file("day");
    if (params["whole"].boolean(false)) shoot.corners = prep::whole_photo;
    if (const std::vector<json::Node> corners = params["corners"].items(); corners.size() == 4) {
        std::ranges::transform(corners, shoot.corners.emplace().begin(), [](const json::Node& corner) {
            const std::vector<double> uv = corner.numbers(2);
            return cv::Point2d(uv[0], uv[1]);
        });
    } else if (params["corners"].is_array()) {
        params["corners"].expected("4 corners, clockwise from the top left");
    }
    const int count =
        params["regions"].is_set() ? params["regions"].integer_in(0, limits::regions) : usual_region_count;
    LIMN_TRY(errand.check());
    return cut_photo(errand.folder, shoot, count);
}

Result<Json> answer(const Json& request) {
    const prep::PackFolder folder = LIMN_TRY(prep::PackFolder::open(request.at("pack").get<std::string>()));
    const auto& pack = folder.pack();
    if (!pack) return fail(Code::not_found, "{}: holds no pack any more", folder.path().string());
    Report report;
    const auto params = json::Document::of(request.at("params"), "params", report);
    const Errand errand{folder, *pack, request.at("show").get<std::string>(), params.root(), report};
    if (request.at("method") == "select") return select(errand);

    const bool is_forced = errand.params["force"].boolean(false);
    Cut cut = LIMN_TRY(request.at("method") == "edit" ? edit(errand) : import_picture(errand));
    LIMN_TRY(errand.check());
    cut.figures = Json::object();
    settle(cut, folder);
    if (const auto design = json::Document::parse(request.at("design").get<std::string>(), "design", report);
        design && !is_forced) {
        if (const auto breaks = prep::breaks_in_scene(design->root(), *pack, cut.draft); !breaks.empty())
            return fail(Code::invalid, "this would break design: {}. Change that first, or send force",
                        fmt::join(breaks, "; "));
    }
    return publish(cut, folder, errand.show, false);
}

}  // namespace

void run_errand() {
    // A show may be playing.
    std::ignore = ::nice(10);
    std::string line;
    std::getline(std::cin, line);
    Result<Json> outcome;
    try {
        outcome = answer(Json::parse(line));
    } catch (const std::exception& problem) {
        outcome = fail(Code::invalid, "{}", trimmed(problem.what()));
    }
    std::ignore =
        FileDescriptor(STDIN_FILENO)
            .write(json::line(outcome ? Json{{"result", *outcome}} : Json{{"error", outcome.error().message}}));
}

}  // namespace limn::hosts
