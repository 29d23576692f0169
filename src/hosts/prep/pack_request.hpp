#pragma once

#include "prep/pack/params.hpp"
#include "prep/pack/stroke_painter.hpp"

/// The pack's methods of the protocol. Each gives the method's result.
namespace limn::hosts {

/// One request of an engine, with what it works on.
struct PackRequest {
    /// As the engine sent it.
    const nlohmann::json& message;
    prep::Params params;
    /// It holds a pack.
    const prep::PackFolder& folder;
    prep::Segmenter& segmenter;
    prep::StrokePainter& painter;
    /// A refusal's `data`.
    nlohmann::json& error_data;
};

// These are in pack_queries.cpp, and change nothing.
[[nodiscard]] Result<nlohmann::json> answer_select(const PackRequest& request);
[[nodiscard]] Result<nlohmann::json> answer_prepare(const PackRequest& request);
[[nodiscard]] Result<nlohmann::json> answer_outline(const PackRequest& request);
[[nodiscard]] Result<nlohmann::json> answer_propose(const PackRequest& request);
[[nodiscard]] Result<nlohmann::json> answer_similar(const PackRequest& request);

// These are in pack_changes.cpp, and save the pack. The caller adds the new pack's `hash`.
[[nodiscard]] Result<nlohmann::json> answer_edit(const PackRequest& request);
[[nodiscard]] Result<nlohmann::json> answer_import(const PackRequest& request);

}  // namespace limn::hosts
