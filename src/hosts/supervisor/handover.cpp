#include "hosts/supervisor/handover.hpp"

#include <cstdlib>
#include <utility>

namespace limn::hosts {
namespace {

constexpr std::string_view engine_flag = "--supervised-engine";
constexpr std::size_t word_count = 6;

}  // namespace

std::vector<std::string> Handover::words() const {
    const DisplayName shown = display.value_or(DisplayName{.namesakes = 0});
    return {std::string(engine_flag),   std::to_string(std::to_underlying(start)),
            std::to_string(port),       shown.name,
            std::to_string(shown.rank), std::to_string(shown.namesakes)};
}

std::optional<Handover> Handover::take(std::vector<std::string>& words) {
    if (words.size() < word_count || words[0] != engine_flag) return std::nullopt;
    const auto number = [&](std::size_t index) { return std::strtoul(words[index].c_str(), nullptr, 10); };
    Handover handover{.start = static_cast<engine::StartKind>(number(1)),
                      .port = static_cast<std::uint16_t>(number(2))};
    if (number(5) > 0) handover.display = {.name = words[3], .rank = number(4), .namesakes = number(5)};
    words.erase(words.begin(), words.begin() + word_count);
    return handover;
}

}  // namespace limn::hosts
