#include "scene/imports.hpp"

#include <algorithm>
#include <cctype>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/built_in_files.hpp"

namespace limn::scene {
namespace {

/// People bring quotes, brackets, an ending and a semicolon with them from other languages.
Result<std::string> imported_by(std::string_view directive) {
    constexpr std::string_view keyword = "#import";
    std::string_view name = directive.starts_with(keyword) ? trimmed(directive.substr(keyword.size())) : "";
    if (name.ends_with(';')) name = trimmed(name.substr(0, name.size() - 1));
    if (name.size() > 2 && name.find_first_of("\"'<") == 0 && name.find_last_of("\"'>") == name.size() - 1)
        name = name.substr(1, name.size() - 2);
    if (constexpr std::string_view ending = ".wgsl"; name.ends_with(ending)) name.remove_suffix(ending.size());
    if (is_effect_name(name)) return std::string(name);
    return fail(Code::invalid,
                "expected #import NAME, for a bundled helper or the file NAME.wgsl in the effects folder");
}

}  // namespace

Result<Import> bundled_import(const std::string& name, const std::vector<std::string>& own_names) {
    if (const std::string_view text = text_of(built_in_files, name + ".wgsl"); !text.empty())
        return Import{.name = name, .origin = "the bundled " + name, .text = std::string(text), .is_bundled = true};
    std::vector<std::string_view> names(own_names.begin(), own_names.end());
    for (const EmbeddedFile& file : built_in_files) {
        if (!file.path.contains('/')) names.push_back(file.path.substr(0, file.path.rfind('.')));
    }
    return fail(Code::not_found, "unknown import {}; {}", quote(name), advice(name, names));
}

std::vector<Directive> take_directives(std::string& code) {
    std::vector<Directive> directives;
    std::size_t number = 0;
    for (const std::string_view line : lines_of(code)) {
        ++number;
        if (!trimmed(line).starts_with('#')) continue;
        directives.push_back({number, imported_by(trimmed(line))});
        std::fill_n(code.begin() + (line.data() - code.data()), line.size(), ' ');
    }
    return directives;
}

bool is_effect_name(std::string_view name) {
    const auto allowed = [](unsigned char c) { return c == '_' || c == '-' || (c < 0x80 && std::isalnum(c) != 0); };
    return !name.empty() && name.size() <= limits::effect_name_length && std::ranges::all_of(name, allowed);
}

}  // namespace limn::scene
