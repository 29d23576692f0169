#include "render/flash_limit.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "render/shader_files.hpp"

namespace limn::render {
namespace {

/// These follow flash_grid.wgsl and flash_count.wgsl.
constexpr std::size_t cell_count = std::size_t{96} * 54;
constexpr std::size_t cells_a_workgroup = 64;
constexpr std::size_t sample_bytes = 272;
constexpr std::size_t blurred_bytes = std::size_t{4} * 112;
constexpr std::size_t state_bytes = (cell_count * (sample_bytes + blurred_bytes + 4)) + 80;

/// Frame in flash_grid.wgsl.
struct alignas(16) FlashFrame {
    std::array<std::uint32_t, 2> size;
    float seconds_since_last;
};

/// Verdict in output_light.wgsl.
struct alignas(16) Verdict {
    std::array<std::uint32_t, 3> hold_workgroups;
    std::uint32_t is_flattening;
    float step;
    std::uint32_t flattened_frames;
};

Result<gpu::Texture> make_history(gpu::Device& device, Size size) {
    return gpu::Texture::create(
        device, {.label = "the flash limit", .size = size, .format = WGPUTextureFormat_R32Uint, .layers = 2});
}

}  // namespace

struct FlashLimit::Shaders {
    gpu::BindGroupLayout count_layout;
    gpu::BindGroupLayout hold_layout;
    gpu::ComputePipeline measure;
    gpu::ComputePipeline decide;
    gpu::ComputePipeline commit;
    gpu::ComputePipeline hold;
};

Result<std::shared_ptr<const FlashLimit::Shaders>> FlashLimit::compile(const gpu::Device& device,
                                                                       const gpu::BindGroupLayout& light_layout) {
    using enum gpu::Slot;
    const auto pipeline = [&](std::string_view file, std::string_view entry_point, const gpu::BindGroupLayout& layout) {
        const std::string wgsl = fmt::format("const is_steady = false;\n{}{}{}{}", text_of(shader_files, "grade.wgsl"),
                                             text_of(shader_files, "output_light.wgsl"),
                                             text_of(shader_files, "flash_grid.wgsl"), text_of(shader_files, file));
        return gpu::make_compute_pipeline(device, {wgsl, entry_point, {light_layout.get(), layout.get()}});
    };
    auto made = std::make_shared<Shaders>();
    made->count_layout = gpu::make_layout(device, {uniform, writable_storage, writable_storage, writable_storage});
    made->hold_layout = gpu::make_layout(device, {uniform, uniform, storage, writable_texture_array});
    made->measure = LIMN_TRY(pipeline("flash_count.wgsl", "measure", made->count_layout));
    made->decide = LIMN_TRY(pipeline("flash_count.wgsl", "decide", made->count_layout));
    made->commit = LIMN_TRY(pipeline("flash_count.wgsl", "commit", made->count_layout));
    made->hold = LIMN_TRY(pipeline("flash_hold.wgsl", "hold", made->hold_layout));
    return made;
}

gpu::BindGroupLayout FlashLimit::result_layout(const gpu::Device& device) {
    return gpu::make_layout(device, {gpu::Slot::uniform, gpu::Slot::integer_texture_array});
}

Result<gpu::BindGroup> FlashLimit::passing_result(gpu::Device& device) {
    const gpu::Buffer zeros =
        LIMN_TRY(gpu::Buffer::create(device, "no flash limit", WGPUBufferUsage_Uniform, sizeof(Verdict)));
    const gpu::Texture history = LIMN_TRY(make_history(device, {1, 1}));
    return gpu::make_bind_group(device, result_layout(device), {zeros, history});
}

Result<FlashLimit::Parts> FlashLimit::make_parts(Size size) const {
    const auto buffer = [&](WGPUBufferUsage usage, std::size_t bytes) {
        return gpu::Buffer::create(*device_, "the flash limit", usage, bytes);
    };
    Parts parts;
    parts.frame = LIMN_TRY(buffer(WGPUBufferUsage_Uniform, sizeof(FlashFrame)));
    parts.verdict = LIMN_TRY(
        buffer(WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Indirect | WGPUBufferUsage_CopySrc,
               sizeof(Verdict)));
    parts.flattened_cells = LIMN_TRY(buffer(WGPUBufferUsage_Storage, cell_count * 4));
    parts.state = LIMN_TRY(buffer(WGPUBufferUsage_Storage, state_bytes));
    parts.history = LIMN_TRY(make_history(*device_, size));
    parts.verdict_copy = LIMN_TRY(gpu::ReadableBuffer::create(*device_, "the flash limit", sizeof(Verdict)));
    parts.count_group = LIMN_TRY(gpu::make_bind_group(
        *device_, shaders_->count_layout, {parts.frame, parts.verdict, parts.flattened_cells, parts.state}));
    parts.hold_group = LIMN_TRY(gpu::make_bind_group(
        *device_, shaders_->hold_layout, {parts.frame, parts.verdict, parts.flattened_cells, parts.history}));
    parts.result_group =
        LIMN_TRY(gpu::make_bind_group(*device_, result_layout(*device_), {parts.verdict, parts.history}));
    return parts;
}

Result<> FlashLimit::judge(gpu::Commands& commands, const gpu::BindGroup& light, Size size, Instant shown_at) {
    if (has_judged_) return {};
    if (parts_.history.size() != size) {
        // The old history goes first, so that the two never need memory together.
        parts_ = {};
        parts_ = LIMN_TRY(make_parts(size));
    }
    has_judged_ = true;
    const double seconds = in_seconds(shown_at - std::exchange(last_shown_at_, shown_at).value_or(shown_at));
    parts_.frame.write_one(
        FlashFrame{.size = {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)},
                   .seconds_since_last = static_cast<float>(std::max(seconds, 0.0))});
    {
        const gpu::ComputePass pass = commands.begin_compute_pass("flash limit");
        pass.bind(0, light);
        pass.bind(1, parts_.count_group);
        pass.dispatch(shaders_->measure, cell_count / cells_a_workgroup);
        pass.dispatch(shaders_->decide, 1);
        pass.dispatch(shaders_->commit, cell_count / cells_a_workgroup);
        pass.bind(1, parts_.hold_group);
        pass.dispatch_indirect(shaders_->hold, parts_.verdict);
    }
    read_verdict(commands);
    return {};
}

void FlashLimit::read_verdict(gpu::Commands& commands) {
    gpu::ReadableBuffer& copy = parts_.verdict_copy;
    if (copy.is_waiting()) return;
    if (const auto bytes = copy.content(); !bytes.empty()) {
        Verdict verdict{};
        std::memcpy(&verdict, bytes.data(), sizeof verdict);
        has_acted_ |= std::exchange(parts_.flattened_frames, verdict.flattened_frames) != verdict.flattened_frames;
    }
    copy.end_reading();
    wgpuCommandEncoderCopyBufferToBuffer(commands.encoder(), parts_.verdict.get(), 0, copy.get(), 0, sizeof(Verdict));
    has_copied_verdict_ = true;
}

void FlashLimit::end_frame() {
    has_judged_ = false;
    if (std::exchange(has_copied_verdict_, false)) parts_.verdict_copy.begin_reading();
}

}  // namespace limn::render
