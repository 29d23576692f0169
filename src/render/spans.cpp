#include "render/spans.hpp"
#include "surface/trim.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace limn::render {
namespace {

using scene::Bounds;

/// A bilinear sample sees one texel past its position, and one more pixel is left for rounding.
constexpr int margin_px = 2;

std::vector<double> reaches_to_build(const Footprint& footprint) {
    if (footprint.bounds == Bounds::canvas) return {0};
    if (footprint.reach) return {std::min(*footprint.reach, 1.0)};
    // The levels are round numbers, so that a typed reach falls on a level and not just past one.
    return {0, 0.0025, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1};
}

surface::Coverage coverage_of(const surface::Mask& mask, Bounds bounds, double reach, Size canvas) {
    if (bounds == Bounds::canvas) return {Rect::covering(canvas)};
    if (mask.coverage().empty() || (bounds == Bounds::mask && reach == 0)) return mask.coverage();
    const Size by{static_cast<int>(std::ceil(reach * canvas.width)) + margin_px,
                  static_cast<int>(std::ceil(reach * canvas.height)) + margin_px};
    if (bounds == Bounds::mask) return surface::grow(mask.coverage(), by, canvas);
    return {surface::bounding_box(mask.coverage()).grown(by).clipped(Rect::covering(canvas))};
}

}  // namespace

Span Span::of(const Rect& rect, std::size_t slice, std::size_t member_index) {
    const auto narrow = [](auto value) { return static_cast<std::uint16_t>(value); };
    return {.rect = {narrow(rect.x0), narrow(rect.y0), narrow(rect.x1), narrow(rect.y1)},
            .slice = narrow(slice),
            .member_index = narrow(member_index)};
}

Result<Spans> Spans::build(gpu::Device& device, const surface::Pack& pack, const Footprint& footprint) {
    Spans spans;
    std::vector<Span> instances;
    for (const double reach : reaches_to_build(footprint)) {
        ReachLevel reach_level{.reach = reach};
        for (std::size_t index = 0; index < footprint.members.size(); ++index) {
            const surface::Slice slice = footprint.members[index];
            reach_level.starts.push_back(instances.size());
            for (const Rect& rect : coverage_of(pack.layers[slice].mask, footprint.bounds, reach, pack.size)) {
                Span& span = instances.emplace_back(Span::of(rect, slice, index));
                if (footprint.bounds == Bounds::mask && reach == 0)
                    std::ranges::copy(surface::corner_insets(pack.layers[slice].mask, rect), span.insets.begin());
                reach_level.pixels += rect.size().area() -
                                      (std::reduce(span.insets.begin(), span.insets.end(), 0) * rect.size().height / 2);
            }
        }
        reach_level.starts.push_back(instances.size());
        spans.levels_.push_back(std::move(reach_level));
    }
    spans.instances_ =
        LIMN_TRY(gpu::Buffer::holding<Span>(device, "a binding's coverage", WGPUBufferUsage_Vertex, instances));
    return spans;
}

const Spans::ReachLevel& Spans::level_for(double reach) const {
    // The slack, far under the margin, is for values that were rounded to a float.
    return *std::ranges::lower_bound(levels_.begin(), levels_.end() - 1, reach * (1 - 1e-6), {}, &ReachLevel::reach);
}

void Spans::draw(const gpu::Pass& pass, double reach, std::optional<std::uint32_t> member) const {
    const std::vector<std::uint32_t>& starts = level_for(reach).starts;
    const std::uint32_t first = member ? starts[*member] : starts.front();
    const std::uint32_t end = member ? starts[*member + 1] : starts.back();
    if (first == end) return;
    pass.use_instances(instances_);
    pass.draw(4, end - first, first);
}

}  // namespace limn::render
