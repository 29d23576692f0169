#include "pjlink/messages.hpp"

#include <boost/hash2/md5.hpp>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace limn::pjlink {
namespace {

std::string_view without_padding(std::string_view line) {
    using namespace std::string_view_literals;
    constexpr std::string_view padding = " \t\r\n\0"sv;
    line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
    return line.substr(0, line.find_last_not_of(padding) + 1);
}

std::vector<std::string_view> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    for (const auto word : std::views::split(text, ' ')) {
        if (!word.empty()) words.emplace_back(word.begin(), word.end());
    }
    return words;
}

std::optional<int> number_up_to(int max, std::string_view digits) {
    int number = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (problem != std::errc() || end != digits.data() + digits.size() || number < 0 || number > max)
        return std::nullopt;
    return number;
}

}  // namespace

std::optional<Greeting> parse_greeting(std::string_view line) {
    const std::vector<std::string_view> words = words_in(without_padding(line));
    if (words.size() < 2 || in_lower_case(words[0]) != "pjlink") return std::nullopt;
    if (words[1] == "0") return Greeting{};
    if (words[1] == "1" && words.size() == 3) return Greeting{std::string(words[2])};
    return std::nullopt;
}

std::string password_digest(std::string_view seed, std::string_view password) {
    boost::hash2::md5_128 hash;
    hash.update(seed.data(), seed.size());
    hash.update(password.data(), password.size());
    return to_string(hash.result());
}

std::optional<Reply> parse_reply(std::string_view line, std::string_view command) {
    line = without_padding(line);
    const std::string lower = in_lower_case(line);
    if (lower == "pjlink erra") return Reply{.kind = Reply::Kind::wrong_password};
    const std::string head = "%1" + in_lower_case(command) + '=';
    if (!lower.starts_with(head)) return std::nullopt;
    constexpr Names<5> refusals{"err1", "err2", "err3", "err4", "erra"};
    const auto refusal = std::ranges::find(refusals, std::string_view(lower).substr(head.size()));
    if (refusal != refusals.end()) return Reply{.kind = static_cast<Reply::Kind>(1 + (refusal - refusals.begin()))};
    return Reply{.value = std::string(without_padding(line.substr(head.size())))};
}

std::optional<Power> parse_power(std::string_view value) {
    return number_up_to(3, value).transform([](int number) { return static_cast<Power>(number); });
}

std::optional<std::vector<int>> parse_lamp_hours(std::string_view value) {
    constexpr std::size_t max_lamps = 8;
    constexpr int max_hours = 99999;
    // Each lamp has its hours, and then whether it is lit.
    const std::vector<std::string_view> words = words_in(value);
    if (words.empty() || words.size() % 2 != 0 || words.size() > 2 * max_lamps) return std::nullopt;
    std::vector<int> lamps;
    for (std::size_t index = 0; index < words.size(); index += 2) {
        const std::optional<int> hours = number_up_to(max_hours, words[index]);
        if (!hours || !number_up_to(1, words[index + 1])) return std::nullopt;
        lamps.push_back(*hours);
    }
    return lamps;
}

std::optional<PartHealth> parse_part_health(std::string_view value) {
    PartHealth parts{};
    if (value.size() != parts.size()) return std::nullopt;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::optional<int> level = number_up_to(2, value.substr(index, 1));
        if (!level) return std::nullopt;
        parts[index] = static_cast<Health>(*level);
    }
    return parts;
}

}  // namespace limn::pjlink
