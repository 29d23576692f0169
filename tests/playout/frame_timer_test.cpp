#include "playout/frame_timer.hpp"

#include <dlfcn.h>

#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "control/frame_stats.hpp"
#include "gpu/commands.hpp"
#include "gpu/output.hpp"
#include "show/rollback_guard.hpp"
#include "tests/support/show.hpp"

namespace {

/// While this is set, query sets are not resolved, so the test decides what their buffers hold.
std::function<void(WGPUBuffer)>& resolve_instead() {
    static std::function<void(WGPUBuffer)> hook;
    return hook;
}

}  // namespace

/// Stands in front of wgpu's function of this name, so that the real timers can be fed what Metal gives.
extern "C" void wgpuCommandEncoderResolveQuerySet(  // NOLINT(readability-inconsistent-declaration-parameter-name)
    WGPUCommandEncoder encoder, WGPUQuerySet queries, std::uint32_t first, std::uint32_t count, WGPUBuffer destination,
    std::uint64_t offset) {
    static const auto real = reinterpret_cast<WGPUProcCommandEncoderResolveQuerySet>(
        ::dlsym(RTLD_NEXT, "wgpuCommandEncoderResolveQuerySet"));
    if (resolve_instead()) {
        resolve_instead()(destination);
    } else {
        real(encoder, queries, first, count, destination, offset);
    }
}

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Verdict = show::RollbackGuard::Verdict;
/// The begin and end of a frame's two passes.
using Ticks = std::array<std::uint64_t, 4>;

/// Frames of two passes on a real GPU, on a clock that the test moves, with the readers of their times.
struct TimedFrames {
    static constexpr std::chrono::nanoseconds refresh = 16ms;
    static constexpr double red_ms = 14;

    TimedFrames() {
        if (!device->adapter().has_timestamps) SKIP("this GPU has no timestamps");
    }
    TimedFrames(const TimedFrames&) = delete;
    TimedFrames& operator=(const TimedFrames&) = delete;
    ~TimedFrames() { resolve_instead() = nullptr; }

    void feed(Ticks ticks) const {
        resolve_instead() = [queue = device->queue(), ticks](WGPUBuffer buffer) {
            wgpuQueueWriteBuffer(queue, buffer, 0, ticks.data(), sizeof ticks);
        };
    }

    playout::PlayReport::GpuTime draw(std::chrono::nanoseconds interval, bool waits_for_gpu) {
        now += interval;
        if (waits_for_gpu) timer.note_gpu_busy(refresh);
        const gpu::Target target = must(must(output.acquire({})));
        gpu::Commands commands(*device, timer.begin({.drawn = now}));
        for (const int tag : {playout::FrameTimer::live_tag, playout::FrameTimer::other_tag}) {
            commands.set_tag(tag);
            std::ignore = commands.begin_pass("timed", target.view);
        }
        must(commands.submit());
        device->wait();
        playout::PlayReport report;
        timer.collect(report);
        stats.add(report);
        REQUIRE(report.gpu_times.size() == 1);
        return report.gpu_times.front();
    }

    Verdict probation(std::chrono::nanoseconds interval, bool waits_for_gpu) {
        show::RollbackGuard guard;
        guard.begin(now);
        Verdict verdict = Verdict::none;
        while (verdict == Verdict::none) {
            const auto time = draw(interval, waits_for_gpu);
            verdict = guard.observe(time.drawn, time.live_ms, red_ms);
        }
        return verdict;
    }

    std::unique_ptr<gpu::Device> device = must(gpu::Device::open());
    gpu::OffscreenOutput output{*device, Size{16, 16}};
    playout::FrameTimer timer = must(playout::FrameTimer::create(*device));
    control::FrameStats stats{refresh};
    Instant now = 100s;
};

TEST_CASE_METHOD(TimedFrames, "Timestamps that are not times leave probation to the pace of the frames") {
    constexpr std::uint64_t failed = std::numeric_limits<std::uint64_t>::max();
    feed(GENERATE_COPY(Ticks{0, 0, 0, 0}, Ticks{0, 9000, 9000, 9100}, Ticks{8000, 0, 9000, 9100},
                       Ticks{8000, 9000, 0, 0}, Ticks{8000, failed, 9000, 9100}, Ticks{8000, 7000, 9000, 9100},
                       Ticks{8000, 9000, 3000, 4000}, Ticks{8000, 8000, 8000, 8000}));
    CHECK(probation(25ms, true) == Verdict::failed);
    CHECK(draw(25ms, true).live_ms == 25);
    CHECK(stats.details(now).at("gpu_ms").is_null());
}

TEST_CASE_METHOD(TimedFrames, "Timestamps of 0 do not fail a look that the GPU keeps up with") {
    feed({});
    SECTION("under a low cap on the frame rate") {
        CHECK(probation(100ms, false) == Verdict::passed);
    }
    SECTION("while the GPU waits for the display") {
        CHECK(probation(17ms, true) == Verdict::passed);
    }
}

TEST_CASE_METHOD(TimedFrames, "Timestamps that are times are believed, for as long as they come") {
    // The passes overlap, and the overlap counts for the first.
    feed({1000, 4000, 2000, 5000});
    CHECK(probation(100ms, true) == Verdict::passed);
    const auto time = draw(100ms, true);
    CHECK(time.live_ms > 0);
    CHECK(std::abs((time.live_ms / must(time.all_ms)) - 0.75) < 1e-9);
    CHECK(stats.details(now).at("gpu_ms") == must(time.all_ms));

    feed({});
    draw(control::FrameStats::window + 1s, false);
    CHECK(stats.details(now).at("gpu_ms").is_null());
}

TEST_CASE_METHOD(TimedFrames, "Timestamps from the software GPU are all taken for times") {
    if (!device->adapter().is_software) SKIP("a real GPU may not time an empty pass");
    for (int frame = 0; frame < 100; ++frame) REQUIRE(draw(refresh, false).all_ms.has_value());
}

}  // namespace
}  // namespace limn::test
