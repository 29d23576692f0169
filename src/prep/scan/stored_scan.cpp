#include "prep/scan/stored_scan.hpp"

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "formats/json.hpp"
#include "warp/alignment_file.hpp"

namespace limn::prep {
namespace {

using Json = nlohmann::json;

Json stored(const cv::Mat& picture) {
    const std::string png = png_of(picture);
    return Json::binary({png.begin(), png.end()});
}

cv::Mat picture_in(const json::Node& node, int channels) {
    const Json& raw = node.raw();
    const auto image =
        decode_image(raw.is_binary() ? std::string(raw.get_binary().begin(), raw.get_binary().end()) : "");
    if (image && image->channels == channels) return to_mat(*image);
    node.error("is no picture");
    return {};
}

std::string cbor_of(const Json& content) {
    std::string file;
    Json::to_cbor(content, file);
    return file;
}

Size size_in(const json::Node& node, int max_side) {
    return {node["width"].integer_in(1, max_side), node["height"].integer_in(1, max_side)};
}

LitPhoto photo_in(const json::Node& root) {
    LitPhoto seen{picture_in(root["photo"], 3), picture_in(root["lit"], 1)};
    if (seen.lit.size() != seen.photo.size()) root["lit"].error("is not the photo's size");
    return seen;
}

StoredScan scan_in(const json::Node& root) {
    root["version"].expect_version_1();
    const LitPhoto seen = photo_in(root);
    Scan scan{.projector = size_in(root, limits::side_px), .photo = seen.photo, .lit = seen.lit};
    for (const json::Node& tie : root["ties"].items()) {
        const std::vector<double> four = tie.numbers(4);
        scan.ties.push_back({cv::Point2d(four[0], four[1]), cv::Point2d(four[2], four[3])});
    }
    const auto warp = warp::Warp::solve(warp::changed_alignment({}, root["alignment"]));
    if (!warp) root["alignment"].error(warp.error().message);
    const std::vector<double> box = root["view"].is_set() ? root["view"].numbers(4) : std::vector<double>{0, 0, 1, 1};
    return {std::move(scan), warp.value_or(warp::Warp()), {{box[0], box[1]}, {box[2], box[3]}}};
}

StoredCanvas canvas_in(const json::Node& root) {
    const LitPhoto seen = photo_in(root);
    SmoothMap map = SmoothMap::flat(cv::Matx33d(root["homography"].numbers(9).data()), seen.photo.size());
    const Size grid = size_in(root["grid"], limits::warp_field_side);
    if (std::min(grid.width, grid.height) >= 2 && std::max(grid.width, grid.height) <= limits::warp_field_side) {
        cv::Mat(root["offsets"].numbers(2 * grid.area()), true).reshape(2, grid.height).convertTo(map.offsets, CV_32F);
    } else {
        root["grid"].error("is no grid");
    }
    return {seen, {size_in(root, limits::canvas_side_px), map}};
}

}  // namespace

Result<std::variant<StoredScan, StoredCanvas>> read_stored_scan(const Path& file) {
    if (!path_exists(file))
        return fail(
            Code::not_found,
            "{}: there is no stored scan; make one with `limn scan surface` while the light is where it should be, or "
            "with `limn scan surface --apply` for several outputs",
            file.string());
    Report report;
    const Json content = Json::from_cbor(LIMN_TRY(read_file(file, limits::image_file_bytes)), true, false);
    const auto document = json::Document::of(content.is_object() ? content : Json::object(), file.string(), report);
    const json::Node root = document.root();
    using Either = std::variant<StoredScan, StoredCanvas>;
    Either found = root["version"].raw() == 2 ? Either(canvas_in(root)) : Either(scan_in(root));
    if (report.failed())
        return fail(Code::invalid, "{}: is damaged, or from a later version; an earlier one may be in .wzrd/history",
                    file.string());
    return found;
}

std::string StoredScan::bytes() const {
    Json ties = Json::array();
    for (const Tie& tie : scan.ties) ties.push_back({tie.from.x, tie.from.y, tie.to.x, tie.to.y});
    return cbor_of({{"version", 1},
                    {"width", scan.projector.width},
                    {"height", scan.projector.height},
                    {"photo", stored(scan.photo)},
                    {"lit", stored(scan.lit)},
                    {"ties", ties},
                    {"view", {view.min.u, view.min.v, view.max.u, view.max.v}},
                    {"alignment", warp::whole_alignment_json(warp.alignment())}});
}

std::string StoredCanvas::bytes() const {
    const SmoothMap& map = canvas.from_camera;
    const std::vector<float> offsets = map.offsets.reshape(1, 1);
    return cbor_of({{"version", 2},
                    {"width", canvas.size.width},
                    {"height", canvas.size.height},
                    {"photo", stored(seen.photo)},
                    {"lit", stored(seen.lit)},
                    {"homography", map.homography.val},
                    {"grid", {{"width", map.offsets.cols}, {"height", map.offsets.rows}}},
                    {"offsets", offsets}});
}

}  // namespace limn::prep
