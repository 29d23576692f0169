#include "prep/things/segmenter.hpp"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "prep/photo/photo_check.hpp"
#include "prep/progress.hpp"
#include "prep/things/fine_mask.hpp"
#include "prep/things/partition.hpp"
#include "prep/things/searches.hpp"

namespace limn::prep {
namespace {

constexpr int dino_patches = 48 * 48;

/// While one lives, OpenCV does not share out its work. For many small steps that is quicker, since each would wait
/// for a core that a show may be using.
struct SingleThreaded {
    SingleThreaded() { cv::setNumThreads(1); }
    ~SingleThreaded() { cv::setNumThreads(before); }
    SingleThreaded(const SingleThreaded&) = delete;
    SingleThreaded& operator=(const SingleThreaded&) = delete;

    int before = cv::getNumThreads();
};

bool is_same_picture(const cv::Mat& a, const cv::Mat& b) {
    return a.size() == b.size() && (a.data == b.data || cv::norm(a, b, cv::NORM_INF) == 0);
}

/// Each candidate's fine mask, less what is taken before it.
std::vector<Patch> outline_all(const std::vector<Candidate>& candidates, const cv::Mat& photo, Partition& partition) {
    const SingleThreaded single_threaded;
    Progress progress("outlining", candidates.size());
    std::vector<Patch> masks;
    for (const Candidate& candidate : candidates) {
        masks.push_back(partition.take(fine_mask(candidate, photo)));
        progress.step();
    }
    return masks;
}

Region region_of(const Patch& mask, const std::string& tag) {
    return {.id = tag, .tags = {tag}, .box = mask.box, .pixels = mask.pixels};
}

void number_regions(std::vector<Region>& regions) {
    std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
    std::set<std::string> taken;
    number_in_reading_order(regions, taken);
}

/// The models know no words, so a kind is named by its colour: `brown`, then `brown_b`, and so on.
std::map<int, std::string> kind_tags(const std::vector<Thing>& things, const cv::Mat& photo) {
    const cv::Mat small = scaled_to(photo, {sam_cells, sam_cells});
    std::map<int, cv::Scalar> sums;
    for (const Thing& thing : things) {
        if (thing.kind)
            sums[*thing.kind] += cv::mean(small(thing.shape.box), thing.shape.cells) + cv::Scalar(0, 0, 0, 1);
    }
    std::map<int, std::string> tags;
    std::map<std::string, int> uses;
    for (const auto& [kind, sum] : sums) {
        const std::string colour = colour_name(cv::Vec3d(sum[0], sum[1], sum[2]) / sum[3]);
        // Letters, since the ids add a number.
        std::string letters;
        for (int earlier = uses[colour]++; earlier > 0; earlier /= 26)
            letters.insert(0, 1, static_cast<char>('a' + (earlier % 26)));
        tags[kind] = letters.empty() ? colour : fmt::format("{}_{}", colour, letters);
    }
    return tags;
}

}  // namespace

struct Segmenter::EncodedPhoto {
    [[nodiscard]] SamPhoto sam() const { return {decoder, embedding}; }

    cv::Mat photo;
    SamDecoder decoder;
    SamEmbedding embedding;
    std::unique_ptr<Appearance> appearance;
};

Segmenter::Segmenter() = default;
Segmenter::~Segmenter() = default;

Result<> Segmenter::prepare(const cv::Mat& photo) {
    if (encoded_ && is_same_picture(encoded_->photo, photo)) {
        encoded_->photo = photo;
        return {};
    }
    LIMN_TRY(check_photo(photo));
    const Weights weights = LIMN_TRY(Weights::open(sam_model));
    const Progress progress("reading the photo", 1);
    encoded_ = std::make_unique<EncodedPhoto>(photo, SamDecoder(weights), encode_photo(weights, photo));
    return {};
}

Result<> Segmenter::prepare_appearance(const cv::Mat& photo) {
    LIMN_TRY(prepare(photo));
    if (encoded_->appearance) return {};
    const Weights weights = LIMN_TRY(Weights::open(dino_model));
    const Progress progress("comparing the photo's parts", 1);
    encoded_->appearance =
        std::make_unique<Appearance>(photo, encoded_->embedding, describe_patches(weights, photo, dino_patches));
    return {};
}

Result<Patch> Segmenter::select(const cv::Mat& photo, const Prompt& prompt) {
    LIMN_TRY(prepare(photo));
    const SingleThreaded single_threaded;
    const std::optional<Candidate> thing = find_prompted(encoded_->sam(), prompt);
    return thing ? fine_mask(*thing, photo) : Patch();
}

Result<std::vector<Region>> Segmenter::find_similar(const cv::Mat& photo, const cv::Mat& example, double reach) {
    LIMN_TRY(prepare_appearance(photo));
    cv::Mat1f logits;
    scaled_to(example, {sam_cells, sam_cells})
        .convertTo(logits, CV_32F, 8 / std::max(cv::norm(example, cv::NORM_INF), 1.0), -3);
    const std::optional<Candidate> coarse = Candidate::of(logits, {{}, logits.size()});
    if (!coarse) return fail(Code::nothing_marked, "What is marked is too small to compare. Mark one whole thing.");
    std::vector<Candidate> others = find_alike(encoded_->sam(), *encoded_->appearance, *coarse, reach);
    others.resize(std::min<std::size_t>(others.size(), limits::regions - 1));

    Partition partition(photo.size(), cell_px_of(photo.size()));
    const Patch own = Patch::cropped(example);
    partition.reserve(own);
    std::vector<Region> regions{region_of(own, "similar")};
    for (const Patch& mask : outline_all(others, photo, partition)) regions.push_back(region_of(mask, "similar"));
    number_regions(regions);
    return regions;
}

Result<std::vector<Region>> Segmenter::propose(const cv::Mat& photo, const cv::Mat& lit, int max) {
    LIMN_TRY(prepare_appearance(photo));
    const cv::Mat1b dark = unlit_areas(lit);
    const std::vector<Thing> things =
        find_things(encoded_->sam(), *encoded_->appearance, scaled_to(dark, {sam_cells, sam_cells}), max - 1);

    std::vector<Candidate> shapes(things.size());
    std::ranges::transform(things, shapes.begin(), &Thing::shape);
    Partition partition(photo.size(), cell_px_of(photo.size()));
    std::vector<Patch> masks = outline_all(shapes, photo, partition);
    const Patch rest = partition.rest(masks, dark);

    const std::map<int, std::string> tags = kind_tags(things, photo);
    std::vector<Region> regions;
    for (std::size_t index = 0; index < things.size(); ++index) {
        const std::optional<int> kind = things[index].kind;
        regions.push_back(region_of(masks[index], kind ? tags.at(*kind) : "thing"));
    }
    number_regions(regions);
    if (!rest.box.empty()) regions.push_back(region_of(rest, std::string(rest_tag)));
    return regions;
}

}  // namespace limn::prep
