#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.hpp"
#include "playout/render_thread.hpp"

namespace limn::hosts {

/// A failure on purpose, to try out the supervisor: LIMN_FAULT=KIND[:SECONDS].
struct Fault {
    enum class Kind : std::uint8_t { crash, device_loss, stall, hang_control, hang_show, hang_edit, hang_bulk };

    Kind kind = Kind::crash;
    double after_s = 5;

    [[nodiscard]] static Result<std::optional<Fault>> from_environment();

    void trigger(gpu::Device& device, engine::Engine& engine, playout::RenderThread& render_thread) const;
};

}  // namespace limn::hosts
