#include "hosts/supervisor/engine_args.hpp"

#include <cstdlib>
#include <utility>

namespace limn::hosts {
namespace {

constexpr std::string_view engine_flag = "--supervised-engine";
constexpr std::size_t argument_count = 10;

}  // namespace

std::vector<std::string> EngineArgs::argv() const {
    const DisplayName shown = display.value_or(DisplayName{.namesakes = 0});
    return {std::string(engine_flag),   std::to_string(std::to_underlying(start)),
            std::to_string(port),       shown.name,
            std::to_string(shown.rank), std::to_string(shown.namesakes),
            std::to_string(run),        shown.connector,
            is_windowed ? "1" : "0",    is_shared ? "1" : "0"};
}

std::optional<EngineArgs> EngineArgs::take(std::vector<std::string>& argv) {
    if (argv.size() < argument_count || argv[0] != engine_flag) return std::nullopt;
    const auto number = [&](std::size_t index) { return std::strtoul(argv[index].c_str(), nullptr, 10); };
    EngineArgs engine_args{.start = static_cast<show::StartKind>(number(1)),
                           .port = static_cast<std::uint16_t>(number(2)),
                           .run = static_cast<std::int64_t>(number(6)),
                           .is_windowed = number(8) != 0,
                           .is_shared = number(9) != 0};
    if (number(5) > 0)
        engine_args.display = {.name = argv[3], .connector = argv[7], .rank = number(4), .namesakes = number(5)};
    argv.erase(argv.begin(), argv.begin() + argument_count);
    return engine_args;
}

}  // namespace limn::hosts
