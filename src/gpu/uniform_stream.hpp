#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

#include "gpu/commands.hpp"

namespace limn::gpu {

/// The uniforms of many draws, sent as one write. What draws with it keeps no numbers of its own, and so can be
/// drawn twice in one submission, each time with another stream.
class UniformStream {
public:
    static constexpr std::size_t max_blocks = 256;

    /// One uniform, at binding 0.
    [[nodiscard]] static BindGroupLayout layout(const Device& device);
    [[nodiscard]] static Result<UniformStream> create(Device& device);

    /// Binds `block` as group 0.
    template <class Block>
    void bind(const Pass& pass, const Block& block) {
        static_assert(sizeof block <= sizeof(Slot));
        pass.bind(0, group_, slots_.size() * sizeof(Slot));
        std::memcpy(slots_.emplace_back().data(), &block, sizeof block);
    }

    /// Once for each submission, before it.
    void upload();

private:
    using Slot = std::array<std::byte, 256>;

    std::vector<Slot> slots_;
    Buffer buffer_;
    BindGroup group_;
};

}  // namespace limn::gpu
