#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace limn {

int terminal_columns() {
    const char* kind = std::getenv("TERM");
    winsize size{};
    if ((kind != nullptr && std::string_view(kind) == "dumb") || ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace limn
