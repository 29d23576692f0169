#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/store/frozen_scene.hpp"

namespace limn::engine {

/// The last two looks that proved themselves on live, frozen. For one thread at a time.
class RestartPoints {
public:
    RestartPoints(ShowFolder show, RepairPolicy repair_policy, Report& report);

    [[nodiscard]] static Path file_of(const ShowFolder& show) { return show.state_dir() / "live.json"; }

    [[nodiscard]] std::size_t count() const { return looks_.size(); }
    /// 0 is the latest. `at_hand` is used if it is the look's pack, and may be null.
    [[nodiscard]] ParsedScene restore(std::size_t age, const std::shared_ptr<const surface::Pack>& at_hand) const;

    [[nodiscard]] Result<> add(const scene::Scene& scene);
    /// Drops the latest, if there is one before it.
    [[nodiscard]] Result<> fall_back();

private:
    [[nodiscard]] Result<> save();

    ShowFolder show_;
    Freezer freezer_;
    /// As JSON, the latest first.
    std::vector<std::string> looks_;
    bool is_saved_ = true;
};

}  // namespace limn::engine
