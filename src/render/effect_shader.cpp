#include "render/effect_shader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "base/text.hpp"
#include "render/naga_message.hpp"
#include "render/shader_files.hpp"

namespace limn::render {
namespace {

constexpr std::string_view signature = "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32>";

/// limn's own names, moved out of the way of the user's.
std::string with_free_prefix(std::string_view prelude, std::string_view user_code) {
    constexpr std::string_view usual = "limn_";
    std::string prefix(usual);
    for (int attempt = 0; user_code.contains(prefix); ++attempt) prefix = fmt::format("limn{}_", attempt);
    return replaced(prelude, usual, prefix);
}

/// The names that an effect gets only if it has none of its own that are spelt so.
std::string shadowable_names(const scene::WgslText& wgsl) {
    std::string text;
    const auto add = [&](std::string_view file, std::initializer_list<std::string_view> names) {
        if (std::ranges::none_of(names, [&](std::string_view name) { return wgsl.names(name); })) return;
        std::string part(text_of(shader_files, file));
        for (const std::string_view name : names) {
            if (wgsl.declaration_line(name)) part = scene::renamed(part, name, fmt::format("limn_{}", name));
        }
        text += part;
    };
    add("cycle.wgsl", {"cycle"});
    add("selection.wgsl", {"selection_bbox"});
    add("plane.wgsl", {"plane_uv", "plane_size"});
    add("image.wgsl", {"sample_image", "image_at", "image_st", "sample_image_n", "image_at_n", "image_size_n",
                       "image_tex", "image_sampler"});
    add("surface.wgsl", {"surface_color", "surface_detail", "surface_edge", "surface_line", "surface_depth",
                         "surface_normal", "surface_has_photo", "surface_has_depth"});
    add("distance.wgsl", {"edge_distance", "path_distance", "path_length"});
    return text;
}

/// WGSL lets an effect declare its own `round`, which the prelude would then call. That one gets a capital, so that
/// lines and columns stay as they are.
std::string with_built_ins_free(const scene::WgslText& wgsl) {
    constexpr Names<14> called{"abs", "all", "bitcast", "clamp", "floor",  "fract", "length",
                               "max", "min", "pow",     "round", "select", "sign",  "sqrt"};
    std::string code = wgsl.code();
    for (const std::string_view name : called) {
        std::string changed(name);
        changed.back() = static_cast<char>(std::toupper(name.back()));
        if (wgsl.declaration_line(name)) code = scene::renamed(code, name, changed);
    }
    return code;
}

void move_to_next_return(ShaderProblem& problem, std::string_view code) {
    const auto lines = lines_of(code);
    for (std::size_t line = problem.line; line <= lines.size(); ++line) {
        const std::size_t at = lines[line - 1].find("return");
        if (at == std::string_view::npos) continue;
        problem.line = line;
        problem.column = at + 1;
        return;
    }
}

}  // namespace

std::optional<ShaderProblem> ShaderProblem::in_imports_of(const scene::WgslText& wgsl) {
    return wgsl.fault().transform([](const auto& fault) { return ShaderProblem{fault.line, 1, fault.cause}; });
}

ShaderProblem ShaderProblem::as_typed(const scene::WgslText& wgsl) const {
    if (line == 0) return *this;
    if (line > wgsl.lines_before_text()) return {line - wgsl.lines_before_text(), column, cause};
    const auto& import =
        *(std::ranges::lower_bound(wgsl.imports(), line, {}, &scene::WgslText::Part::lines_before) - 1);
    return {import.asked_on, 1,
            fmt::format("in {}: line {}:{}: {}", import.origin, line - import.lines_before, column, cause)};
}

std::string ShaderProblem::describe(std::string_view origin, const scene::WgslText& wgsl) const {
    const ShaderProblem typed = as_typed(wgsl);
    const auto lines = lines_of(wgsl.text());
    if (typed.line == 0 || typed.line > lines.size()) return fmt::format("{}: {}", origin, typed.cause);
    return fmt::format("{}: line {}:{}: {}\n    {}", origin, typed.line, typed.column, typed.cause,
                       printable(trimmed(lines[typed.line - 1]), 160));
}

EffectShader::EffectShader(const scene::WgslText& wgsl, std::optional<std::string_view> stage) : wgsl_(wgsl) {
    std::string prelude = fmt::format("{}{}const limn_uses_derivatives = {};\n", text_of(shader_files, "contract.wgsl"),
                                      stage.value_or(text_of(shader_files, "coverage.wgsl")), wgsl.uses_derivatives());
    prelude += shadowable_names(wgsl);
    lines_before_user_ = std::ranges::count(prelude, '\n');
    text_ = with_free_prefix(prelude, wgsl.code()) + with_built_ins_free(wgsl);
    // naga draws a tab as several columns.
    std::ranges::replace(text_, '\t', ' ');
}

ShaderProblem EffectShader::explain(std::string_view compiler_message) const {
    const NagaMessage message = NagaMessage::read(compiler_message);
    const auto innermost_first = message.places | std::views::reverse;
    const auto place =
        std::ranges::find_if(innermost_first, [&](const auto& at) { return at.line > lines_before_user_; });
    const bool is_in_users_text = place != innermost_first.end();

    const auto effect_line = wgsl_.declaration_line("effect");
    if (!effect_line && !is_in_users_text)
        return {.cause = fmt::format("there is no effect function; write {}", signature)};
    const bool is_at_our_call =
        compiler_message.contains("effect(pixel / state.resolution.xy, mask)") || compiler_message.contains("_light'");
    if (effect_line && is_at_our_call) {
        return {.line = *effect_line, .column = 1, .cause = fmt::format("the effect must be {}", signature)};
    }

    ShaderProblem problem{.cause = printable(message.cause, 400)};
    if (!is_in_users_text) return problem;
    problem.line = place->line - lines_before_user_;
    problem.column = place->column;
    if (message.is_bad_return) move_to_next_return(problem, wgsl_.code());
    return problem;
}

}  // namespace limn::render
