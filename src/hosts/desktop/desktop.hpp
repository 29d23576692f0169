#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "hosts/desktop/native_window.hpp"

namespace limn::hosts {

/// The connection to the window system. Main thread only.
class Desktop {
public:
    /// On macOS only a process with windows gets an icon in the Dock. In any other, nothing would answer that icon.
    enum class Use : std::uint8_t { no_windows, windows };

    explicit Desktop(Use use = Use::no_windows);
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// Whether there is a window system, even one whose displays are all off.
    [[nodiscard]] bool is_running() const { return system_ ? !system_->is_disconnected() : awaits_wayland_output_; }
    [[nodiscard]] std::vector<Display> displays();
    /// When displays() last found that one had come or gone.
    [[nodiscard]] Instant displays_changed_at() const { return displays_changed_at_; }

    /// Only once there has been a display.
    [[nodiscard]] WindowSystem& system() const { return *system_; }
    /// A hidden window, by which to choose a GPU and a format before there is a real one. Null if none can be made.
    [[nodiscard]] const gpu::SurfaceSource* sample_window();

    /// In the user's browser, if there is a window system. A failure is only logged.
    void open_page(const std::string& url) const;

private:
    void start_video();

    std::unique_ptr<WindowSystem> system_;
    std::unique_ptr<NativeWindow> sample_;
    /// SDL cannot start on a Wayland compositor until that has a display.
    bool awaits_wayland_output_ = false;
    Instant next_try_{};
    std::optional<std::size_t> display_count_;
    Instant displays_changed_at_{};
};

}  // namespace limn::hosts
