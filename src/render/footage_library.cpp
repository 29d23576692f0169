#include "render/footage_library.hpp"

namespace limn::render {

Result<std::shared_ptr<Footage>> FootageLibrary::of(gpu::Device& device, const Path& file) {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.footage.expired(); });
    Entry& entry = entries_[file];
    if (auto living = entry.footage.lock(); living && !entry.stamp.changed()) return living;

    entry = {};
    entry.stamp.note(file);
    auto footage =
        Footage::open(device, LIMN_TRY(open_clip(file, device.adapter().has_bc_textures, open_video_)), file);
    if (!footage) return std::unexpected(footage.error().within(file.string()));
    entry.footage = *footage;
    return footage;
}

}  // namespace limn::render
