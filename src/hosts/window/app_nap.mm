#include "hosts/window/app_nap.hpp"

#import <Foundation/Foundation.h>

namespace limn::hosts {

void opt_out_of_app_nap() {
    // The activity lasts for as long as its token is held, so the token is never released.
    @autoreleasepool {
        [[[NSProcessInfo processInfo] beginActivityWithOptions:NSActivityUserInitiated | NSActivityLatencyCritical
                                                        reason:@"A show is playing"] retain];
    }
}

}  // namespace limn::hosts
