#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/knobs.hpp"
#include "base/transport.hpp"

namespace limn::show {

struct Look;
using LookPtr = std::shared_ptr<const Look>;

/// A scene, frozen with its shaders, pack and media, so that no later edit changes it. This is all that the show knows
/// of one. The engine's subclasses hold the content, and what draws it.
struct Look {
    Look() = default;
    Look(const Look&) = default;
    Look& operator=(const Look&) = delete;
    virtual ~Look() = default;

    /// Only a loaded look can be drawn.
    [[nodiscard]] bool is_loaded() const { return unloaded != nullptr; }
    /// A timed piece starts from 0 when it is taken, and keeps its own speed and tempo.
    [[nodiscard]] bool is_piece() const { return length_s.has_value(); }
    /// Its clock at time 0.
    [[nodiscard]] Transport beginning() const { return Transport::steady(0, bpm, first_beat_s); }

    /// The hash of its content.
    std::string id;
    double bpm = 120;
    double first_beat_s = 0;
    /// Set only in a timed piece, whether or not it is loaded.
    std::optional<double> length_s;
    /// These two are known once it is loaded. The sound is the piece's own, or a clip's.
    bool has_clips = false;
    bool has_sound = false;
    /// The mutes and opacities that a saved look starts with.
    Overrides overrides;
    /// In a loaded look, the same look without its GPU memory.
    LookPtr unloaded;
};

/// Saved looks by name, each frozen or with the reason why it could not be.
using FrozenLooks = std::map<std::string, Result<LookPtr>>;

[[nodiscard]] inline LookPtr without_gpu_memory(const LookPtr& look) {
    return look && look->is_loaded() ? look->unloaded : look;
}

[[nodiscard]] inline bool is_same_look(const LookPtr& a, const LookPtr& b) {
    return a && b && a->id == b->id;
}

}  // namespace limn::show
