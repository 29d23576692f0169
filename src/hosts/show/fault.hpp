#pragma once

#include <cstdint>
#include <optional>

#include "base/clock.hpp"
#include "engine/play/render_thread.hpp"

namespace limn::hosts {

/// A failure on purpose, to try out the supervisor: LIMN_FAULT=KIND[:SECONDS].
struct Fault {
    enum class Kind : std::uint8_t { crash, device_loss, stall };

    Kind kind = Kind::crash;
    double after_s = 5;

    [[nodiscard]] static Result<std::optional<Fault>> from_environment();

    void strike(gpu::Device& device, engine::RenderThread& render_thread) const;
};

}  // namespace limn::hosts
