#include "engine/store/restart_points.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace limn::engine {
namespace {

constexpr std::size_t max_looks = 2;

std::optional<std::vector<std::string>> read_looks(const Path& file, Report& report) {
    const auto text = read_text(file, limits::state_file_bytes);
    const auto document = json::Document::parse(text.value_or(""), file, report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    std::vector<std::string> looks;
    for (const json::Node& look : document->root()["looks"].items()) looks.push_back(look.raw().dump());
    return looks;
}

}  // namespace

RestartPoints::RestartPoints(ShowFolder show, RepairPolicy repair_policy, Report& report)
    : show_(std::move(show)),
      freezer_(show_, show_.state_dir() / "packs"),
      looks_(
          read_saved(show_, file_of(show_), repair_policy, report, read_looks).value_or(std::vector<std::string>())) {}

ParsedScene RestartPoints::restore(std::size_t age, const std::shared_ptr<const surface::Pack>& at_hand) const {
    return freezer_.thaw(nlohmann::json::parse(looks_.at(age)), "the restart point", at_hand);
}

Result<> RestartPoints::add(const scene::Scene& scene) {
    const std::string look(trimmed(json::line(LIMN_TRY(freezer_.freeze(scene)))));
    const bool is_new = looks_.empty() || looks_.front() != look;
    if (!is_new && is_saved_ && path_exists(file_of(show_))) return {};
    if (is_new) looks_.insert(looks_.begin(), look);
    looks_.resize(std::min(looks_.size(), max_looks));
    return save();
}

Result<> RestartPoints::fall_back() {
    if (looks_.size() < 2) return {};
    looks_.erase(looks_.begin());
    return save();
}

Result<> RestartPoints::save() {
    is_saved_ = false;
    auto looks = nlohmann::json::array();
    for (const std::string& look : looks_) looks.push_back(nlohmann::json::parse(look));
    LIMN_TRY(save_file(show_, file_of(show_), json::pretty({{"version", 1}, {"looks", looks}})));
    is_saved_ = true;
    return freezer_.drop_packs_but_those_of(looks);
}

}  // namespace limn::engine
