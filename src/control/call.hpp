#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "formats/json.hpp"

namespace limn::control {

/// What the engine remembers of one client. For the control thread.
struct Peer {
    /// From 1.
    std::uint64_t id = 0;
    engine::Actor actor = engine::Actor::agent;
    /// Must not wait. An event may be dropped.
    std::function<void(std::string)> send_event;
    std::function<void(std::string)> send_picture;
    /// Where the engine can be reached.
    std::function<std::vector<std::string>()> urls;
};

/// One request, on the control thread. A method reads its params, calls check(), and only then changes anything.
/// It returns an error, or else sees to it that `reply` is called once, now or later.
struct Call {
    engine::Engine& engine;
    Peer& peer;
    json::Node params;
    const Report& report;
    engine::Reply reply;

    /// Fails if any param that has been read was wrong.
    [[nodiscard]] Result<> check() const {
        if (report.failed()) return fail(Code::invalid, "{}", report.text());
        return {};
    }

    [[nodiscard]] Result<> answer(nlohmann::json result) const {
        reply(std::move(result));
        return {};
    }

    [[nodiscard]] engine::Side leg(std::string_view key = "leg") const {
        if (!params[key].is_set()) return engine::Side::design;
        return params[key].choice<engine::Side>("leg", engine::side_names).value_or(engine::Side::design);
    }

    [[nodiscard]] engine::EditController::Requester requester() const { return {peer.actor, reply}; }
};

[[nodiscard]] inline std::string_view name_of(engine::Side side) {
    return engine::side_names[std::to_underlying(side)];
}

}  // namespace limn::control
