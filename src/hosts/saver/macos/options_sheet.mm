#import "hosts/saver/macos/options_sheet.h"

#include "hosts/saver/macos/defaults.hpp"

namespace retro = limn::retro;

@implementation LimnTerrainOptionsSheet {
    void (^_onSave)(void);
    NSPopUpButton* _scene;
    NSPopUpButton* _preset;
    NSSlider* _intensity;
}

- (instancetype)initWithSaveHandler:(void (^)(void))handler {
    self = [super init];
    if (self == nil) return nil;
    _onSave = [handler copy];
    _window = [[NSWindow alloc] initWithContentRect:NSMakeRect(0, 0, 360, 180)
                                          styleMask:NSWindowStyleMaskTitled
                                            backing:NSBackingStoreBuffered
                                              defer:YES];
    _window.releasedWhenClosed = NO;

    _scene = [[NSPopUpButton alloc] initWithFrame:NSZeroRect pullsDown:NO];
    for (const std::string_view name : retro::scene_choices())
        [_scene addItemWithTitle:[@(std::string(name).c_str()) capitalizedString]];
    _preset = [[NSPopUpButton alloc] initWithFrame:NSZeroRect pullsDown:NO];
    for (const retro::Preset& preset : retro::presets)
        [_preset addItemWithTitle:@(fmt::format("{}  {}", preset.kanji, preset.label).c_str())];
    _intensity = [NSSlider sliderWithValue:0 minValue:0 maxValue:1 target:nil action:nil];

    [self addRow:@"Scene:" control:_scene at:134];
    [self addRow:@"Preset:" control:_preset at:100];
    [self addRow:@"Glitches:" control:_intensity at:66];
    [self addButton:@"Cancel" key:@"\x1b" action:@selector(dismiss:) at:160];
    [self addButton:@"OK" key:@"\r" action:@selector(save:) at:252];
    return self;
}

- (void)addRow:(NSString*)title control:(NSControl*)control at:(CGFloat)y {
    NSTextField* label = [NSTextField labelWithString:title];
    label.alignment = NSTextAlignmentRight;
    label.frame = NSMakeRect(20, y + 4, 80, 18);
    control.frame = NSMakeRect(110, y, 230, 26);
    [_window.contentView addSubview:label];
    [_window.contentView addSubview:control];
}

- (void)addButton:(NSString*)title key:(NSString*)key action:(SEL)action at:(CGFloat)x {
    NSButton* button = [NSButton buttonWithTitle:title target:self action:action];
    button.keyEquivalent = key;
    button.frame = NSMakeRect(x, 14, 90, 32);
    [_window.contentView addSubview:button];
}

- (void)reload {
    const retro::Settings settings = limn::hosts::read_defaults().settings;
    const auto scenes = retro::scene_choices();
    [_scene selectItemAtIndex:std::ranges::find(scenes, settings.scene) - scenes.begin()];
    [_preset selectItemAtIndex:static_cast<NSInteger>(settings.preset)];
    _intensity.doubleValue = settings.crt_intensity;
}

- (void)save:(id)sender {
    limn::hosts::write_defaults({.scene = retro::scene_choices()[_scene.indexOfSelectedItem],
                                 .preset = static_cast<std::size_t>(_preset.indexOfSelectedItem),
                                 .crt_intensity = _intensity.doubleValue});
    _onSave();
    [self dismiss:sender];
}

- (void)dismiss:(id)__unused sender {
    if (_window.sheetParent != nil) {
        [_window.sheetParent endSheet:_window];
    } else {
        [NSApp endSheet:_window];
    }
}

@end
