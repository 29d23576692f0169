#include "prep/pack/proposal_store.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/content_hash.hpp"
#include "platform/user_folders.hpp"

namespace limn::prep {
namespace {

constexpr std::size_t max_proposal_sets = 16;

Path proposal_folder() {
    return user_cache_folder() / "proposals";
}

std::string fingerprint_of(const cv::Mat& photo) {
    const std::string_view bytes(photo.ptr<char>(), photo.total() * photo.elemSize());
    return fmt::format("{}x{} {}", photo.cols, photo.rows, content_hash(bytes));
}

}  // namespace

Result<std::string> store_proposals(const std::vector<Region>& proposals, const cv::Mat& photo) {
    nlohmann::json stored{{"photo", fingerprint_of(photo)}, {"proposals", nlohmann::json::array()}};
    for (const Region& proposal : proposals) {
        const std::string png = png_of(proposal.pixels);
        stored["proposals"].push_back({{"id", proposal.id},
                                       {"tag", proposal.tags.front()},
                                       {"x", proposal.box.x},
                                       {"y", proposal.box.y},
                                       {"png", nlohmann::json::binary({png.begin(), png.end()})}});
    }
    std::string bytes;
    nlohmann::json::to_cbor(stored, bytes);
    std::string set = content_hash(bytes);
    LIMN_TRY(write_file(proposal_folder() / set, bytes));
    keep_newest(proposal_folder(), max_proposal_sets);
    return set;
}

Result<std::vector<Region>> load_proposals(const std::string& set, const cv::Mat& photo) {
    // The name is looked for among the files, so it never becomes a path itself.
    const std::vector<Path> files = entries_of(proposal_folder());
    const auto file = std::ranges::find(files, set, [](const Path& each) { return each.filename().string(); });
    const std::string bytes = file == files.end() ? "" : read_file(*file, limits::image_file_bytes).value_or("");
    if (bytes.empty() || content_hash(bytes) != set)
        return fail(Code::not_found, "the set of proposals {} is gone; ask for them again", quote(set));
    const auto stored = nlohmann::json::from_cbor(bytes);
    if (photo.empty() || stored.at("photo") != fingerprint_of(photo))
        return fail(Code::stale_pack, "the proposals were made for another photo or size; ask for them again");

    std::vector<Region> proposals;
    for (const nlohmann::json& entry : stored.at("proposals")) {
        const auto& png = entry.at("png").get_binary();
        const cv::Mat pixels =
            to_mat(LIMN_TRY(decode_picture(std::string(png.begin(), png.end()), PictureUse::mask)).image);
        proposals.push_back({.id = entry.at("id"),
                             .tags = {entry.at("tag").get<std::string>()},
                             .box = {cv::Point(entry.at("x"), entry.at("y")), pixels.size()},
                             .pixels = pixels});
    }
    return proposals;
}

}  // namespace limn::prep
