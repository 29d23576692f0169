#pragma once

#include <cstdint>
#include <vector>

#include "retro/scene.hpp"

namespace limn::retro {

/// Stars, which stay where they are, and dust, which streams past.
class Specks {
public:
    struct Speck {
        Point position;
        float size;
    };

    static constexpr std::uint32_t stars = 1000;
    static constexpr std::uint32_t dust = 500;

    /// The stars, then the dust.
    [[nodiscard]] static std::vector<Speck> scatter(std::uint32_t seed);
    [[nodiscard]] static Result<Specks> create(gpu::Device& device, std::uint32_t seed);

    void draw(const gpu::Pass& pass, gpu::UniformStream& uniforms, const ViewBlock& view, double seconds,
              double distance_flown) const;

private:
    gpu::Pipeline pipeline_;
    gpu::Buffer instances_;
};

}  // namespace limn::retro
