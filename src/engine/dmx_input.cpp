#include "engine/dmx_input.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace limn::engine {

DmxInput::DmxInput(Parts parts) : parts_(std::move(parts)), receiver_(std::bind_front(&DmxInput::enqueue, this)) {}

void DmxInput::set(std::optional<dmx::Reception> reception, std::shared_ptr<const dmx::OwnPorts> own) {
    reception_ = std::move(reception);
    own_ = std::move(own);
    if (has_started_) receiver_.listen(reception_, own_);
}

void DmxInput::start() {
    has_started_ = true;
    receiver_.listen(reception_, own_);
}

void DmxInput::enqueue(const DmxChange& change) {
    // Changes are kept apart so that no short press is lost, but a flood must not grow the queue.
    constexpr std::size_t max_kept_apart = 64;
    const std::scoped_lock lock(mutex_);
    if (waiting_.empty()) parts_.control.post([this] { deliver(); });
    auto newest_first = waiting_ | std::views::reverse;
    const auto last = std::ranges::find(newest_first, change.universe, &DmxChange::universe);
    if (waiting_.size() < max_kept_apart || last == newest_first.end()) {
        waiting_.push_back(change);
    } else {
        last->levels = change.levels;
        last->changed |= change.changed;
    }
}

void DmxInput::deliver() {
    std::vector<DmxChange> changes;
    {
        const std::scoped_lock lock(mutex_);
        changes.swap(waiting_);
    }
    ControlEvent event{.control = {.kind = Control::Kind::dmx}, .values = {0.0}};
    for (DmxChange& change : changes) {
        const std::bitset<dmx_channels> moved = change.changed;
        event.control.channel = change.universe;
        for (std::size_t index = 0; index < change.levels.size() && !change.is_first; ++index) {
            if (!change.changed[index]) continue;
            event.control.number = static_cast<int>(index) + 1;
            event.values.front() = event.control.value_in(change.levels);
            change.changed[index] = parts_.admits(event);
        }
        DmxChange& refused = refused_[change.universe];
        refused = {change.universe, change.levels, (refused.changed | moved) & ~change.changed, true};
        parts_.on_levels(change);
    }
    parts_.on_change();
}

void DmxInput::tick() {
    for (auto& [universe, refused] : refused_) {
        if (refused.changed.none()) continue;
        DmxChange released = refused;
        Control control{.kind = Control::Kind::dmx, .channel = universe};
        for (std::size_t index = 0; index < refused.levels.size(); ++index) {
            control.number = static_cast<int>(index) + 1;
            released.changed[index] = refused.changed[index] && !parts_.withholds(control);
        }
        if (released.changed.none()) continue;
        refused.changed &= ~released.changed;
        parts_.on_levels(released);
        parts_.on_change();
    }
}

}  // namespace limn::engine
