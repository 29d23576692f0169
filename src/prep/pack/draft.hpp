#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "prep/pictures.hpp"
#include "surface/identity.hpp"

namespace limn::prep {

/// The id and the tag of the proposal for what lies between the things.
inline constexpr std::string_view rest_tag = "rest";

/// One region of a pack that is being made.
struct Region {
    /// Cropped to what is lit in `mask`, which is grey and of the whole canvas.
    void set_mask(const cv::Mat& mask);
    [[nodiscard]] cv::Mat mask(Size canvas) const;

    std::string id;
    std::vector<std::string> tags;
    /// True if a person chose the id.
    bool is_named = false;
    cv::Rect box;
    cv::Mat pixels;
    /// Where in the pack's folder these pixels are already, or empty.
    std::string file;
    /// Its other keys in the manifest.
    nlohmann::json entry = nlohmann::json::object();
};

/// A pack that is being made or changed.
struct Draft {
    [[nodiscard]] std::vector<std::string_view> ids() const;
    /// Puts `id` in each group that has `member`.
    void enrol(const std::string& id, const std::string& member);
    /// Takes the regions that are gone out of the groups and labels.
    void forget_lost();

    Size size;
    std::vector<Region> regions;
    /// The manifest, without its layers.
    nlohmann::json manifest = nlohmann::json::object();
    surface::Identity identity;
    /// A new photo of the surface, at `size`, or empty.
    cv::Mat photo;
    /// A new depth map in 16 bits, at `size`, or empty.
    cv::Mat depth;
    /// Ids that earlier versions had. A new region never gets one, or an old scene would light the wrong thing.
    std::set<std::string> retired;
};

/// What became of some regions.
struct Change {
    enum class Kind : std::uint8_t { added, lost, split, merged, reshaped };

    [[nodiscard]] std::string describe() const;
    [[nodiscard]] nlohmann::json to_json() const;

    Kind kind = Kind::added;
    /// For a split or a merge, the first keeps its id.
    std::vector<std::string> ids;
};

/// A name as an id: each run of spaces and punctuation becomes '_'.
[[nodiscard]] std::string slug_of(std::string_view name);
/// `settings`, or else that with the first number that is not taken. It is then taken.
[[nodiscard]] std::string claim_id(const std::string& settings, std::set<std::string>& taken);
/// `tag` with the first number that is not taken, such as leaf_03. It is then taken.
[[nodiscard]] std::string claim_number(const std::string& tag, std::set<std::string>& taken);
[[nodiscard]] std::string colour_name(cv::Vec3b rgb);

/// Sorts regions into rows, from the top left, and gives each an id from its first tag.
void number_in_reading_order(std::vector<Region>& regions, std::set<std::string>& taken);
/// A region for each of the labels 0 to `tags.size()` - 1 whose tag is not empty, numbered in reading order.
/// Outlines are rounded off by `smoothing` of the labels' pixels.
[[nodiscard]] std::vector<Region> regions_of(const cv::Mat1i& labels, const std::vector<std::string>& tags, Size canvas,
                                             double smoothing);
/// A mask of 0 and 255 at another size, with edges one pixel soft.
[[nodiscard]] cv::Mat crisply_scaled(const cv::Mat& mask, Size size, double smoothing);

}  // namespace limn::prep
