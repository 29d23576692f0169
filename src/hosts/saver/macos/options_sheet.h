#import <AppKit/AppKit.h>

/// The scene, the preset and the intensity. Every saver shares one process, so class names must be unique.
@interface LimnTerrainOptionsSheet : NSObject

@property(nonatomic, readonly) NSWindow* window;

- (instancetype)initWithSaveHandler:(void (^)(void))handler;
/// Sets the controls to the stored settings.
- (void)reload;

@end
