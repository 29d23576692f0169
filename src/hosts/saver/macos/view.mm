#import <QuartzCore/QuartzCore.h>
#import <ScreenSaver/ScreenSaver.h>

#include <cstdlib>
#include <memory>
#include <utility>

#import "hosts/saver/macos/animation.h"
#include "hosts/saver/macos/lifecycle.hpp"
#import "hosts/saver/macos/options_sheet.h"

namespace {

using limn::hosts::Animation;
using limn::hosts::SaverViews;

/// For the main thread only.
SaverViews& views() {
    static SaverViews all;
    return all;
}

limn::Size whole(NSSize size) {
    return {static_cast<int>(size.width), static_cast<int>(size.height)};
}

}  // namespace

@interface LimnTerrainSaverView : ScreenSaverView
@end

@implementation LimnTerrainSaverView {
    SaverViews::Id _viewId;
    std::unique_ptr<Animation> _animation;
    /// After a failure, the GPU is not tried again before this.
    limn::Instant _retryAt;
    LimnTerrainOptionsSheet* _sheet;
}

- (instancetype)initWithFrame:(NSRect)frame isPreview:(BOOL)isPreview {
    self = [super initWithFrame:frame isPreview:isPreview];
    if (self == nil) return nil;
    self.wantsLayer = YES;
    // The timer draws nothing. It only checks whether the view should draw, and whether it does.
    self.animationTimeInterval = 0.5;
    // By default, AppKit holds such notifications back while the application is not the active one.
    [NSDistributedNotificationCenter.defaultCenter addObserver:self
                                                      selector:@selector(saverWillStop:)
                                                          name:@"com.apple.screensaver.willstop"
                                                        object:nil
                                            suspensionBehavior:NSNotificationSuspensionBehaviorDeliverImmediately];
    return self;
}

- (void)dealloc {
    [NSDistributedNotificationCenter.defaultCenter removeObserver:self];
    views().stop(_viewId);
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
    views().stop(std::exchange(_viewId, views().start()));
    [self updateAnimation];
}

- (void)stopAnimation {
    _animation.reset();
    views().stop(_viewId);
    [super stopAnimation];
}

- (void)restart {
    _animation.reset();
    [self updateAnimation];
}

// Since macOS 14, stopAnimation is often never called. Every view gets this notification instead.
- (void)saverWillStop:(NSNotification*)__unused notification {
    [self stopAnimation];
    // The delay lets the other displays' views stop, and the system finish with this process.
    const dispatch_time_t later = dispatch_time(DISPATCH_TIME_NOW, 2 * NSEC_PER_SEC);
    dispatch_after(later, dispatch_get_main_queue(), ^{
      // Not exit, which would destroy static objects under the threads of Metal and of other savers.
      if (views().should_exit()) std::_Exit(EXIT_SUCCESS);
    });
}

- (void)updateAnimation {
    const BOOL isSeen = self.window != nil && !self.window.isMiniaturized && !self.isHiddenOrHasHiddenAncestor;
    views().set_visible_size(_viewId, isSeen ? whole(self.bounds.size) : limn::Size{});
    if (!views().should_draw(_viewId)) {
        _animation.reset();
        return;
    }
    if (!_animation) [self createAnimation];
    if (!_animation) return;
    self.layer.contentsScale = self.window.backingScaleFactor;
    _animation->set_visible_size(whole([self convertSizeToBacking:self.bounds.size]));
    _animation->keep_linked();
}

- (void)createAnimation {
    if (limn::steady_now() < _retryAt) return;
    auto created = Animation::create(self.layer);
    if (created) {
        _animation = *std::move(created);
    } else {
        NSLog(@"limn: %s", created.error().message.c_str());
        _retryAt = limn::steady_now() + std::chrono::seconds(10);
    }
}

- (void)animateOneFrame {
    [self updateAnimation];
}

- (void)viewDidMoveToWindow {
    [super viewDidMoveToWindow];
    [self updateAnimation];
}

- (void)setFrameSize:(NSSize)size {
    [super setFrameSize:size];
    [self updateAnimation];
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
