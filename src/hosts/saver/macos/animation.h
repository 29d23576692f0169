#pragma once

#import <CoreVideo/CoreVideo.h>
#import <QuartzCore/QuartzCore.h>

#include <memory>
#include <mutex>
#include <optional>

#include "gpu/surface_output.hpp"
#include "hosts/saver/macos/lifecycle.hpp"
#include "hosts/saver/saver.hpp"

namespace limn::hosts {

/// A saver that draws on a display link's thread. The main thread makes, calls and destroys it.
class Animation {
public:
    /// It draws nothing until keep_linked() has found a display.
    [[nodiscard]] static Result<std::unique_ptr<Animation>> create(CALayer* layer);
    /// Waits for a frame that is being drawn.
    ~Animation() { unlink(); }

    /// Makes a display link if there is none, or if it has stopped calling. Call it every so often.
    void keep_linked();
    void set_visible_size(Size pixels) { output_->set_visible_size(pixels); }

private:
    static CVReturn on_refresh(CVDisplayLinkRef, const CVTimeStamp*, const CVTimeStamp*, CVOptionFlags, CVOptionFlags*,
                               void* context);
    void draw();
    bool needs_new_link();
    void unlink();

    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<gpu::SurfaceOutput> output_;
    CVDisplayLinkRef link_ = nullptr;

    /// Held for the whole of a frame. It guards the members below it.
    std::mutex drawing_;
    std::optional<Saver> saver_;
    DisplayLinkWatchdog watchdog_;
    bool has_failed_ = false;
};

}  // namespace limn::hosts
