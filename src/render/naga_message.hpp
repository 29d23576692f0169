#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace limn::render {

/// An error of wgpu's shader compiler, which comes only as a drawing for a terminal:
///
///     Shader validation error: Function [9] 'effect' is invalid
///         ┌─ effect:179:1
///         │
///     179 │ ╭ fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
///     180 │ │     return vec4(uv, mask);
///         │ │            ^^^^^^^^^^^^^^ naga::ir::Expression [2]
///         = Composing expects 4 components but 3 were given
struct NagaMessage {
    /// From 1, in the whole shader.
    struct Place {
        std::size_t line = 0;
        std::size_t column = 1;
    };

    [[nodiscard]] static NagaMessage read(std::string_view text);

    /// What the drawing points at, from the top. Where it marks a function, that comes before the fault in it.
    std::vector<Place> places;
    /// In an author's terms, without the compiler's inner names.
    std::string cause;
    /// For this fault the drawing shows where the value was made, which may be well above its `return`.
    bool is_bad_return = false;
};

}  // namespace limn::render
