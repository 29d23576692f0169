#include "scene/wgsl_text.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace limn::scene {
namespace {

struct Token {
    std::string_view text;  // A whole word or number, or one other character.
    std::size_t line;
    int braces;  // How many are open around it.
};

std::string without_comments(std::string text) {
    int open_blocks = 0;  // WGSL's block comments nest.
    std::size_t block_start = 0;
    const auto blank = [&](std::size_t from, std::size_t to) {
        std::ranges::replace_if(std::span(text).subspan(from, to - from), [](char c) { return c != '\n'; }, ' ');
    };
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        const std::string_view pair = std::string_view(text).substr(i, 2);
        if (pair == "//" && open_blocks == 0) {
            const std::size_t end = std::min(text.find_first_of("\r\n", i), text.size());
            blank(i, end);
            i = end;
        } else if (pair == "/*") {
            if (open_blocks++ == 0) block_start = i;
            ++i;
        } else if (pair == "*/" && open_blocks > 0) {
            if (--open_blocks == 0) blank(block_start, i + 2);
            ++i;
        }
    }
    // A comment that never ends must not swallow what follows it in silence: its '/' stays, as a syntax error.
    if (open_blocks > 0) blank(block_start + 1, text.size());
    return text;
}

std::vector<Token> tokens_of(std::string_view code) {
    std::vector<Token> tokens;
    std::size_t line = 1;
    int braces = 0;
    while (!code.empty()) {
        const auto word_length = std::ranges::find_if_not(code, is_word_character) - code.begin();
        const std::string_view text = code.substr(0, std::max<std::size_t>(word_length, 1));
        code.remove_prefix(text.size());
        if (text == "\n") ++line;
        if (text == "}") --braces;
        if (std::isspace(static_cast<unsigned char>(text[0])) == 0) tokens.push_back({text, line, braces});
        if (text == "{") ++braces;
    }
    return tokens;
}

/// `rest` follows a declaring keyword. `var` may have an address space before its name.
const Token* declared_name(std::span<const Token> rest) {
    constexpr std::size_t longest_address_space = 6;
    auto name = rest.begin();
    if (name != rest.end() && name->text == "<") {
        const auto space = rest.first(std::min(rest.size(), longest_address_space));
        name += std::ranges::find(space, ">", &Token::text) - space.begin();
        if (name != rest.end()) ++name;
    }
    return name != rest.end() ? &*name : nullptr;
}

/// `rest` follows a function's name.
bool uses_second_argument(std::span<const Token> rest) {
    const auto body = std::ranges::find(rest, "{", &Token::text);
    const auto first_colon = std::ranges::find(rest.begin(), body, ":", &Token::text);
    if (first_colon == body) return false;
    const auto second_colon = std::ranges::find(first_colon + 1, body, ":", &Token::text);
    if (second_colon == body) return false;
    const std::string_view name = (second_colon - 1)->text;
    for (auto token = body + 1; token != rest.end() && token->braces > 0; ++token) {
        if (token->text == name && (token - 1)->text != ".") return true;
    }
    return false;
}

}  // namespace

bool is_word_character(unsigned char c) {
    return c == '_' || c >= 0x80 || std::isalnum(c) != 0;
}

WgslText::WgslText(std::string text) : text_(std::move(text)), code_(without_comments(text_)), hash_(fnv1a64(text_)) {
    constexpr Names<6> declaring{"fn", "const", "var", "struct", "alias", "override"};
    const std::vector<Token> tokens = tokens_of(code_);
    for (std::span rest(tokens); !rest.empty(); rest = rest.subspan(1)) {
        const Token& token = rest[0];
        if (is_word_character(token.text[0])) identifiers_.emplace(token.text);
        if (rest.size() > 2 && token.text == "state" && rest[2].text == "time") uses_raw_time_ = true;
        if (token.braces != 0 || !std::ranges::contains(declaring, token.text)) continue;
        const Token* name = declared_name(rest.subspan(1));
        if (name != nullptr && declaration_lines_.emplace(name->text, name->line).second && name->text == "effect") {
            uses_mask_argument_ = uses_second_argument(rest.subspan(2));
        }
    }
}

std::optional<std::size_t> WgslText::declaration_line(std::string_view name) const {
    const auto found = declaration_lines_.find(name);
    return found != declaration_lines_.end() ? std::optional(found->second) : std::nullopt;
}

bool WgslText::uses_derivatives() const {
    return std::ranges::any_of(identifiers_, [](const std::string& name) {
        return name.starts_with("dpdx") || name.starts_with("dpdy") || name.starts_with("fwidth");
    });
}

}  // namespace limn::scene
