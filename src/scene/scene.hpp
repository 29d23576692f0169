#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/color.hpp"
#include "base/limits.hpp"
#include "formats/media_file.hpp"
#include "scene/driver.hpp"
#include "scene/effect.hpp"
#include "scene/image_source.hpp"
#include "scene/plane.hpp"
#include "scene/post.hpp"
#include "scene/soundtrack.hpp"
#include "surface/identity.hpp"

namespace limn::scene {

/// Narrows a binding to one of its members at a time.
struct Pick {
    /// A new choice each time this clock goes round. With none, the first choice stays.
    std::optional<Driver> rate;
    /// Indices into the binding's members, sorted by z: what a choice counts through.
    std::vector<std::uint32_t> by_depth;
};

/// Which of `count` members a binding picks in a cycle. A pure hash, so every run picks alike.
[[nodiscard]] std::size_t pick_choice(std::string_view binding_id, std::uint64_t cycle, std::size_t count);

/// A colour input that moves.
struct DrivenColor {
    std::size_t slot = 0;
    Driver driver;
};

/// One effect on some regions, with every name resolved.
struct Binding {
    std::string id;
    /// Sorted, each once.
    std::vector<surface::Slice> members;
    std::optional<Pick> pick;
    std::shared_ptr<const Effect> effect;
    std::array<Driver, limits::scalar_inputs> scalars;
    /// A driven one is here as it is at the last of its keys, for thumbnails.
    std::array<Color, limits::color_inputs> colors{};
    std::vector<DrivenColor> driven_colors;
    std::array<std::optional<ImageInput>, limits::image_inputs> images;
    Driver opacity{.amount = 1};
    /// The share of the surface's detail that its light is multiplied by.
    Driver detail;
    surface::Origin origin;
    /// The corners of the box round all its members.
    std::array<Uv, 2> extent{Uv{0, 0}, Uv{1, 1}};
    /// The scene's `plane`, or else that box.
    Plane plane;
    /// False if it has no image and its effect does not read the plane.
    bool needs_placement = true;

    /// Calls `visit` with the driver of each input, and not with those within them.
    template <class Visit>
    void each_driver(const Visit& visit) const {
        for (const Driver& scalar : scalars) visit(scalar);
        for (const DrivenColor& color : driven_colors) visit(color.driver);
        visit(opacity);
        visit(detail);
    }
    /// The keys in Scene::media of the files that it shows.
    [[nodiscard]] std::vector<Path> media_paths() const;
    /// The maps of the surface that drawing it reads, apart from its images.
    [[nodiscard]] SurfaceMapSet surface_maps() const;
};

/// One step of work on the light that the bindings have added up.
struct PostStage : Binding {
    PostKind kind = PostKind::bloom;
    /// Otherwise it has no members, and works on the whole canvas.
    bool is_selective = false;
};

/// What the surface does. It owns all that it names, so the only later edit that can change it is a write over a media
/// file that has not been kept.
struct Scene {
    std::shared_ptr<const surface::Pack> pack;
    Version version = Version::v2;
    Highlights highlights = Highlights::roll_off;
    double bpm = Transport().bpm;
    /// The time of the beat that starts the first bar.
    double first_beat_s = 0;
    /// Set only in a timed piece: its `length`, or else that of its sound.
    std::optional<double> length_s;
    std::optional<PieceSound> sound;
    /// Null if there is no sound, or it cannot be read.
    std::shared_ptr<const Soundtrack> soundtrack;
    std::vector<Marker> markers;
    std::vector<Binding> bindings;
    std::vector<PostStage> post;
    /// scene.json as typed.
    std::string text;
    /// What the paths in the text are from.
    Path folder;
    Path pack_folder;
    surface::Identity identity;
    /// Each file that it shows or plays, by its absolute path as the scene names it. The value is null if the file
    /// cannot be opened, and `media_errors` then says why.
    std::map<Path, std::shared_ptr<MediaFile>> media;
    std::map<Path, Error> media_errors;

    [[nodiscard]] std::size_t entry_count() const { return bindings.size() + post.size(); }
    /// Counts through the bindings, and then the post stages.
    [[nodiscard]] const Binding& entry(std::size_t index) const {
        return index < bindings.size() ? bindings[index] : post[index - bindings.size()];
    }

    /// Calls `visit` with every driver of every binding and post stage, each after those within it.
    template <class Visit>
    void each_driver_part(const Visit& visit) const {
        for (std::size_t index = 0; index < entry_count(); ++index)
            entry(index).each_driver([&](const Driver& driver) { driver.each_part(visit); });
    }

    /// Its clock at this time, when it has played from 0 at its own tempo.
    [[nodiscard]] Transport transport_at(double seconds) const { return Transport::steady(seconds, bpm, first_beat_s); }
    /// What its drivers hear at this time: its soundtrack or, if it has none, `live_input`.
    [[nodiscard]] Audio heard_at(double seconds, const Audio& live_input) const {
        return soundtrack ? soundtrack->at(seconds, length_s.value_or(Audio::never)) : live_input;
    }
    /// Whether it has a sound of its own, or a clip that plays its sound.
    [[nodiscard]] bool has_sound() const;
    /// Whether the two were read from the same text, effects, media and pack.
    [[nodiscard]] bool has_same_sources(const Scene& other) const;
};

}  // namespace limn::scene
