#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "scene/wgsl_text.hpp"

namespace limn::render {

/// A compiler's complaint, at its place in WgslText::code().
struct ShaderProblem {
    /// From 1. The line is 0 where the problem has no one place.
    std::size_t line = 0;
    std::size_t column = 0;
    std::string cause;

    [[nodiscard]] static std::optional<ShaderProblem> in_imports_of(const scene::WgslText& wgsl);
    /// At its place in the text as typed. One in an import stands on the `#import`, and its cause says where it is.
    [[nodiscard]] ShaderProblem as_typed(const scene::WgslText& wgsl) const;
    /// "origin: line 3:9: cause", and under it the line itself.
    [[nodiscard]] std::string describe(std::string_view origin, const scene::WgslText& wgsl) const;
};

/// A whole shader: the names that effects rely on, a stage with the entry points, then the user's text.
class EffectShader {
public:
    /// With no stage, the one that draws by coverage. It must not outlive `wgsl`.
    explicit EffectShader(const scene::WgslText& wgsl, std::optional<std::string_view> stage = {});

    [[nodiscard]] const std::string& text() const { return text_; }

    [[nodiscard]] ShaderProblem explain(std::string_view compiler_message) const;

private:
    const scene::WgslText& wgsl_;
    std::string text_;
    std::size_t lines_before_user_ = 0;
};

}  // namespace limn::render
