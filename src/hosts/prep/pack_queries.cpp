#include "base/limits.hpp"
#include "hosts/prep/pack_request.hpp"
#include "hosts/prep/photo_cut.hpp"
#include "prep/pack/edit.hpp"
#include "prep/pack/outline.hpp"
#include "prep/pack/proposal_store.hpp"
#include "prep/pack/trace.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

/// The size at which the client wants masks.
Size read_shown_size(const PackRequest& request) {
    const json::Node width = request.params["width"];
    return narrowed_to(request.folder.existing().size,
                       width.is_set() ? width.integer_in(1, limits::canvas_side_px) : 1024);
}

Result<cv::Mat> needed_photo(const prep::PackFolder& folder) {
    if (folder.photo().empty()) return fail(Code::not_found, "this needs a photo, and the pack has none; import one");
    return folder.photo();
}

/// Stores the proposals, and gives the protocol's `Proposals`.
Result<Json> offer(const std::vector<prep::Region>& proposals, const cv::Mat& photo, Size shown) {
    Json list = Json::array();
    for (const prep::Region& proposal : proposals) {
        prep::Patch mask = prep::rescaled(prep::Patch::of(proposal), prep::size_of(photo), shown);
        // On a small canvas a small thing may vanish, and a PNG needs one pixel.
        if (mask.box.empty()) {
            const cv::Point at(proposal.box.x * shown.width / photo.cols, proposal.box.y * shown.height / photo.rows);
            mask = {cv::Rect(at, cv::Size(1, 1)), cv::Mat::zeros(1, 1, CV_8U)};
        }
        list.push_back({{"id", proposal.id},
                        {"tag", proposal.tags.front()},
                        {"box", {mask.box.x, mask.box.y, mask.box.br().x, mask.box.br().y}},
                        {"data_b64", base64(prep::png_of(mask.pixels))}});
    }
    const std::string set = LIMN_TRY(prep::store_proposals(proposals, photo));
    return Json{{"set", set}, {"width", shown.width}, {"height", shown.height}, {"proposals", list}};
}

}  // namespace

Result<Json> answer_select(const PackRequest& request) {
    const Size shown = read_shown_size(request);
    const std::vector<prep::Stroke> strokes = prep::read_strokes(request.params["strokes"], request.folder);
    LIMN_TRY(request.params.check());
    const prep::Patch selected = LIMN_TRY(request.painter.paint(strokes, request.folder));
    const cv::Mat mask =
        prep::rescaled(selected, request.folder.existing().size, shown).within({{}, prep::to_cv(shown)});
    return Json{{"encoding", "png"},
                {"width", shown.width},
                {"height", shown.height},
                {"data_b64", base64(prep::png_of(mask))}};
}

Result<Json> answer_prepare(const PackRequest& request) {
    const cv::Mat photo = LIMN_TRY(needed_photo(request.folder));
    LIMN_TRY(request.segmenter.prepare(photo));
    return Json{{"ok", true}};
}

Result<Json> answer_outline(const PackRequest& request) {
    const prep::Draft& pack = request.folder.existing();
    const std::size_t index = request.params["id"].choice<std::size_t>("layer id", pack.ids()).value_or(0);
    LIMN_TRY(request.params.check());
    const prep::Region& region = pack.regions[index];
    std::vector<prep::Stroke> strokes = prep::outline_of(region, request.folder);
    const bool is_traced = strokes.empty();
    if (is_traced) strokes = prep::trace(prep::Patch::of(region), pack.size);
    return Json{{"strokes", prep::outline_json(strokes)}, {"traced", is_traced}};
}

Result<Json> answer_propose(const PackRequest& request) {
    const Size shown = read_shown_size(request);
    const json::Node regions = request.params["regions"];
    const int max = regions.is_set() ? regions.integer_in(1, limits::regions) : usual_thing_count;
    LIMN_TRY(request.params.check());
    const cv::Mat photo = LIMN_TRY(needed_photo(request.folder));
    return offer(LIMN_TRY(request.segmenter.propose(photo, photo, max)), photo, shown);
}

Result<Json> answer_similar(const PackRequest& request) {
    const Size shown = read_shown_size(request);
    const double reach = request.params["reach"].is_set() ? request.params["reach"].number_in(0, 1) : 0.5;
    const std::vector<prep::Stroke> strokes = prep::read_strokes(request.params["strokes"], request.folder);
    LIMN_TRY(request.params.check());
    const cv::Mat photo = LIMN_TRY(needed_photo(request.folder));
    const prep::Patch example = LIMN_TRY(request.painter.paint(strokes, request.folder));
    if (example.is_blank()) return fail(Code::nothing_marked, "Nothing is marked yet. Select one thing first.");
    std::vector<prep::Region> alike =
        LIMN_TRY(request.segmenter.find_similar(photo, example.within({{}, photo.size()}), reach));
    // If they are kept without a name, they must not join those of an earlier search.
    const std::string tag =
        alike.empty() ? "" : prep::unused_tag(alike.front().tags.front(), request.folder.existing());
    std::set<std::string> taken;
    for (prep::Region& region : alike) {
        region.tags = {tag};
        region.id = prep::claim_number(tag, taken);
    }
    return offer(alike, photo, shown);
}

}  // namespace limn::hosts
