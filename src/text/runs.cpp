#include "text/runs.hpp"

#include <fribidi/fribidi.h>
#include <utf8proc.h>

#include <algorithm>

namespace limn::text {
namespace {

bool is_line_break(std::int32_t code) {
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/// Spaces, digits, punctuation and marks take the script of the letter before them, or else of the first letter.
std::vector<hb_script_t> scripts_of(const Line& line) {
    const auto own_script = [](std::uint32_t code) { return hb_unicode_script(hb_unicode_funcs_get_default(), code); };
    const auto has_script = [&](std::uint32_t code) {
        const hb_script_t script = own_script(code);
        return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN;
    };
    const auto first = std::ranges::find_if(line, has_script);
    hb_script_t script = first != line.end() ? own_script(*first) : HB_SCRIPT_LATIN;
    std::vector<hb_script_t> scripts;
    scripts.reserve(line.size());
    for (const std::uint32_t code : line) {
        if (has_script(code)) script = own_script(code);
        scripts.push_back(script);
    }
    return scripts;
}

}  // namespace

std::vector<Line> decode_lines(std::string_view utf8) {
    constexpr std::size_t spaces_in_tab = 4;
    std::vector<Line> lines(1);
    while (!utf8.empty()) {
        std::int32_t code = 0;
        const auto bytes =
            utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(utf8.data()), std::ssize(utf8), &code);
        utf8.remove_prefix(bytes > 0 ? bytes : 1);
        if (bytes <= 0) code = 0xFFFD;
        if (code == '\r' && utf8.starts_with('\n')) continue;
        if (is_line_break(code)) {
            lines.emplace_back();
        } else if (code == '\t') {
            lines.back().insert(lines.back().end(), spaces_in_tab, ' ');
        } else if (utf8proc_category(code) != UTF8PROC_CATEGORY_CC) {
            lines.back().push_back(code);
        }
    }
    for (Line& line : lines) {
        while (!line.empty() && line.back() == ' ') line.pop_back();
    }
    return lines;
}

Result<std::vector<Run>> visual_runs(const Line& line) {
    const int length = static_cast<int>(line.size());
    std::vector<Run> runs;
    if (length == 0) return runs;
    std::vector<FriBidiCharType> types(length);
    std::vector<FriBidiBracketType> brackets(length);
    std::vector<FriBidiLevel> levels(length);
    std::vector<FriBidiStrIndex> from_left(length);
    std::ranges::generate(from_left, [index = 0]() mutable { return index++; });
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(line.data(), length, types.data());
    fribidi_get_bracket_types(line.data(), length, types.data(), brackets.data());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction, levels.data()) == 0 ||
        fribidi_reorder_line(0, types.data(), length, 0, direction, levels.data(), nullptr, from_left.data()) == 0)
        return fail(Code::system, "FriBidi could not order the text");

    const std::vector<hb_script_t> scripts = scripts_of(line);
    for (const int index : from_left) {
        const bool is_right_to_left = levels[index] % 2 != 0;
        Run* last = runs.empty() ? nullptr : &runs.back();
        if (last != nullptr && levels[last->start] == levels[index] && last->script == scripts[index] &&
            index == (is_right_to_left ? last->start - 1 : last->end)) {
            last->start = std::min(last->start, index);
            last->end = std::max(last->end, index + 1);
        } else {
            runs.push_back({index, index + 1, scripts[index], is_right_to_left});
        }
    }
    return runs;
}

}  // namespace limn::text
