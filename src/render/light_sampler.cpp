#include "render/light_sampler.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "render/shader_files.hpp"

namespace limn::render {

struct LightSampler::Shader {
    gpu::BindGroupLayout layout;
    gpu::ComputePipeline pipeline;
};

Result<std::shared_ptr<const LightSampler::Shader>> LightSampler::compile(const gpu::Device& device) {
    using enum gpu::Slot;
    auto made = std::make_shared<Shader>();
    made->layout = gpu::make_layout(device, {uniform, texture, texture, storage, storage, writable_storage});
    const std::string wgsl =
        fmt::format("{}{}", text_of(shader_files, "grade.wgsl"), text_of(shader_files, "light_sampler.wgsl"));
    made->pipeline = LIMN_TRY(gpu::make_compute_pipeline(device, {wgsl, "sum_runs", {made->layout.get()}}));
    return made;
}

Result<std::shared_ptr<LightSampler>> LightSampler::create(gpu::Device& device, std::shared_ptr<const Shader> shader,
                                                           const SamplePoints& points) {
    constexpr std::uint32_t max_run_samples = 64;
    constexpr std::string_view label = "the fixtures' samples";
    std::shared_ptr<LightSampler> made(new LightSampler(device, std::move(shader)));
    // The first run is empty, and a sample is added at the end, since a buffer of no bytes cannot be bound.
    std::vector<std::uint32_t> starts{0, 0};
    std::vector<SamplePoints::Sample> samples = points.samples();
    samples.emplace_back();
    for (const std::uint32_t end : points.ends()) {
        while (starts.back() < end) starts.push_back(std::min(starts.back() + max_run_samples, end));
        made->run_ends_.push_back(static_cast<std::uint32_t>(starts.size() - 1));
    }
    made->fresh_sums_.resize(starts.size() - 1);
    made->taken_sums_ = made->fresh_sums_;
    const std::size_t bytes = std::span(made->fresh_sums_).size_bytes();
    made->grades_ = LIMN_TRY(gpu::Buffer::create(device, label, WGPUBufferUsage_Uniform, sizeof written_grades_));
    made->samples_ =
        LIMN_TRY(gpu::Buffer::holding<SamplePoints::Sample>(device, label, WGPUBufferUsage_Storage, samples));
    made->run_starts_ = LIMN_TRY(gpu::Buffer::holding<std::uint32_t>(device, label, WGPUBufferUsage_Storage, starts));
    made->sums_ =
        LIMN_TRY(gpu::Buffer::create(device, label, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, bytes));
    for (Readback& readback : made->readbacks_)
        readback.buffer = LIMN_TRY(gpu::ReadableBuffer::create(device, label, bytes));
    return made;
}

Result<> LightSampler::record(gpu::Commands& commands, const Picture& live, const Picture& incoming, double mix,
                              Instant shown_at) {
    constexpr std::chrono::milliseconds min_period{8};
    constexpr std::size_t runs_a_workgroup = 64;
    const bool is_too_soon = last_shown_at_ && std::chrono::abs(shown_at - *last_shown_at_) < min_period;
    if (is_too_soon || submitted_ - collected_ == readbacks_.size()) return {};

    if (bound_[0] != live.composite || bound_[1] != incoming.composite) {
        group_ = LIMN_TRY(gpu::make_bind_group(
            device_, shader_->layout, {grades_, *live.composite, *incoming.composite, samples_, run_starts_, sums_}));
        bound_ = {live.composite, incoming.composite};
    }
    const auto grade_of = [](const Picture& picture, double share) {
        return SampledGrade{static_cast<float>(picture.masters.brightness),
                            static_cast<float>(picture.masters.saturation),
                            picture.highlights == scene::Highlights::roll_off ? 1U : 0U, static_cast<float>(share)};
    };
    const std::array grades{grade_of(live, 1 - mix), grade_of(incoming, mix)};
    if (std::exchange(written_grades_, grades) != grades) grades_.write_one(grades);
    {
        const std::size_t runs = sums_.bytes() / sizeof(Light);
        const gpu::ComputePass pass = commands.begin_compute_pass("fixtures");
        pass.bind(0, group_);
        pass.dispatch(shader_->pipeline, static_cast<std::uint32_t>((runs + runs_a_workgroup - 1) / runs_a_workgroup));
    }
    Readback& readback = readbacks_[submitted_ % readbacks_.size()];
    wgpuCommandEncoderCopyBufferToBuffer(commands.encoder(), sums_.get(), 0, readback.buffer.get(), 0, sums_.bytes());
    last_shown_at_ = readback.shown_at = shown_at;
    has_recorded_ = true;
    return {};
}

void LightSampler::end_frame(bool was_submitted) {
    if (std::exchange(has_recorded_, false) && was_submitted)
        readbacks_[submitted_++ % readbacks_.size()].buffer.begin_reading();
    collect();
}

void LightSampler::collect() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    for (; lock && collected_ < submitted_; ++collected_) {
        Readback& readback = readbacks_[collected_ % readbacks_.size()];
        if (readback.buffer.is_waiting()) break;
        if (const auto bytes = readback.buffer.content(); !bytes.empty()) {
            std::memcpy(fresh_sums_.data(), bytes.data(), bytes.size());
            fresh_shown_at_ = readback.shown_at;
        }
        readback.buffer.end_reading();
    }
}

std::optional<LightSampler::Reading> LightSampler::take() {
    Reading reading;
    {
        const std::scoped_lock lock(mutex_);
        if (!fresh_shown_at_) return std::nullopt;
        reading.shown_at = *fresh_shown_at_;
        fresh_shown_at_.reset();
        std::swap(fresh_sums_, taken_sums_);
    }
    reading.lights.reserve(run_ends_.size());
    std::size_t run = 0;
    for (const std::uint32_t end : run_ends_) {
        Light& light = reading.lights.emplace_back();
        for (; run < end; ++run) std::ranges::transform(light, taken_sums_[run], light.begin(), std::plus());
    }
    return reading;
}

}  // namespace limn::render
