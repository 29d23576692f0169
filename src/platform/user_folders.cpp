#include "platform/user_folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace limn {
namespace {

Path home() {
    if (const char* set = std::getenv("HOME"); set != nullptr && *set != '\0') return set;
    const passwd* user = ::getpwuid(::getuid());
    return user != nullptr ? user->pw_dir : ".";
}

Path xdg_folder(const char* variable, const char* under_home) {
    const char* set = std::getenv(variable);
    return (set != nullptr && *set == '/' ? Path(set) : home() / under_home) / "limn";
}

}  // namespace

Path user_cache_folder() {
    return xdg_folder("XDG_CACHE_HOME", ".cache");
}

Path user_config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

Path user_data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

Path user_state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

Path user_shows_folder() {
    return home() / "limn-shows";
}

}  // namespace limn
