#include "render/naga_message.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/text.hpp"

namespace limn::render {
namespace {

using Wording = std::pair<std::string_view, std::string_view>;

constexpr std::string_view bad_return = "the value returned is not of the function's return type";

/// Drops the numbers of naga's inner expressions, such as " [12]".
std::string without_handles(std::string_view text) {
    std::string plain;
    for (auto open = text.find(" ["); open != std::string_view::npos; open = text.find(" [")) {
        const std::size_t close = text.find_first_not_of("0123456789", open + 2);
        const bool is_handle = close != std::string_view::npos && close > open + 2 && text[close] == ']';
        plain += text.substr(0, is_handle ? open : open + 2);
        text.remove_prefix(is_handle ? close + 1 : open + 2);
    }
    return plain += text;
}

std::string in_plain_words(std::string_view text) {
    constexpr std::array<Wording, 3> sentences{
        {{"`return` expression None", "the function can end without returning a value"},
         {"`return` expression Some", bad_return},
         {"match the type stored in", "the value assigned is not of the variable's type"}}};
    for (const auto& [theirs, ours] : sentences) {
        if (text.contains(theirs)) return std::string(ours);
    }
    std::string plain = without_handles(text);
    for (const auto& [kind, scalar] : {Wording{"Float", "f32"}, {"Sint", "i32"}, {"Uint", "u32"}}) {
        const std::string inner = fmt::format("Scalar {{ kind: {}, width: 4 }}", kind);
        plain = replaced(plain, fmt::format("(of type Scalar({}))", inner), scalar);
        for (const auto& [size, vector] : {Wording{"Bi", "vec2"}, {"Tri", "vec3"}, {"Quad", "vec4"}}) {
            plain = replaced(plain, fmt::format("(of type Vector {{ size: {}, scalar: {} }})", size, inner),
                             fmt::format("{}<{}>", vector, scalar));
        }
    }
    return replaced(plain, R"(found "")", "found the end of the file; is a '}' missing?");
}

std::size_t characters_in(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

NagaMessage NagaMessage::read(std::string_view text) {
    constexpr std::string_view bar = "│";
    constexpr std::string_view error_label = "error: ";
    NagaMessage message;
    std::string_view headline;
    std::string_view note;
    std::string_view last_line;
    std::size_t source_line = 0;
    std::size_t margin = 0;
    for (const std::string_view line : lines_of(text)) {
        const std::string_view words = trimmed(line);
        if (!words.empty()) last_line = words;
        if (words == bar) {
            // This spacer is as wide as the brackets that stand between the bar and the source.
            margin = characters_in(line.substr(line.find(bar))) + 1;
        } else if (words.starts_with(bar)) {
            const std::size_t caret = words.find('^');
            if (caret == std::string_view::npos || words.contains("╰")) continue;
            message.places.push_back(
                {source_line, std::max(characters_in(words.substr(0, caret)), margin) - margin + 1});
        } else if (words.contains(bar)) {
            std::from_chars(words.data(), words.data() + words.size(), source_line);
            if (words.contains("╭")) message.places.push_back({source_line, 1});
        } else if (words.starts_with("= ")) {
            note = words.substr(2);
        } else if (headline.empty() && words.contains(error_label)) {
            headline = words.substr(words.find(error_label) + error_label.size());
        }
    }
    // A validation error's notes lead from the function down to the fault, so the last one says it all.
    if (headline.ends_with("is invalid") && !note.empty()) headline = std::exchange(note, {});
    message.cause = in_plain_words(headline.empty() ? last_line : headline);
    message.is_bad_return = message.cause == bad_return;
    if (!note.empty()) message.cause += "; " + in_plain_words(note);
    return message;
}

}  // namespace limn::render
