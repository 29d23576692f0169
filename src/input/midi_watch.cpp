#include "input/midi_watch.hpp"

#include <optional>

namespace limn::input {

MidiWatch::MidiWatch(std::shared_ptr<MidiPorts> ports, Listener listener)
    : ports_(std::move(ports)), listener_(std::move(listener)) {}

MidiWatch::~MidiWatch() {
    is_closing_ = true;
    thread_.join();
}

void MidiWatch::run() {
    using namespace std::chrono_literals;
    std::optional<std::string> known;
    bool has_ports = false;
    for (Instant next_census{}; !is_closing_; std::this_thread::sleep_for(has_ports ? 1ms : 20ms)) {
        if (std::vector<ControlEvent> cues = ports_->read(); !cues.empty()) listener_.on_cues(std::move(cues));
        if (steady_now() < next_census) continue;
        next_census = steady_now() + 500ms;
        // Opening the ports again loses what is sent meanwhile, so it is done only when they have changed.
        if (std::string census = ports_->census(); std::exchange(known, census) == census) continue;
        auto names = ports_->open_all();
        has_ports = names && !names->empty();
        listener_.on_ports(std::move(names));
    }
}

}  // namespace limn::input
