#include "hosts/prep/photo_cut.hpp"

#include <algorithm>

#include "platform/log.hpp"
#include "prep/models/model_store.hpp"
#include "prep/pack/proposal_store.hpp"
#include "prep/photo/photo_check.hpp"
#include "prep/photo/segment.hpp"

namespace limn::hosts {
namespace {

Result<> check_models() {
    for (const prep::Model& model : prep::all_models) LIMN_TRY(prep::find_model(model));
    return {};
}

/// The frame is judged at the size that the camera took it at, since scaling it up adds nothing to cut along.
Result<> check_as_taken(const prep::Rectified& surface) {
    // A small pack does not make its photo a poor one.
    constexpr int min_judged_px = 256;
    const prep::Quad& corners = surface.corners;
    const auto side = [&](int first, int in_pack) {
        const double taken = std::max(cv::norm(corners[first] - corners[first + 1]),
                                      cv::norm(corners[first + 2] - corners[(first + 3) % 4]));
        return std::min(cvRound(taken), std::max(in_pack, min_judged_px));
    };
    return prep::check_photo(
        prep::scaled_to(surface.photo, {side(0, surface.photo.cols), side(1, surface.photo.rows)}));
}

Result<prep::Rectified> rectify_usable(const prep::PhotoSet& photos) {
    const auto in_file = [&](const Error& error) { return error.within(photos.lit.string()); };
    Result<prep::Rectified> surface = prep::rectify(photos);
    if (surface) {
        LIMN_TRY(check_as_taken(*surface).transform_error(in_file));
    } else if (surface.error().code == Code::invalid_params) {
        // The corners of a photo of a few pixels are too close together, which is not the corners' fault.
        LIMN_TRY(prep::read_photo(photos.lit).and_then(prep::check_photo).transform_error(in_file));
    }
    return surface;
}

}  // namespace

Result<Cut> cut_photo(const prep::PackFolder& folder, prep::PhotoSet photos, const PhotoCutOptions& options,
                      prep::Segmenter& segmenter) {
    const bool wants_regions = options.max_regions != 0;
    bool finds_things = wants_regions && options.by != CutBy::colour;
    Cut cut;
    if (const Result<> models = finds_things ? check_models() : Result<>(); !models) {
        if (options.by) return std::unexpected(models.error());
        finds_things = false;
        cut.warnings.push_back("The photo is cut into patches of like colour, and not into things: " +
                               models.error().message);
    }

    const auto& old = folder.pack();
    if (old && (!wants_regions || !photos.size)) photos.size = old->size;
    const prep::Rectified surface = LIMN_TRY(rectify_usable(photos));
    cut.draft.size = prep::size_of(surface.photo);
    if (!wants_regions && old) {
        cut.draft = *old;
        cut.changes.emplace();
    } else if (finds_things) {
        const int max = options.max_regions.value_or(usual_thing_count);
        cut.draft.regions = LIMN_TRY(segmenter.propose(surface.photo, surface.lit, max));
        // What lies between the things gets its tag even if it takes over an older region's id.
        cut.chosen = {
            .tags = {std::string(prep::rest_tag)},
            .name = [](prep::Region& rest, std::set<std::string>& taken) { rest.id = prep::claim_id(rest.id, taken); }};
    } else {
        log::info("proposing regions");
        const int count = std::max(options.max_regions.value_or(usual_colour_count), 1);
        cut.draft.regions = prep::propose_regions(surface.photo, surface.lit, count);
    }
    if (cut.draft.regions.empty())
        return fail(Code::no_lit_area, "{}: is dark all over; take it with a longer exposure", photos.lit.string());
    cut.draft.photo = surface.photo;
    cut.framed = surface.framed;
    for (const cv::Point2f corner : surface.corners) cut.figures["corners"].push_back({corner.x, corner.y});
    if (surface.day_to_lit) cut.figures["day_to_lit"] = surface.day_to_lit->val;
    return cut;
}

}  // namespace limn::hosts
