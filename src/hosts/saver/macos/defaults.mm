#include "hosts/saver/macos/defaults.hpp"

#import <ScreenSaver/ScreenSaver.h>

namespace limn::hosts {
namespace {

NSUserDefaults* defaults() {
    return [ScreenSaverDefaults defaultsForModuleWithName:@"org.limn.saver"];
}

NSDictionary<NSString*, id>* values_of(const retro::Settings& settings) {
    return @{
        @"Scene" : @(std::string(settings.scene).c_str()),
        @"ColorPreset" : @(std::string(retro::preset_ids[settings.preset]).c_str()),
        @"CrtIntensity" : @(settings.crt_intensity)
    };
}

}  // namespace

Preferences read_defaults() {
    NSUserDefaults* stored = defaults();
    [stored registerDefaults:values_of({})];
    const auto text = [&](NSString* key) {
        NSString* value = [stored stringForKey:key];
        return std::string(value != nil ? value.UTF8String : "");
    };
    Report report;
    const Preferences preferences =
        Preferences::from_sheet(text(@"Scene"), text(@"ColorPreset"), [stored doubleForKey:@"CrtIntensity"], report);
    for (const Problem& problem : report.problems()) NSLog(@"limn: %s", problem.text.c_str());
    return preferences;
}

void write_defaults(const retro::Settings& settings) {
    NSUserDefaults* stored = defaults();
    NSDictionary<NSString*, id>* values = values_of(settings);
    for (NSString* key in values) [stored setObject:values[key] forKey:key];
    [stored synchronize];
}

}  // namespace limn::hosts
