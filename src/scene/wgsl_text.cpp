#include "scene/wgsl_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "base/limits.hpp"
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

/// The name that `rest` begins by declaring at module level, or null.
const Token* declaration_at(std::span<const Token> rest) {
    constexpr Names<6> declaring{"fn", "const", "var", "struct", "alias", "override"};
    const bool declares = rest[0].braces == 0 && std::ranges::contains(declaring, rest[0].text);
    return declares ? declared_name(rest.subspan(1)) : nullptr;
}

void add_declared(std::string_view code, std::set<std::string>& names) {
    const std::vector<Token> tokens = tokens_of(code);
    for (std::span rest(tokens); !rest.empty(); rest = rest.subspan(1)) {
        if (const Token* name = declaration_at(rest)) names.emplace(name->text);
    }
}

/// A helper that a later limn adds must not clash with what a show has written, so the helper gives way.
void move_bundled_names_aside(std::span<const WgslText::Part> imports, std::span<std::string> codes,
                              std::string_view own_code) {
    std::set<std::string> own;
    std::set<std::string> bundled;
    add_declared(own_code, own);
    for (std::size_t i = 0; i < codes.size(); ++i) add_declared(codes[i], imports[i].is_bundled ? bundled : own);
    for (const std::string& name : bundled) {
        for (std::size_t i = 0; own.contains(name) && i < codes.size(); ++i) {
            if (imports[i].is_bundled) codes[i] = renamed(codes[i], name, name + "_as_bundled");
        }
    }
}

/// `rest` follows a function's name.
bool uses_second_argument(std::span<const Token> rest) {
    const auto body = std::ranges::find(rest, "{", &Token::text);
    const auto first_colon = std::ranges::find(rest.begin(), body, ":", &Token::text);
    if (first_colon == body || body == rest.end()) return false;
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

std::string renamed(std::string_view code, std::string_view name, std::string_view with) {
    std::string changed;
    std::size_t copied = 0;
    for (auto at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        if ((at > 0 && is_word_character(code[at - 1])) || (end < code.size() && is_word_character(code[end])))
            continue;
        changed.append(code.substr(copied, at - copied)).append(with);
        copied = end;
    }
    return changed.append(code.substr(copied));
}

WgslText::WgslText(std::string text, const FindImport& find_import)
    : text_(std::move(text)), code_(without_comments(text_)), hash_(fnv1a64(text_)) {
    add_imports(find_import ? find_import : [](const std::string& name) { return bundled_import(name); });
    read_words();
}

void WgslText::add_imports(const FindImport& find_import) {
    std::vector<std::string> codes;
    // Lines of the text can be placed in the code only once all that goes before it is known.
    std::optional<Fault> own_fault;
    const auto follow = [&](const Directive& directive, std::size_t asked_on) -> Result<> {
        const std::string name = LIMN_TRY(directive.name);
        if (std::ranges::contains(imports_, name, &Import::name)) return {};
        if (imports_.size() == limits::imports)
            return fail(Code::too_large, "is over the limit of {} imports", limits::imports);
        imports_.push_back({LIMN_TRY(find_import(name)), asked_on});
        return {};
    };
    for (const Directive& directive : take_directives(code_)) {
        const auto followed = follow(directive, directive.line);
        if (!followed && !own_fault) own_fault = {directive.line, followed.error().message};
    }
    // NOLINTNEXTLINE(modernize-loop-convert): following an import adds to the list.
    for (std::size_t i = 0; i < imports_.size(); ++i) {
        std::string& code = codes.emplace_back(without_comments(imports_[i].text) + '\n');
        imports_[i].lines_before = lines_before_text_;
        hash_ = fnv1a64(imports_[i].text, hash_);
        for (const Directive& directive : take_directives(code)) {
            const auto followed = follow(directive, imports_[i].asked_on);
            if (!followed && !fault_) fault_ = {lines_before_text_ + directive.line, followed.error().message};
        }
        // The compiler would blame whatever comes next.
        if (std::ranges::count(code, '{') > std::ranges::count(code, '}') && !fault_)
            fault_ = {lines_before_text_ + lines_of(trimmed(code)).size(), "a '}' is missing by the end of the file"};
        lines_before_text_ += std::ranges::count(code, '\n');
    }
    if (own_fault) fault_ = {lines_before_text_ + own_fault->line, own_fault->cause};
    if (codes.empty()) return;
    move_bundled_names_aside(imports_, codes, code_);
    for (const std::string& code : codes | std::views::reverse) code_.insert(0, code);
}

void WgslText::read_words() {
    const std::vector<Token> tokens = tokens_of(code_);
    for (std::span rest(tokens); !rest.empty(); rest = rest.subspan(1)) {
        const Token& token = rest[0];
        if (is_word_character(token.text[0])) identifiers_.emplace(token.text);
        if (rest.size() > 2 && token.text == "state" && rest[2].text == "time") uses_raw_time_ = true;
        const Token* name = declaration_at(rest);
        if (name != nullptr && declaration_lines_.emplace(name->text, name->line).second && name->text == "effect") {
            uses_mask_argument_ = uses_second_argument(rest.subspan(2));
        }
    }
}

std::optional<std::size_t> WgslText::declaration_line(std::string_view name) const {
    const auto found = declaration_lines_.find(name);
    return found != declaration_lines_.end() ? std::optional(found->second) : std::nullopt;
}

SurfaceMapSet WgslText::surface_maps() const {
    using enum SurfaceMap;
    constexpr auto readers = std::to_array<std::pair<std::string_view, SurfaceMap>>({{"surface_color", color},
                                                                                     {"surface_detail", detail},
                                                                                     {"surface_has_photo", detail},
                                                                                     {"surface_edge", edge},
                                                                                     {"surface_line", line},
                                                                                     {"surface_depth", depth},
                                                                                     {"surface_has_depth", depth},
                                                                                     {"surface_normal", normal}});
    SurfaceMapSet maps;
    for (const auto& [name, map] : readers) {
        if (borrows(name)) maps.insert(map);
    }
    return maps;
}

bool WgslText::uses_derivatives() const {
    return std::ranges::any_of(identifiers_, [](const std::string& name) {
        return name.starts_with("dpdx") || name.starts_with("dpdy") || name.starts_with("fwidth");
    });
}

}  // namespace limn::scene
