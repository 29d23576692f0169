#include "base/text.hpp"

#include <fmt/format.h>
#include <boost/beast/core/detail/base64.hpp>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <ranges>
#include <utility>

namespace limn {
namespace {

bool same_letter(unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (std::size_t i = 0; i < a.size(); ++i) {
        std::size_t diagonal = std::exchange(row[0], i + 1);
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (same_letter(a[i], b[j]) ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line);
    return lines;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(space) + 1 - first);
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
}

std::string replaced(std::string_view text, std::string_view every, std::string_view with) {
    std::string result;
    for (auto at = text.find(every); at != std::string_view::npos; at = text.find(every)) {
        result.append(text.substr(0, at)).append(with);
        text.remove_prefix(at + every.size());
    }
    return result.append(text);
}

std::string printable(std::string_view text, std::size_t max_bytes) {
    std::size_t end = std::min(text.size(), max_bytes);
    const auto inside_character = [&] { return end < text.size() && (text[end] & 0xC0) == 0x80; };
    while (end > 0 && inside_character()) --end;
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
    return end < text.size() ? shown + "..." : shown;
}

std::string quote(std::string_view text) {
    return '"' + printable(text) + '"';
}

std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_compared = 64;
    if (typed.size() > longest_compared) return std::nullopt;
    std::optional<std::string_view> best;
    std::size_t too_far = typed.size() < 4 ? 2 : 3 + (typed.size() / 8);
    for (const std::string_view candidate : candidates) {
        if (candidate.size() > typed.size() + too_far) continue;
        const std::size_t distance = edit_distance(typed, candidate);
        if (distance < too_far) {
            too_far = distance;
            best = candidate;
        }
    }
    return best;
}

std::string advice(std::string_view typed, std::span<const std::string_view> candidates) {
    constexpr std::size_t max_shown = 16;
    if (candidates.empty()) return "there are none";
    const auto guess = nearest(typed, candidates);
    std::string text = guess ? fmt::format("did you mean {}? Valid: ", quote(*guess)) : "valid: ";
    for (std::size_t i = 0; i < std::min(candidates.size(), max_shown); ++i) {
        text += (i == 0 ? "" : ", ") + printable(candidates[i]);
    }
    if (candidates.size() > max_shown) text += fmt::format(" and {} more", candidates.size() - max_shown);
    return text;
}

std::string base64(std::string_view bytes) {
    namespace codec = boost::beast::detail::base64;
    std::string text(codec::encoded_size(bytes.size()), '\0');
    codec::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    bytes.resize(boost::beast::detail::base64::decode(bytes.data(), text.data(), text.size()).first);
    return bytes;
}

}  // namespace limn
