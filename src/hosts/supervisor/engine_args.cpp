#include "hosts/supervisor/engine_args.hpp"

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <utility>

namespace limn::hosts {
namespace {

constexpr std::string_view engine_flag = "--supervised-engine";
constexpr std::size_t argument_count = 11;

}  // namespace

std::string claims_text(std::span<const ClaimedDisplay> claims) {
    auto list = nlohmann::json::array();
    for (const auto& [choice, display] : claims)
        list.push_back({choice, display.name, display.connector, display.rank, display.namesakes});
    // A display's name comes from its firmware, and may not be UTF-8.
    return list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<ClaimedDisplay> claims_in(std::string_view text) {
    const auto list = nlohmann::json::parse(text, nullptr, false);
    std::vector<ClaimedDisplay> claims;
    for (const nlohmann::json& each : list) {
        if (!each.is_array() || each.size() != 5 || !each[0].is_string() || !each[1].is_string() ||
            !each[2].is_string() || !each[3].is_number() || !each[4].is_number())
            return {};
        claims.push_back({each[0], {.name = each[1], .connector = each[2], .rank = each[3], .namesakes = each[4]}});
    }
    return claims;
}

std::vector<std::string> EngineArgs::argv() const {
    const DisplayName shown = display.value_or(DisplayName{.namesakes = 0});
    return {std::string(engine_flag),   std::to_string(std::to_underlying(start)),
            std::to_string(port),       shown.name,
            std::to_string(shown.rank), std::to_string(shown.namesakes),
            std::to_string(run),        shown.connector,
            is_windowed ? "1" : "0",    is_shared ? "1" : "0",
            claims_text(claims)};
}

std::optional<EngineArgs> EngineArgs::take(std::vector<std::string>& argv) {
    if (argv.size() < argument_count || argv[0] != engine_flag) return std::nullopt;
    const auto number = [&](std::size_t index) { return std::strtoul(argv[index].c_str(), nullptr, 10); };
    EngineArgs engine_args{.start = static_cast<show::StartKind>(number(1)),
                           .port = static_cast<std::uint16_t>(number(2)),
                           .run = static_cast<std::int64_t>(number(6)),
                           .claims = claims_in(argv[10]),
                           .is_windowed = number(8) != 0,
                           .is_shared = number(9) != 0};
    if (number(5) > 0)
        engine_args.display = {.name = argv[3], .connector = argv[7], .rank = number(4), .namesakes = number(5)};
    argv.erase(argv.begin(), argv.begin() + argument_count);
    return engine_args;
}

}  // namespace limn::hosts
