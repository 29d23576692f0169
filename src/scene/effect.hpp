#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/color.hpp"
#include "base/text.hpp"
#include "formats/json.hpp"
#include "scene/color_rules.hpp"
#include "scene/wgsl_text.hpp"
#include "surface/origin.hpp"

namespace limn::scene {

/// Where an effect is drawn: where its mask is above 0, in the mask's box, or everywhere.
enum class Bounds : std::uint8_t { mask, region, canvas };
inline constexpr Names<3> bounds_names{"mask", "region", "canvas"};

struct Input {
    enum class Type : std::uint8_t { scalar, color, image };

    [[nodiscard]] bool is_scalar() const { return type == Type::scalar; }

    std::string name;
    Type type = Type::scalar;
    /// Each type is counted apart. This is the argument of `f_param`, `c_param` or `sample_image_n`.
    std::size_t slot = 0;
    double default_scalar = 0;
    Color default_color{0, 0, 0, 1};
    /// Hints for a control. They never clamp.
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> step;
    std::optional<std::string> unit;
    std::optional<std::string> widget;
    std::optional<std::string> description;
    /// For an image: the effect scrolls it through the binding's plane. See ImageInput::scrolls.
    bool scrolls = false;
};

/// How far past its bounds an effect may light, in uv.
struct Reach {
    double fixed = 0;
    /// The scalar slot whose current size is used instead.
    std::optional<std::size_t> slot;
};

struct Descriptor {
    std::vector<Input> inputs;
    std::optional<Bounds> bounds;
    Reach reach;
    /// For a binding that gives none.
    surface::Origin origin;
    std::optional<std::string> description;
    /// The `detail` that suits it, which tools give a new binding. A binding with none still has 0.
    double suggested_detail = 0;
};

struct Effect {
    enum class Kind : std::uint8_t { built_in, file, in_scene };

    Kind kind = Kind::file;
    std::string name;
    /// Leads each message about the shader: its file, or its place in the scene.
    std::string origin;
    std::shared_ptr<const WgslText> wgsl;
    Descriptor descriptor;
    /// descriptor.json as typed, if there is one.
    std::optional<std::string> descriptor_text;

    /// The declared bounds, or else what the text suggests. Vetting may still widen the latter.
    [[nodiscard]] Bounds bounds() const;
};

/// An effect from the text of its two files, of which the second may be missing. Null after an error.
[[nodiscard]] std::shared_ptr<const Effect> read_effect(const std::string& name, const Path& folder, WgslText wgsl,
                                                        const std::optional<std::string>& descriptor, Report& report);

/// Reads descriptor.json, or the same keys of an inline effect. `version` holds unless it states its own.
[[nodiscard]] Descriptor read_descriptor(const json::Node& node, Version version = Version::v1);

}  // namespace limn::scene
