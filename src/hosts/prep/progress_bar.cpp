#include "hosts/prep/progress_bar.hpp"

#include <algorithm>
#include <cstdio>

#include "platform/terminal.hpp"
#include "prep/progress.hpp"

namespace limn::hosts {
namespace {

/// It stays short of the last column, since a line that has wrapped cannot be redrawn.
std::string progress_bar(const prep::Progress::Status& status, int columns) {
    const int percent = static_cast<int>(100 * status.done / std::max<std::size_t>(status.total, 1));
    const int width = std::clamp(columns - static_cast<int>(status.task.size()) - 9, 0, 30);
    const std::string filled(width * percent / 100, '#');
    return fmt::format("{} [{:{}}] {:3}%", status.task, filled, width, percent).substr(0, std::max(columns - 1, 0));
}

}  // namespace

void show_progress_on_terminal() {
    if (terminal_columns() == 0) return;
    prep::Progress::set_listener([drawn = std::string()](const prep::Progress::Status& status) mutable {
        const bool is_working = status.phase == prep::Progress::Status::Phase::working;
        const std::string bar = is_working ? progress_bar(status, terminal_columns()) : "";
        if (std::exchange(drawn, bar) == bar) return;
        // The cursor goes back to the start, so that a line of the log takes the bar's place.
        std::fputs(fmt::format("\033[K{}\r", bar).c_str(), stderr);
    });
}

}  // namespace limn::hosts
