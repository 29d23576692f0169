// An installation carries a software Vulkan driver, for a machine that has no driver at all. Elsewhere it is never
// loaded, so it cannot disturb a real one, nor stand in unnoticed for one that is broken.

#include <cstdlib>

#include "platform/files.hpp"

namespace limn::hosts {
namespace {

/// Before main, while there is one thread, and in each program that draws.
[[gnu::constructor]] void add_fallback_icd() {
    for (const char* folder : {"/etc/vulkan/icd.d", "/usr/local/share/vulkan/icd.d", "/usr/share/vulkan/icd.d"}) {
        if (!entries_of(folder).empty()) return;
    }
    std::error_code ignored;
    const Path prefix = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
    const Path manifest = prefix / "lib/limn/lavapipe.json";
    // Added, so a driver that is installed somewhere else is still found, and wins.
    if (path_exists(manifest)) ::setenv("VK_ADD_DRIVER_FILES", manifest.c_str(), 0);
}

}  // namespace
}  // namespace limn::hosts
