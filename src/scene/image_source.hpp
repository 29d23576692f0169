#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json.hpp"
#include "scene/plane.hpp"
#include "surface/pack.hpp"

/// How a scene reads an effect's `image` input. The kinds of image themselves are in src/images/kinds.
namespace limn::scene {

struct ImageInput;

/// The settings of one image, as its kind read them. Each kind derives from render::DrawableSource, which extends this.
class ImageSource {
public:
    /// A scene may use at most `limit` different items of the same `what` and `scope`.
    struct Quota {
        /// Completes the message "use 17 ..., over the limit of 16".
        std::string what;
        std::size_t limit = 0;
        std::string item;
        std::string scope;
    };

    virtual ~ImageSource() = default;

    /// The limits that this image counts against. `input` is the one that holds it.
    [[nodiscard]] virtual std::vector<Quota> quotas(const ImageInput& input) const = 0;
};

/// What one of a binding's image inputs shows, and where.
struct ImageInput {
    enum class Placement : std::uint8_t { region, canvas, plane };
    /// Whether all of the picture is seen, all of its box is covered, or it is stretched to do both.
    enum class Fit : std::uint8_t { contain, cover, fill };

    std::shared_ptr<const ImageSource> source;
    Placement placement = Placement::region;
    Fit fit = Fit::cover;
    /// Where it stands in a box that is wider than it: 0 at the left, 1 at the right.
    double alignment = 0.5;
    /// The file that it shows, as a key of Scene::media, or empty. An image with a file also has a playhead.
    Path file;
    /// The speed of its playhead.
    double rate = 1;
    /// The time on the leg's clock at which its playhead is 0. It is dark before then.
    double start_s = 0;
    /// Otherwise it holds its last frame.
    bool loops = true;
    /// The volume of its own sound, or 0. With sound, its playhead is always the clock's time less `start_s`.
    double volume = 0;
    /// Enough pixels to fill its box. resolve_scene() sets it, after the kind has read the rest.
    Size size;
    /// The effect shows it as high as the binding's plane, however wide that makes it, and `size` is that plane's.
    /// resolve_scene() sets this too.
    bool scrolls = false;
};

/// What a kind may know of the scene around an image.
struct ImageContext {
    /// Relative paths start here.
    Path folder;
    /// The ids of all the scene's bindings, and the index of the one that is being read.
    std::span<const std::string> ids;
    std::size_t binding = 0;
};

/// One kind of image.
struct ImageKind {
    /// An object with this key is of this kind.
    std::string_view key;
    /// A short valid object, for error messages.
    std::string_view example;
    /// Reports problems at the node, and may then return nothing.
    std::optional<ImageInput> (*read)(const json::Node& node, const ImageContext& context) = nullptr;
};

/// Returns nothing for null, and may after an error.
[[nodiscard]] std::optional<ImageInput> read_image_input(const json::Node& node, std::span<const ImageKind> kinds,
                                                         const ImageContext& context);

/// Enough pixels to fill the canvas, the plane, or any of these layers' boxes.
[[nodiscard]] Size picture_size(ImageInput::Placement placement, const surface::Pack& pack,
                                std::span<const surface::Slice> members, const Plane& plane);

// These four are for the kinds' readers.

void refuse_other_keys(const json::Node& node, std::initializer_list<std::string_view> keys);
[[nodiscard]] Path read_media_path(const json::Node& path, const ImageContext& context);
[[nodiscard]] ImageInput::Placement read_image_placement(
    const json::Node& placement, ImageInput::Placement fallback = ImageInput::Placement::region);
/// The default is `fill` on a plane, and otherwise `contain`.
[[nodiscard]] ImageInput::Fit read_image_fit(const json::Node& fit, ImageInput::Placement placement);

}  // namespace limn::scene
