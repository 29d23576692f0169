#pragma once

#include <map>
#include <memory>

#include "base/file_stamps.hpp"
#include "render/footage.hpp"

namespace limn::render {

/// Opens clips, off the render thread, unless a living plan holds the same file as it is now.
class FootageLibrary {
public:
    explicit FootageLibrary(OpenVideo open_video) : open_video_(std::move(open_video)) {}

    /// An error begins with the file's path.
    [[nodiscard]] Result<std::shared_ptr<Footage>> of(gpu::Device& device, const Path& file);

private:
    struct Entry {
        FileStamps stamp;
        std::weak_ptr<Footage> footage;
    };

    OpenVideo open_video_;
    std::map<Path, Entry> entries_;
};

}  // namespace limn::render
