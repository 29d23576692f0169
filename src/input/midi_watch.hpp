#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "base/controls.hpp"
#include "base/error.hpp"

namespace limn::input {

/// A system's MIDI inputs. For one thread.
class MidiPorts {
public:
    virtual ~MidiPorts() = default;

    /// Differs when a port has come or gone. Quick, and it disturbs none that is open.
    [[nodiscard]] virtual std::string census() = 0;
    /// Closes what is open, opens every input that there is now, and gives their names.
    [[nodiscard]] virtual Result<std::vector<std::string>> open_all() = 0;
    /// What has come since the last call. It never waits.
    [[nodiscard]] virtual std::vector<ControlEvent> read() = 0;
};

/// Listens to every MIDI input, on a thread of its own, as they are plugged in and out.
class MidiWatch {
public:
    /// Both callbacks run on the MIDI thread.
    struct Listener {
        std::function<void(std::vector<ControlEvent>)> on_cues;
        std::function<void(Result<std::vector<std::string>>)> on_ports;
    };

    MidiWatch(std::shared_ptr<MidiPorts> ports, Listener listener);
    ~MidiWatch();

private:
    void run();

    std::shared_ptr<MidiPorts> ports_;
    Listener listener_;
    std::atomic<bool> is_closing_ = false;
    std::thread thread_{&MidiWatch::run, this};
};

}  // namespace limn::input
