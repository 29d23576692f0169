#include "render/effect_shader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <vector>

#include "base/text.hpp"
#include "render/shader_files.hpp"

namespace limn::render {
namespace {

constexpr std::string_view signature = "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32>";

/// limn's own names, moved out of the way of the user's.
std::string with_free_prefix(std::string prelude, std::string_view user_code) {
    constexpr std::string_view usual = "limn_";
    std::string prefix(usual);
    for (int attempt = 0; user_code.contains(prefix); ++attempt) prefix = fmt::format("limn{}_", attempt);
    for (auto at = prelude.find(usual); at != std::string::npos; at = prelude.find(usual, at + prefix.size())) {
        prelude.replace(at, usual.size(), prefix);
    }
    return prelude;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line);
    return lines;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::size_t leading_number(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// naga's words without the numbers of its inner expressions, such as "[12]", which mean nothing to an author.
std::string without_handles(std::string_view text) {
    std::string plain(text);
    for (auto open = plain.find('['); open != std::string::npos; open = plain.find('[', open + 1)) {
        const std::size_t close = plain.find_first_not_of("0123456789", open + 1);
        if (close == std::string::npos || close == open + 1 || plain[close] != ']') continue;
        const std::size_t from = open > 0 && plain[open - 1] == ' ' ? open - 1 : open;
        plain.erase(from, close + 1 - from);
        open = from - 1;
    }
    return plain;
}

/// A marked stretch of source in one of naga's drawings:
///     12 │     let x = y;
///        │             ^ unknown identifier
struct Mark {
    std::size_t line = 0;
    std::size_t column = 1;
    std::string_view label;
};

struct Drawing {
    std::string_view headline;
    std::vector<Mark> marks;
    std::vector<std::string_view> notes;
};

Drawing read_drawing(std::string_view message) {
    constexpr std::string_view gutter = "│";
    Drawing drawing;
    std::size_t source_line = 0;
    std::size_t margin = 2;  // Wider where the drawing brackets a stretch of several lines.
    if (message.contains("╭")) margin = 4;
    for (const std::string_view line : lines_of(message)) {
        const std::string_view text = trimmed(line);
        const std::size_t bar = text.find(gutter);
        if (bar != std::string_view::npos && bar > 0) {
            source_line = leading_number(text);
        } else if (const std::size_t caret = text.find('^'); bar == 0 && caret != std::string_view::npos) {
            // The line that closes a bracket marks a whole function or block.
            if (text.contains("╰") || text.contains("╭")) continue;
            const auto characters_before = static_cast<std::size_t>(
                std::ranges::count_if(text.substr(0, caret), [](char c) { return (c & 0xC0) != 0x80; }));
            drawing.marks.push_back({.line = source_line,
                                     .column = std::max(characters_before, margin) - margin + 1,
                                     .label = trimmed(text.substr(text.rfind('^') + 1))});
        } else if (text.starts_with("= ")) {
            drawing.notes.push_back(text.substr(2));
        } else if (const std::size_t at = text.find("error: ");
                   drawing.headline.empty() && at != std::string_view::npos) {
            drawing.headline = text.substr(at + std::string_view("error: ").size());
        }
    }
    return drawing;
}

}  // namespace

std::string ShaderProblem::describe(std::string_view origin, const scene::WgslText& wgsl) const {
    const auto lines = lines_of(wgsl.text());
    if (line == 0 || line > lines.size()) return fmt::format("{}: {}", origin, cause);
    return fmt::format("{}: line {}:{}: {}\n    {}", origin, line, column, cause,
                       printable(trimmed(lines[line - 1]), 160));
}

EffectShader::EffectShader(const scene::WgslText& wgsl, std::optional<std::string_view> stage) : wgsl_(wgsl) {
    std::string prelude = fmt::format("{}{}const limn_uses_derivatives = {};\n", text_of(shader_files, "contract.wgsl"),
                                      stage.value_or(text_of(shader_files, "coverage.wgsl")), wgsl.uses_derivatives());
    if (!wgsl.declaration_line("cycle")) prelude += text_of(shader_files, "cycle.wgsl");
    lines_before_user_ = std::ranges::count(prelude, '\n');
    text_ = with_free_prefix(std::move(prelude), wgsl.code()) + wgsl.code();
    // naga draws a tab as several columns.
    std::ranges::replace(text_, '\t', ' ');
}

ShaderProblem EffectShader::explain(std::string_view compiler_message) const {
    const Drawing drawing = read_drawing(compiler_message);
    const auto effect_line = wgsl_.declaration_line("effect");
    const auto is_users = [&](const Mark& mark) { return mark.line > lines_before_user_; };
    const auto marks = drawing.marks | std::views::reverse;
    const auto mark = std::ranges::find_if(marks, is_users);
    const bool in_users_text = mark != marks.end();

    const bool at_our_call =
        compiler_message.contains("effect(pixel / state.resolution.xy, mask)") || compiler_message.contains("_light'");
    if (!in_users_text && !effect_line)
        return {.cause = fmt::format("there is no effect function; write {}", signature)};
    if (at_our_call && effect_line) {
        return {.line = *effect_line, .column = 1, .cause = fmt::format("the effect must be {}", signature)};
    }

    // A validation error's notes lead from the function down to the fault, so the last one says most.
    std::string cause(drawing.headline);
    if (!drawing.notes.empty()) {
        cause = cause.ends_with("is invalid") ? std::string(drawing.notes.back())
                                              : fmt::format("{}; {}", cause, drawing.notes.back());
    }
    if (cause.empty())
        cause =
            trimmed(lines_of(trimmed(compiler_message.substr(0, compiler_message.find_last_not_of("\n ") + 1))).back());
    ShaderProblem problem{.cause = printable(without_handles(cause), 400)};
    if (in_users_text) {
        problem.line = mark->line - lines_before_user_;
        problem.column = mark->column;
    }
    return problem;
}

}  // namespace limn::render
