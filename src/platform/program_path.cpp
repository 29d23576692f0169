#include "platform/program_path.hpp"

#include <uv.h>

#include <array>

namespace limn {

const Path& program_path() {
    static const Path path = [] {
        std::array<char, 4096> bytes{};
        std::size_t size = bytes.size();
        uv_exepath(bytes.data(), &size);
        return Path(bytes.data());
    }();
    return path;
}

}  // namespace limn
