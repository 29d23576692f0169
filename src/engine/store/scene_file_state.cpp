#include "engine/store/scene_file_state.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "formats/json.hpp"

namespace limn::engine {
namespace {

Path file_of(const ShowFolder& show) {
    return show.state() / "scene_file.json";
}

std::optional<SceneFileState> read_state(const Path& file, Report& report) {
    const auto document = json::Document::read(file, report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    return SceneFileState{document->root()["seen"].integer(), document->root()["accepted"].integer(),
                          document->root()["left"].integer(0)};
}

}  // namespace

std::int64_t SceneFileState::hash_of(std::string_view text) {
    // Few enough bits for any reader of JSON to hold exactly.
    return static_cast<std::int64_t>(splitmix64(fnv1a64(text)) >> 11);
}

std::optional<SceneFileState> SceneFileState::read(const ShowFolder& show, RepairPolicy repair_policy, Report& report) {
    return read_saved(show, file_of(show), repair_policy, report, read_state);
}

Result<> SceneFileState::save(const ShowFolder& show) const {
    return save_file(show, file_of(show),
                     json::pretty({{"version", 1}, {"seen", seen}, {"accepted", accepted}, {"left", left}}));
}

}  // namespace limn::engine
