#import <CoreVideo/CoreVideo.h>
#import <QuartzCore/QuartzCore.h>
#import <ScreenSaver/ScreenSaver.h>

#include <cstdlib>
#include <memory>

#include "gpu/surface_output.hpp"
#include "hosts/saver/macos/defaults.hpp"
#import "hosts/saver/macos/options_sheet.h"
#include "hosts/saver/saver.hpp"

namespace {

using limn::Code;
using limn::fail;
using limn::Result;
namespace gpu = limn::gpu;
namespace hosts = limn::hosts;

/// A saver that draws on a display link's thread for as long as it lives.
class Animation {
public:
    static Result<std::unique_ptr<Animation>> start(CALayer* layer) {
        auto made = std::make_unique<Animation>();
        hosts::Preferences preferences = hosts::read_defaults();
        preferences.settings.seed = hosts::fresh_seed();
        const WGPUSurfaceSourceMetalLayer source{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer},
                                                 .layer = (__bridge void*)layer};
        made->device_ = LIMN_TRY(gpu::Device::open());
        made->output_ = LIMN_TRY(
            gpu::SurfaceOutput::create(*made->device_, source.chain, gpu::SurfaceOutput::Pace::wait_for_refresh));
        made->saver_ = LIMN_TRY(hosts::Saver::create(*made->device_, *made->output_, preferences));
        if (CVDisplayLinkCreateWithActiveCGDisplays(&made->link_) != kCVReturnSuccess)
            return fail(Code::system, "there is no display link");
        CVDisplayLinkSetOutputCallback(made->link_, on_refresh, made.get());
        CVDisplayLinkStart(made->link_);
        return made;
    }

    ~Animation() {
        if (link_ == nullptr) return;
        CVDisplayLinkStop(link_);
        CVDisplayLinkRelease(link_);
    }

    void set_visible_size(limn::Size size) { output_->set_visible_size(size); }

private:
    static CVReturn on_refresh(CVDisplayLinkRef, const CVTimeStamp*, const CVTimeStamp*, CVOptionFlags, CVOptionFlags*,
                               void* context) {
        auto& animation = *static_cast<Animation*>(context);
        // This thread has no run loop to drain a pool, or to commit a change of the layer's size.
        @autoreleasepool {
            [CATransaction begin];
            const Result<> drawn = animation.saver_->tick(limn::steady_now());
            [CATransaction commit];
            if (!drawn && !std::exchange(animation.has_failed_, true)) NSLog(@"limn: %s", drawn.error().message.c_str());
        }
        return kCVReturnSuccess;
    }

    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<gpu::SurfaceOutput> output_;
    std::optional<hosts::Saver> saver_;
    CVDisplayLinkRef link_ = nullptr;
    bool has_failed_ = false;
};

}  // namespace

@interface LimnTerrainSaverView : ScreenSaverView
@end

@implementation LimnTerrainSaverView {
    std::unique_ptr<Animation> _animation;
    LimnTerrainOptionsSheet* _sheet;
}

- (instancetype)initWithFrame:(NSRect)frame isPreview:(BOOL)isPreview {
    self = [super initWithFrame:frame isPreview:isPreview];
    if (self == nil) return nil;
    self.wantsLayer = YES;
    // The timer only looks at whether the view can be seen.
    self.animationTimeInterval = 0.5;
    [NSDistributedNotificationCenter.defaultCenter addObserver:self
                                                      selector:@selector(saverWillStop:)
                                                          name:@"com.apple.screensaver.willstop"
                                                        object:nil];
    return self;
}

- (void)dealloc {
    [NSDistributedNotificationCenter.defaultCenter removeObserver:self];
}

- (CALayer*)makeBackingLayer {
    CAMetalLayer* layer = [CAMetalLayer layer];
    layer.backgroundColor = NSColor.blackColor.CGColor;
    return layer;
}

- (void)drawRect:(NSRect)rect {
    [NSColor.blackColor setFill];
    NSRectFill(rect);
}

- (void)startAnimation {
    [super startAnimation];
    [self restart];
}

- (void)stopAnimation {
    _animation.reset();
    [super stopAnimation];
}

- (void)restart {
    _animation.reset();
    if (!self.isAnimating) return;
    auto started = Animation::start(self.layer);
    if (!started) {
        NSLog(@"limn: %s", started.error().message.c_str());
        return;
    }
    _animation = *std::move(started);
    [self handOverSize];
}

// Since macOS 14, stopAnimation is often never called, and old views would go on drawing unseen.
- (void)saverWillStop:(NSNotification*)__unused notification {
    [self stopAnimation];
    if (!self.isPreview) std::exit(0);
}

- (void)handOverSize {
    if (!_animation) return;
    const BOOL isSeen = self.window != nil && !self.window.isMiniaturized && !self.isHiddenOrHasHiddenAncestor;
    const NSSize pixels = isSeen ? [self convertSizeToBacking:self.bounds.size] : NSZeroSize;
    if (isSeen) self.layer.contentsScale = self.window.backingScaleFactor;
    _animation->set_visible_size({static_cast<int>(pixels.width), static_cast<int>(pixels.height)});
}

- (void)animateOneFrame {
    [self handOverSize];
}

- (void)setFrameSize:(NSSize)size {
    [super setFrameSize:size];
    [self handOverSize];
}

- (BOOL)hasConfigureSheet {
    return YES;
}

- (NSWindow*)configureSheet {
    if (_sheet == nil) {
        __weak LimnTerrainSaverView* view = self;
        _sheet = [[LimnTerrainOptionsSheet alloc] initWithSaveHandler:^{
          [view restart];
        }];
    }
    [_sheet reload];
    return _sheet.window;
}

@end
