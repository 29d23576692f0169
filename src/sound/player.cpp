#include "sound/player.hpp"

#include "base/text.hpp"

namespace limn::sound {

using namespace std::chrono_literals;

Player::Status Player::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

void Player::publish(Status status) {
    const std::scoped_lock lock(mutex_);
    std::swap(status_, status);
}

bool Player::step() {
    order.take(order_);
    if (failed_ != order_.device) failed_.reset();
    Result<bool> is_open = stream_.has_value();
    if (stream_) {
        is_open = play(*stream_);
    } else if (!order_.device) {
        publish({});
    } else if (!failed_ || clock_() >= retry_at_) {
        if (!failed_) publish({.state = Status::State::opening});
        is_open = open(*order_.device).transform([] { return true; });
    }
    if (!is_open) {
        failed_ = stream_ ? stream_->choice : order_.device;
        retry_at_ = clock_() + 500ms;
        publish({.state = Status::State::failed, .detail = is_open.error().message});
    }
    if (!is_open.value_or(false)) stream_.reset();
    return stream_.has_value();
}

Result<> Player::open(const DeviceChoice& choice) {
    std::unique_ptr<Output> output = LIMN_TRY(connect_());
    Device device = LIMN_TRY(choose_device(output->devices(), choice));
    LIMN_TRY(output->start(device));
    stream_ =
        Stream{.output = std::move(output), .choice = choice, .device = std::move(device), .written_at = clock_()};
    return {};
}

Result<> Player::check_device(Stream& stream) const {
    const std::vector<Device>& devices = stream.output->devices();
    if (stream.last_sound || (order_.device == stream.choice && devices == stream.listed)) return {};
    stream.listed = devices;
    if (!order_.device) {
        stream.last_sound = stream.written;
        return {};
    }
    stream.choice = *order_.device;
    const Result<Device> chosen = choose_device(devices, stream.choice);
    // A refusal ends the stream at once, since its device may now be the audience's.
    if (!chosen && chosen.error().code == Code::invalid) return std::unexpected(chosen.error());
    if (!chosen || chosen->id != stream.device.id) stream.last_sound = stream.written;
    return {};
}

Result<bool> Player::play(Stream& stream) {
    // An idle sink may sleep for 2 s before it first asks for sound.
    constexpr auto timeout = 3s;
    constexpr auto closing_timeout = 400ms;
    const Output::Writable writable = LIMN_TRY(stream.output->wait());
    LIMN_TRY(check_device(stream));
    const auto waited = clock_() - stream.written_at;
    if (writable.timing) stream.clock.add(*writable.timing);
    if (writable.frames < block_frames) {
        if (stream.last_sound && waited > closing_timeout) return false;
        if (waited > timeout) return fail(Code::system, "{} has stopped taking sound", quote(stream.device.name));
        return true;
    }
    LIMN_TRY(fill(stream, writable.frames));
    if (stream.last_sound) {
        const bool is_heard = !stream.clock.is_ready() || clock_() >= stream.clock.heard_at(*stream.last_sound);
        return !stream.follower.is_silent() || !is_heard;
    }
    // Any device takes its first buffer, even one that hangs.
    if (stream.clock.is_ready() && stream.written > Output::buffer_frames) {
        constexpr auto margin = 60ms;
        failed_.reset();
        publish({.state = Status::State::playing,
                 .detail = stream.device.name,
                 .lead = from_seconds(stream.latency_s) + margin,
                 .trims = stream.follower.trims()});
    }
    return true;
}

Result<> Player::fill(Stream& stream, Frames count) const {
    static const Mix silence;
    // In seconds for each block, so that the lead forgets a slow start.
    constexpr double latency_decay_s = 0.0001;
    const Instant now = stream.written_at = clock_();
    for (; count >= block_frames; count -= block_frames, stream.written += block_frames) {
        Mixer::Block block{};
        const Instant heard_at = stream.clock.heard_at(stream.written);
        if (stream.clock.is_ready() && heard_at >= now) {
            if (stream.last_sound && !stream.follower.is_silent()) stream.last_sound = stream.written + block_frames;
            block = stream.follower.mix(stream.last_sound ? silence : order_.mix, stream.written, heard_at,
                                        stream.clock.speed());
            stream.latency_s = std::max(stream.latency_s - latency_decay_s, in_seconds(heard_at - now));
        } else {
            // A device that has run dry drops the frames whose time has passed.
            stream.follower.restart();
        }
        LIMN_TRY(stream.output->write(block));
    }
    return {};
}

}  // namespace limn::sound
