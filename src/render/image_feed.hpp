#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

#include "formats/clip.hpp"
#include "gpu/picture.hpp"
#include "gpu/uniform_stream.hpp"
#include "render/surface_maps.hpp"
#include "render/weak_cache.hpp"
#include "scene/image_source.hpp"

/// How a plan makes and draws a binding's image. The kinds of image themselves are in src/images/kinds.
namespace limn::render {

/// Gives a binding its picture in each frame. Bindings, plans and legs may share one. It is made and may be destroyed
/// on any thread. Only the render thread calls draw() and prefetch(), which must neither wait nor allocate.
class ImageFeed {
public:
    /// What can change its picture, which decides when a composite must be drawn again.
    enum class Motion : std::uint8_t {
        none,
        clock,   // The picture is a function of the leg's clock.
        stream,  // Pictures come from another thread, and may come late.
    };

    struct Playhead {
        /// Together, these two identify a playhead from one frame to the next.
        const void* viewer = nullptr;
        std::size_t lane = 0;
        /// The position in its file, counting every loop. It is 0 for an image with no file.
        double seconds = 0;
        bool runs_backwards = false;
        /// Otherwise it stops at the end that it runs to.
        bool loops = true;
        /// It has jumped here, so its last step says nothing of its next.
        bool is_after_seek = false;
        /// The time on the leg's clock.
        double clock_seconds = 0;
    };

    struct Frame {
        /// Null leaves the binding with no image.
        const gpu::Picture* picture = nullptr;
        /// The part of the picture that is shown, from its top left corner.
        Size size;
        Clip::Texels texels = Clip::Texels::rgba;
        /// The picture has one channel, which says how much of each pixel is white, and `texels` does not apply. If
        /// `size` is wider than the picture, the rest goes on in rows below. Each row repeats the last column of the
        /// one before, so that filtering shows no seam.
        bool is_coverage = false;
    };

    virtual ~ImageFeed() = default;

    /// Records whatever makes the picture. A compositor calls it once a frame for each playhead that is visible, and
    /// has used the picture before another compositor calls it.
    [[nodiscard]] virtual Frame draw(gpu::Commands& commands, gpu::UniformStream& uniforms,
                                     const Playhead& playhead) = 0;
    /// Is called in place of draw() while the image is not visible. Returns whether draw() would be up to date.
    virtual bool prefetch(const Playhead& /*playhead*/) { return true; }

    [[nodiscard]] virtual Motion motion() const = 0;
    /// The seconds after which a video's picture repeats. Any thread may ask.
    [[nodiscard]] virtual std::optional<double> length_s() const { return std::nullopt; }
    /// The probe's estimate of one draw(), in pixels of a plain textured draw.
    [[nodiscard]] virtual double cost_in_pixels() const { return 0; }
};

/// A feed that always gives the same texture, or with null none.
class TextureFeed final : public ImageFeed {
public:
    explicit TextureFeed(std::shared_ptr<const gpu::Picture> picture) : picture_(std::move(picture)) {}

    Frame draw(gpu::Commands& /*commands*/, gpu::UniformStream& /*uniforms*/, const Playhead& /*playhead*/) override {
        return {.picture = picture_.get(), .size = picture_ ? picture_->size() : Size{}};
    }
    [[nodiscard]] Motion motion() const override { return Motion::none; }

private:
    std::shared_ptr<const gpu::Picture> picture_;
};

/// What a kind may use to make one binding's feed.
struct FeedContext {
    using Cache = WeakCache<std::pair<std::type_index, std::string>, void>;

    /// Returns the T that a living plan holds under this key, or else what `make` returns: a shared_ptr or a Result of
    /// one.
    template <class T, class Make>
    [[nodiscard]] Result<std::shared_ptr<T>> shared(std::string key, const Make& make) const {
        const auto make_as_t = [&]() -> Result<std::shared_ptr<T>> { return make(); };
        return std::static_pointer_cast<T>(LIMN_TRY(cache.find_or_make({typeid(T), std::move(key)}, make_as_t)));
    }

    /// Warns that the image cannot be shown, and returns the null that says so. The rest of the scene still plays.
    [[nodiscard]] std::nullptr_t leave_dark(const Error& cause) const {
        warnings.push_back(cause.message + "; its regions stay dark");
        return nullptr;
    }

    gpu::Device& device;
    const scene::ImageInput& input;
    /// The open `input.file`. It is null if the input names none, or if `file_error` says why it cannot be opened.
    std::shared_ptr<MediaFile> file;
    const Error* file_error = nullptr;
    const OpenVideo& open_video;
    SurfaceMaps& surface_maps;
    /// Has an earlier binding drawn by itself in each frame, and returns the texture that holds its light.
    std::function<Result<std::shared_ptr<const gpu::Picture>>(std::size_t binding)> light_of;
    Cache& cache;
    std::vector<std::string>& warnings;
};

/// An image source that a plan can draw.
class DrawableSource : public scene::ImageSource {
public:
    /// Runs while a plan is built, perhaps on two threads at once, and may be slow. It must take all the GPU memory
    /// that the feed needs. An error refuses the scene; for a fault that should only warn, return
    /// `context.leave_dark()`.
    [[nodiscard]] virtual Result<std::shared_ptr<ImageFeed>> make_feed(const FeedContext& context) const = 0;
    /// How clients are to class the warnings of make_feed().
    [[nodiscard]] virtual Problem::Kind warning_kind() const { return Problem::Kind::clip; }
};

}  // namespace limn::render
