#import "hosts/saver/macos/animation.h"

#include <utility>

#include "hosts/saver/macos/defaults.hpp"

namespace limn::hosts {

Result<std::unique_ptr<Animation>> Animation::create(CALayer* layer) {
    auto made = std::make_unique<Animation>();
    Preferences preferences = read_defaults();
    preferences.settings.seed = fresh_seed();
    const WGPUSurfaceSourceMetalLayer source{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer},
                                             .layer = (__bridge void*)layer};
    made->device_ = LIMN_TRY(gpu::Device::open());
    made->output_ =
        LIMN_TRY(gpu::SurfaceOutput::create(*made->device_, source.chain, gpu::SurfaceOutput::Pace::wait_for_refresh));
    made->saver_ = LIMN_TRY(Saver::create(*made->device_, *made->output_, preferences));
    return made;
}

bool Animation::needs_new_link() {
    // A link that is in the middle of a frame is alive, and stopping it would wait for that frame.
    const std::unique_lock lock(drawing_, std::try_to_lock);
    return lock && watchdog_.needs_new_link(steady_now());
}

void Animation::keep_linked() {
    CVDisplayLinkRef link = nullptr;
    if (!needs_new_link() || CVDisplayLinkCreateWithActiveCGDisplays(&link) != kCVReturnSuccess) return;
    unlink();
    link_ = link;
    watchdog_.note_alive(steady_now());
    // If either of these fails, the link is silent, and is replaced in its turn.
    CVDisplayLinkSetOutputCallback(link_, on_refresh, this);
    CVDisplayLinkStart(link_);
}

void Animation::unlink() {
    if (link_ == nullptr) return;
    CVDisplayLinkStop(link_);
    CVDisplayLinkRelease(std::exchange(link_, nullptr));
    // Apple does not promise that stopping a link waits for its last call.
    const std::scoped_lock wait_for_frame(drawing_);
}

CVReturn Animation::on_refresh(CVDisplayLinkRef, const CVTimeStamp*, const CVTimeStamp*, CVOptionFlags, CVOptionFlags*,
                               void* context) {
    static_cast<Animation*>(context)->draw();
    return kCVReturnSuccess;
}

void Animation::draw() {
    const std::scoped_lock lock(drawing_);
    // This thread has no run loop to drain a pool, or to commit a change of the layer's size.
    @autoreleasepool {
        [CATransaction begin];
        const Result<> drawn = saver_->tick(steady_now());
        [CATransaction commit];
        if (!drawn && !std::exchange(has_failed_, true)) NSLog(@"limn: %s", drawn.error().message.c_str());
    }
    watchdog_.note_alive(steady_now());
}

}  // namespace limn::hosts
