#include "gpu/upload.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace limn::gpu {

Upload::Upload(Device& device, const TextureSpec& spec)
    : device_(device),
      row_bytes_(spec.row_bytes()),
      padded_row_bytes_(padded_for_copy(row_bytes_)),
      rows_(spec.rows()) {}

Result<std::unique_ptr<Upload>> Upload::create(Device& device, const TextureSpec& spec) {
    std::unique_ptr<Upload> upload(new Upload(device, spec));
    upload->buffer_ = LIMN_TRY(Buffer::create(device, spec.label, WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc,
                                              upload->padded_row_bytes_ * upload->rows_));
    return upload;
}

Result<> Upload::fill(const std::uint8_t* texels, std::ptrdiff_t stride) {
    const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(1)); };
    while (is_being_recorded_) pause();

    std::atomic<WGPUMapAsyncStatus> status = WGPUMapAsyncStatus_Force32;
    const auto on_mapped = [](WGPUMapAsyncStatus outcome, WGPUStringView, void* status, void*) {
        *static_cast<std::atomic<WGPUMapAsyncStatus>*>(status) = outcome;
    };
    wgpuBufferMapAsync(buffer_.get(), WGPUMapMode_Write, 0, buffer_.bytes(),
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = &status});
    for (device_.poll(); status == WGPUMapAsyncStatus_Force32; device_.poll()) pause();
    if (status != WGPUMapAsyncStatus_Success) return fail(Code::gpu, "the GPU would not take a picture");

    auto* out = static_cast<std::uint8_t*>(wgpuBufferGetMappedRange(buffer_.get(), 0, buffer_.bytes()));
    for (std::size_t row = 0; row < rows_; ++row)
        std::copy_n(texels + (static_cast<std::ptrdiff_t>(row) * stride), row_bytes_, out + (row * padded_row_bytes_));
    wgpuBufferUnmap(buffer_.get());
    return {};
}

void Upload::record(Commands& commands, const Texture& to) {
    is_being_recorded_ = true;
    recorded_before_ = std::exchange(commands.last_upload_, this);
    const WGPUTexelCopyBufferInfo from{.layout = {.bytesPerRow = static_cast<std::uint32_t>(padded_row_bytes_),
                                                  .rowsPerImage = static_cast<std::uint32_t>(rows_)},
                                       .buffer = buffer_.get()};
    const WGPUTexelCopyTextureInfo into{.texture = to.get(), .aspect = WGPUTextureAspect_All};
    const WGPUExtent3D extent = to.layer_extent();
    wgpuCommandEncoderCopyBufferToTexture(commands.encoder(), &from, &into, &extent);
}

Result<> upload_once(Device& device, const Texture& texture, std::span<const std::byte> texels) {
    TextureSpec spec = texture.spec();
    spec.label = "a picture on its way to the GPU";
    const auto upload = LIMN_TRY(Upload::create(device, spec));
    LIMN_TRY(upload->fill(reinterpret_cast<const std::uint8_t*>(texels.data()),
                          static_cast<std::ptrdiff_t>(spec.row_bytes())));
    Commands commands(device);
    upload->record(commands, texture);
    LIMN_TRY(commands.submit());
    return {};
}

}  // namespace limn::gpu
