#pragma once

#include <cstdint>
#include <memory>

#include "engine/show_folder.hpp"
#include "scene/effect_library.hpp"
#include "scene/scene.hpp"

namespace limn::engine {

/// A show's files, as they were at one moment.
struct Reading {
    enum class State : std::uint8_t {
        unreadable,  // The scene is malformed, or its pack does not load.
        unresolved,  // It names something that is missing or wrong.
        whole,       // It can play. There may still be errors in effects whose last good version stands in.
    };

    State state = State::unreadable;
    /// Unless whole, as much as could be read, or null: good only for finding more problems.
    std::shared_ptr<const scene::Scene> scene;
    Report report;
    FileStamps files;
};

/// Reads a show from disk, again and again. Parts whose files have not changed are shared with the last reading.
class ShowReader {
public:
    explicit ShowReader(ShowFolder show) : show_(std::move(show)), effects_(show_.effects) {}

    [[nodiscard]] Reading read();
    [[nodiscard]] const ShowFolder& show() const { return show_; }

private:
    std::shared_ptr<const surface::Pack> pack_at(const Path& folder, Reading& reading);

    ShowFolder show_;
    scene::EffectLibrary effects_;
    Path pack_folder_;
    std::shared_ptr<const surface::Pack> last_good_pack_;
    FileStamps pack_files_;
    Report pack_report_;
};

}  // namespace limn::engine
