#pragma once

#include <memory>
#include <vector>

#include "hosts/desktop/desktop.hpp"

namespace limn::hosts {

/// Shows on each display its number, from 1, and its name. Main thread only.
class NameLabels {
public:
    explicit NameLabels(Desktop& desktop) : desktop_(desktop) {}

    /// Call it several times a second. With no displays, the labels close.
    void show_on(const std::vector<Display>& displays);

private:
    struct Label {
        std::unique_ptr<NativeWindow> window;
        std::string number;
        std::string name;
        Image picture;
    };

    void open(const Display& display, int index, bool has_pointer);

    Desktop& desktop_;
    std::vector<Display> displays_;
    /// Whether the pointer is on each of those.
    std::vector<bool> has_pointer_;
    std::vector<Label> labels_;
    Instant opened_at_{};
};

}  // namespace limn::hosts
