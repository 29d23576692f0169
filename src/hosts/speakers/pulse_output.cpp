#include "hosts/speakers/pulse_output.hpp"

#include <pulse/pulseaudio.h>

#include "base/text.hpp"

namespace limn::hosts {
namespace {

using namespace std::chrono_literals;

/// It runs libpulse's main loop inside its own calls, so every callback is on the caller's thread.
class PulseOutput final : public sound::Output {
public:
    ~PulseOutput() override {
        if (stream_ != nullptr) pa_stream_unref(stream_);
        pa_context_disconnect(context_);
        pa_context_unref(context_);
        pa_mainloop_free(loop_);
    }

    Result<> connect() {
        if (pa_context_connect(context_, nullptr, PA_CONTEXT_NOAUTOSPAWN, nullptr) < 0) return server_failure();
        LIMN_TRY(run_until([&] { return pa_context_get_state(context_) == PA_CONTEXT_READY; }));
        const auto on_event = [](pa_context*, pa_subscription_event_type_t, std::uint32_t, void* self) {
            static_cast<PulseOutput*>(self)->is_list_stale_ = true;
        };
        pa_context_set_subscribe_callback(context_, on_event, this);
        const auto events =
            static_cast<pa_subscription_mask_t>(PA_SUBSCRIPTION_MASK_SINK | PA_SUBSCRIPTION_MASK_SERVER);
        release(pa_context_subscribe(context_, events, nullptr, nullptr));
        ask_for_devices();
        return run_until([&] { return !is_listing_; });
    }

    [[nodiscard]] const std::vector<sound::Device>& devices() const override { return devices_; }

    Result<> start(const sound::Device& device) override {
        constexpr pa_sample_spec spec{PA_SAMPLE_FLOAT32NE, sound::sample_rate, sound::channels};
        // With no prebuffering, a stream that runs dry keeps its place in time, and what comes too late is dropped.
        constexpr pa_buffer_attr buffer{.maxlength = UINT32_MAX,
                                        .tlength = buffer_frames * frame_bytes,
                                        .prebuf = 0,
                                        .minreq = 4 * sound::block_frames * frame_bytes,
                                        .fragsize = UINT32_MAX};
        // Early requests keep the sink's own buffer at `minreq`, so that all of `tlength` is in hand.
        const auto flags = static_cast<pa_stream_flags_t>(PA_STREAM_DONT_MOVE | PA_STREAM_EARLY_REQUESTS);
        name_ = device.name;
        stream_ = pa_stream_new(context_, "Show", &spec, nullptr);
        if (stream_ == nullptr ||
            pa_stream_connect_playback(stream_, device.id.c_str(), &buffer, flags, nullptr, nullptr) < 0)
            return server_failure();
        return run_until([&] { return pa_stream_get_state(stream_) == PA_STREAM_READY; });
    }

    Result<Writable> wait() override {
        if (is_list_stale_ && !is_listing_) ask_for_devices();
        if (!is_timing_ && steady_now() >= next_timing_) ask_for_timing();
        LIMN_TRY(run_once());
        return Writable{static_cast<sound::Frames>(pa_stream_writable_size(stream_) / frame_bytes),
                        std::exchange(timing_, std::nullopt)};
    }

    Result<> write(std::span<const float> samples) override {
        if (pa_stream_write(stream_, samples.data(), samples.size_bytes(), nullptr, 0, PA_SEEK_RELATIVE) < 0)
            return server_failure();
        return {};
    }

private:
    static constexpr std::uint32_t frame_bytes = sound::channels * sizeof(float);

    /// An operation that could not be sent is null, and the connection's state then says why.
    static void release(pa_operation* operation) {
        if (operation != nullptr) pa_operation_unref(operation);
    }

    [[nodiscard]] std::unexpected<Error> server_failure() const {
        return fail(Code::not_found, "PipeWire or PulseAudio cannot be reached ({})",
                    pa_strerror(pa_context_errno(context_)));
    }

    Result<> run_once() {
        constexpr int timeout_us = 10'000;
        const bool has_run = pa_mainloop_prepare(loop_, timeout_us) >= 0 && pa_mainloop_poll(loop_) >= 0 &&
                             pa_mainloop_dispatch(loop_) >= 0;
        if (!has_run || !PA_CONTEXT_IS_GOOD(pa_context_get_state(context_))) return server_failure();
        if (stream_ != nullptr && !PA_STREAM_IS_GOOD(pa_stream_get_state(stream_)))
            return fail(Code::not_found, "{} has gone", quote(name_));
        return {};
    }

    Result<> run_until(const std::function<bool()>& is_done) {
        for (const Instant deadline = steady_now() + 1500ms; !is_done();) {
            if (steady_now() > deadline) return fail(Code::system, "the sound server does not answer");
            LIMN_TRY(run_once());
        }
        return {};
    }

    /// The server answers in order, so the default is known by the time that the sinks come.
    void ask_for_devices() {
        is_list_stale_ = false;
        is_listing_ = true;
        const auto on_server = [](pa_context*, const pa_server_info* server, void* self) {
            const bool has_default = server != nullptr && server->default_sink_name != nullptr;
            static_cast<PulseOutput*>(self)->default_id_ = has_default ? server->default_sink_name : "";
        };
        const auto on_sink = [](pa_context*, const pa_sink_info* sink, int, void* self) {
            static_cast<PulseOutput*>(self)->note_sink(sink);
        };
        release(pa_context_get_server_info(context_, on_server, this));
        release(pa_context_get_sink_info_list(context_, on_sink, this));
    }

    /// Null ends the list.
    void note_sink(const pa_sink_info* sink) {
        if (sink == nullptr) {
            devices_ = std::exchange(listing_, {});
            is_listing_ = false;
            return;
        }
        const std::string id = sink->name;
        // A server with no sound card makes up this sink, which nobody can hear.
        if (id != "auto_null")
            listing_.push_back({id, sink->description != nullptr ? sink->description : id, id == default_id_});
    }

    void ask_for_timing() {
        // The first few come quickly, since nothing plays until they have.
        constexpr int quick_reports = 8;
        is_timing_ = true;
        next_timing_ = steady_now() + (reports_asked_ < quick_reports ? 0ms : 40ms);
        reports_asked_ = std::min(reports_asked_ + 1, quick_reports);
        const auto on_timing = [](pa_stream*, int succeeded, void* self) {
            static_cast<PulseOutput*>(self)->note_timing(succeeded != 0);
        };
        release(pa_stream_update_timing_info(stream_, on_timing, this));
    }

    void note_timing(bool has_succeeded) {
        is_timing_ = false;
        const pa_timing_info* info = has_succeeded ? pa_stream_get_timing_info(stream_) : nullptr;
        if (info == nullptr || info->read_index_corrupt != 0 || pa_stream_is_suspended(stream_) != 0) return;
        // At `timestamp`, which is by the calendar's clock, the frame at `read_index` had `sink_usec` to go.
        const Instant measured_at = steady_now() - std::chrono::microseconds(pa_timeval_age(&info->timestamp));
        timing_ = {info->read_index / frame_bytes, measured_at + std::chrono::microseconds(info->sink_usec)};
    }

    pa_mainloop* loop_ = pa_mainloop_new();
    pa_context* context_ = pa_context_new(pa_mainloop_get_api(loop_), "limn");
    pa_stream* stream_ = nullptr;
    std::string name_;

    std::vector<sound::Device> devices_;
    /// The list that is coming in.
    std::vector<sound::Device> listing_;
    std::string default_id_;
    bool is_listing_ = false;
    bool is_list_stale_ = false;

    std::optional<sound::Timing> timing_;
    bool is_timing_ = false;
    int reports_asked_ = 0;
    Instant next_timing_{};
};

}  // namespace

Result<std::unique_ptr<sound::Output>> connect_to_pulse() {
    auto output = std::make_unique<PulseOutput>();
    LIMN_TRY(output->connect());
    return output;
}

}  // namespace limn::hosts
