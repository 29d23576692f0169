#include "hosts/listen/listen.hpp"

#include <cstdlib>
#include <functional>
#include <future>
#include <thread>

#include "base/clock.hpp"
#include "base/text.hpp"
#include "hosts/listen/sound_devices.hpp"
#include "input/analyser.hpp"
#include "input/osc.hpp"
#include "media/sound_file.hpp"
#include "platform/log.hpp"
#include "platform/network.hpp"
#include "platform/signals.hpp"
#include "platform/this_process.hpp"

namespace limn::hosts {
namespace {

using input::Analyser;
using namespace std::chrono_literals;

constexpr int sample_rate = Analyser::sample_rate;
constexpr std::chrono::seconds retry_period{1};

/// Closing a device whose sound server has died may never return. The process then ends, and a show starts another.
void close_or_exit(std::unique_ptr<SoundDevice> device) {
    std::promise<void> closed;
    std::thread watchdog([is_closed = closed.get_future()] {
        if (is_closed.wait_for(3s) == std::future_status::ready) return;
        log::error("the sound input does not close, so the listener ends");
        std::_Exit(EXIT_FAILURE);
    });
    device.reset();
    closed.set_value();
    watchdog.join();
}

class Listener {
public:
    Listener(const ListenOptions& options, const Address& to) : options_(options), to_(to), sender_(to) {}

    Result<> follow_file() {
        auto file = LIMN_TRY(media::open_sound(LIMN_TRY(MediaFile::open(options_.source.file)), sample_rate));
        announce(options_.source.file.string());
        for (bool has_sound = false, has_warned = false; !should_stop();) {
            if (!options_.prints_onsets && !options_.is_mute) keep_speaker_open();
            const std::span<const float> samples = LIMN_TRY(file->read());
            if (const auto damage = file->damage(); damage && !std::exchange(has_warned, true))
                log::warning(damage->message + "; what does not decode is skipped");
            if (!samples.empty()) {
                has_sound = true;
                take(samples);
                continue;
            }
            if (!options_.loops || !has_sound) break;
            file = LIMN_TRY(media::open_sound(LIMN_TRY(MediaFile::open(options_.source.file)), sample_rate));
        }
        return {};
    }

    void follow_input() {
        while (!should_stop()) {
            if (auto device = SoundDevice::open_input(options_.source.device, sample_rate); !device) {
                report_fault(device.error());
            } else if (const Result<> recorded = record(**device); !recorded) {
                // Before the device is closed, which waits for a sound server that hangs.
                report_fault(recorded.error());
                close_or_exit(*std::move(device));
            }
            for (const Instant retry = steady_now() + retry_period; steady_now() < retry && !should_stop();)
                std::this_thread::sleep_for(50ms);
        }
    }

private:
    [[nodiscard]] bool should_stop() const {
        return was_signalled() || (options_.ends_with_stdin && parent_has_spoken(0ms));
    }

    void announce(const std::string& source) {
        if (options_.prints_onsets) return;
        log::info(fmt::format("listening to {}, for {}", source, to_.text()));
        send("/audio/meta", std::array<double, 1>{sample_rate});
    }

    /// Tells the log once, and the engine each time, since a new engine has not heard it.
    void report_fault(const Error& error) {
        if (std::exchange(fault_, error.message) != error.message) log::warning(fault_ + "; waiting for a sound input");
        sender_.send(input::osc_text_packet(input::listener_fault_address, printable(fault_, 400)));
    }

    void keep_speaker_open() {
        if (speaker_) {
            if (const Result<> checked = speaker_->check(); !checked) go_unheard(checked.error());
            return;
        }
        if (steady_now() < next_speaker_try_) return;
        auto output = SoundDevice::open_output(sample_rate);
        if (!output) {
            go_unheard(output.error());
            return;
        }
        speaker_ = *std::move(output);
        if (!std::exchange(fault_, {}).empty()) log::info("the file is played aloud on " + speaker_->name());
    }

    void go_unheard(const Error& error) {
        if (std::exchange(fault_, error.message).empty()) log::info(fault_ + "; the file is analysed unheard");
        if (speaker_) due_ = steady_now();
        speaker_.reset();
        next_speaker_try_ = steady_now() + retry_period;
    }

    Result<> record(SoundDevice& device) {
        fault_.clear();
        std::string announced;
        for (Instant last_samples = steady_now(); !should_stop(); std::this_thread::sleep_for(1ms)) {
            LIMN_TRY(device.check());
            if (announced != device.name()) announce(announced = device.name());
            const std::span<const float> samples = LIMN_TRY(device.record());
            if (!samples.empty()) last_samples = steady_now();
            if (steady_now() - last_samples > 3s) return fail(Code::system, "{} has stopped", device.name());
            take(samples);
        }
        return {};
    }

    void take(std::span<const float> stereo) {
        for (const float sample : stereo) {
            stereo_[filled_++] = sample;
            if (filled_ < stereo_.size()) continue;
            filled_ = 0;
            ++hops_;
            if (!options_.source.file.empty() && !options_.prints_onsets) keep_time();
            std::array<float, Analyser::hop> mono;
            for (std::size_t at = 0; at < mono.size(); ++at) mono[at] = (stereo_[2 * at] + stereo_[(2 * at) + 1]) / 2;
            publish(analyser_.analyse(mono));
        }
    }

    /// Paces a file by the sound output that plays it, whose clock drifts from the system's.
    void keep_time() {
        constexpr std::size_t lead_samples = 2 * sample_rate / 50;
        if (!speaker_) {
            // Time that was lost in a stall is skipped.
            due_ =
                std::max(due_ + from_seconds(static_cast<double>(Analyser::hop) / sample_rate), steady_now() - 100ms);
            std::this_thread::sleep_for(due_ - steady_now());
            return;
        }
        for (int waited = 0; waited < 100 && speaker_->queued_samples() > lead_samples; ++waited)
            std::this_thread::sleep_for(1ms);
        speaker_->play(stereo_);
    }

    void publish(const Analyser::Analysis& analysis) {
        constexpr std::uint64_t hops_between_levels = 4;
        for (std::size_t band = 0; band < band_count; ++band) {
            if (!analysis.onsets[band]) continue;
            if (options_.prints_onsets)
                fmt::println("{:.4f} {}", static_cast<double>(hops_ * Analyser::hop) / sample_rate, band_names[band]);
            send(fmt::format("/audio/onset/{}", band_names[band]));
        }
        if (hops_ % hops_between_levels == 0) send("/audio/lmh", analysis.levels);
    }

    void send(std::string_view address, std::span<const double> numbers = {}) const {
        if (options_.prints_onsets) return;
        sender_.send(input::osc_packet(address, numbers));
    }

    const ListenOptions& options_;
    Address to_;
    UdpSender sender_;
    std::unique_ptr<SoundDevice> speaker_;
    Instant next_speaker_try_{};
    /// Why there is no input, or for a file no output. Empty while there is one.
    std::string fault_;
    Analyser analyser_;
    std::array<float, 2 * Analyser::hop> stereo_{};
    std::size_t filled_ = 0;
    std::uint64_t hops_ = 0;
    Instant due_ = steady_now();
};

}  // namespace

std::vector<std::string> ListenOptions::argv_for_show(const SoundSource& source, const Address& to) {
    std::vector<std::string> argv{"listen", "--until-stdin-closes", "--osc-addr", to.on_this_machine().text()};
    if (!source.device.empty()) argv.push_back("--device=" + source.device);
    if (!source.file.empty()) argv.insert(argv.end(), {"--loop", "--", source.file});
    return argv;
}

Result<> listen(const ListenOptions& options) {
    if (options.lists_inputs) {
        const auto names = SoundDevice::input_names();
        if (!names || names->empty()) fmt::println("no sound inputs{}", names ? "" : ": " + names.error().message);
        for (const std::string& name : names.value_or(std::vector<std::string>()))
            fmt::println("{}", printable(name, 200));
        return {};
    }
    catch_signals();
    Listener listener(options, options.to ? *options.to : LIMN_TRY(Address::parse(input::usual_osc_address)));
    if (!options.source.file.empty()) return listener.follow_file();
    listener.follow_input();
    return {};
}

}  // namespace limn::hosts
