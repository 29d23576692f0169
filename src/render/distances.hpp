#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gpu/pipeline.hpp"
#include "render/weak_cache.hpp"
#include "surface/distance_field.hpp"
#include "surface/origin.hpp"
#include "surface/pack.hpp"

namespace limn::render {

/// Bind group 3 of every effect: the distance fields of one binding's regions, as distance.wgsl reads them.
class Distances {
public:
    struct Need {
        auto operator<=>(const Need&) const = default;

        std::vector<surface::Slice> members;
        bool edges = false;
        std::optional<surface::Origin> paths_from;
    };
    /// One pack's fields, for as long as something holds them. With no origin, the field is that of the edge.
    using FieldCache =
        WeakCache<std::pair<surface::Slice, std::optional<surface::Origin>>, const surface::DistanceField>;

    [[nodiscard]] static gpu::BindGroupLayout layout(const gpu::Device& device);
    /// This is slow for each field that is not in the cache.
    [[nodiscard]] static Result<Distances> build(gpu::Device& device, const surface::Pack& pack, const Need& need,
                                                 FieldCache& cache);
    /// All that an effect could ask of the first region, for drawing it outside a plan.
    [[nodiscard]] static Result<Distances> of_first_layer(gpu::Device& device, const surface::Pack& pack,
                                                          const surface::Origin& origin = {});

    [[nodiscard]] const gpu::BindGroup& group() const { return group_; }
    [[nodiscard]] std::size_t bytes() const { return buffer_.bytes(); }

private:
    std::vector<std::shared_ptr<const surface::DistanceField>> fields_;
    gpu::Buffer buffer_;
    gpu::BindGroup group_;
};

}  // namespace limn::render
