#pragma once

#include "platform/files.hpp"

namespace limn {

/// Returns once the file's content would outlast a power cut. On false, errno says why not.
[[nodiscard]] bool sync_file(const FileDescriptor& file);

/// Does the same for the name of a file that has just been renamed. Some file systems cannot sync a folder. The file is
/// in place by then, so that is no failure.
void sync_folder_of(const Path& file);

}  // namespace limn
