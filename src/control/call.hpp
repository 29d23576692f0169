#pragma once

#include <nlohmann/json.hpp>

#include "control/service.hpp"
#include "formats/json.hpp"

namespace limn::control {

/// Takes the answer to a request, on the control thread.
using Reply = std::function<void(Result<nlohmann::json>)>;
/// Refuses a request, with more keys for `error.data`, or null.
using RefuseWithData = std::function<void(const Error&, const nlohmann::json& data)>;

/// What the engine remembers of one client. For the control thread.
struct Peer {
    /// Counted from 1.
    std::uint64_t id = 0;
    engine::Actor actor = engine::Actor::agent;
    /// These must not wait. An event may be dropped.
    std::function<void(std::string)> send_event;
    std::function<void(std::string)> send_picture;
    /// Where the engine can be reached.
    std::function<std::vector<std::string>()> urls;
};

/// One request, on the control thread. A method reads its params, calls check(), and only then changes anything.
/// It returns an error, or else sees to it that the request is answered once, now or later.
struct Call {
    Service& service;
    engine::Engine& engine;
    Peer& peer;
    json::Node params;
    const Report& report;
    Reply reply;
    RefuseWithData refuse;

    /// Fails if any param that has been read was wrong.
    [[nodiscard]] Result<> check() const {
        if (report.failed()) return fail(Code::invalid_params, "{}", report.text());
        return {};
    }

    [[nodiscard]] Result<> answer(nlohmann::json result) const {
        reply(std::move(result));
        return {};
    }

    /// Answers with what `work` gives on the bulk queue.
    [[nodiscard]] Result<> answer_in_bulk(std::function<Result<nlohmann::json>()> work) const {
        engine.bulk().run(std::move(work), reply);
        return {};
    }

    /// Has limn-prep do the work. It calls `on_result` on the control thread, or else refuses the request.
    void ask_prep(PrepClient& client, const nlohmann::json& request,
                  std::function<void(nlohmann::json)> on_result) const;

    [[nodiscard]] show::Side leg(std::string_view key = "leg") const {
        if (!params[key].is_set()) return show::Side::design;
        return params[key].choice<show::Side>("leg", show::side_names).value_or(show::Side::design);
    }

    [[nodiscard]] show::Quantize quantize(show::Quantize fallback) const {
        if (!params["quantize"].is_set()) return fallback;
        return params["quantize"].choice<show::Quantize>("quantize", show::quantize_names).value_or(fallback);
    }

    /// The ambient light, if the params `on_surface` and `ambient` ask for a picture on the surface.
    [[nodiscard]] std::optional<double> ambient() const;

    /// The output that the param `output` names, or else the first. It fails as check() does.
    [[nodiscard]] Result<warp::PlacedOutput> chosen_output() const;

    /// For an edit. If it is accepted, the answer is `result`'s, or by default the APPLY shape.
    [[nodiscard]] engine::EditController::Requester requester(
        std::function<nlohmann::json(const engine::AppliedEdit&)> result = {}) const;
};

[[nodiscard]] inline std::string_view name_of(show::Side side) {
    return show::side_names[std::to_underlying(side)];
}

}  // namespace limn::control
