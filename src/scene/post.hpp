#pragma once

#include <cstdint>
#include <memory>

#include "scene/effect.hpp"

/// The effects that work on a leg's whole picture.
namespace limn::scene {

enum class PostKind : std::uint8_t { bloom, crt };
inline constexpr Names<2> post_names{"bloom", "crt"};

/// The slots of their inputs.
namespace bloom_input {
enum : std::uint8_t { strength, threshold, radius };
}
namespace crt_input {
enum : std::uint8_t { scanlines, chroma, vignette, glitch };
}

/// Its name and inputs. It has no WGSL of its own.
[[nodiscard]] std::shared_ptr<const Effect> post_effect(PostKind kind);

}  // namespace limn::scene
