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

}  // namespace

Result<StoredScan> StoredScan::read(const Path& file) {
    if (!path_exists(file))
        return fail(
            Code::not_found,
            "{}: there is no stored scan; make one with `limn scan surface` while the light is where it should be",
            file.string());
    Report report;
    const Json content = Json::from_cbor(LIMN_TRY(read_file(file, limits::image_file_bytes)), true, false);
    const auto document = json::Document::of(content.is_object() ? content : Json::object(), file.string(), report);
    const json::Node root = document.root();
    root["version"].expect_version_1();
    Scan scan{
        .projector = {root["width"].integer_in(1, limits::side_px), root["height"].integer_in(1, limits::side_px)},
        .photo = picture_in(root["photo"], 3),
        .lit = picture_in(root["lit"], 1)};
    for (const json::Node& tie : root["ties"].items()) {
        const std::vector<double> four = tie.numbers(4);
        scan.ties.push_back({cv::Point2d(four[0], four[1]), cv::Point2d(four[2], four[3])});
    }
    const auto warp = warp::Warp::solve(warp::changed_alignment({}, root["alignment"]));
    if (report.failed() || !warp || scan.lit.size() != scan.photo.size())
        return fail(Code::invalid, "{}: is damaged, or from a later version; an earlier one may be in .wzrd/history",
                    file.string());
    return StoredScan{std::move(scan), *warp};
}

std::string StoredScan::bytes() const {
    Json ties = Json::array();
    for (const Tie& tie : scan.ties) ties.push_back({tie.from.x, tie.from.y, tie.to.x, tie.to.y});
    std::string file;
    Json::to_cbor({{"version", 1},
                   {"width", scan.projector.width},
                   {"height", scan.projector.height},
                   {"photo", stored(scan.photo)},
                   {"lit", stored(scan.lit)},
                   {"ties", ties},
                   {"alignment", warp::whole_alignment_json(warp.alignment())}},
                  file);
    return file;
}

}  // namespace limn::prep
