#include "project/fixture_samples.hpp"

#include "scene/selector.hpp"

namespace limn::project {

render::SamplePoints sample_points_of(std::span<const dmx::Fixture> fixtures, const scene::Scene& scene,
                                      Report& report) {
    const surface::Pack& pack = *scene.pack;
    const std::vector<surface::Group> groups = scene.identity.merged_groups(pack);
    render::SamplePoints points(pack.size, fixtures.size());
    for (const dmx::Fixture& fixture : fixtures) {
        if (const auto* point = std::get_if<dmx::Fixture::Point>(&fixture.place)) {
            points.add_disc(point->centre, point->radius);
        } else if (const auto* strip = std::get_if<dmx::Fixture::Strip>(&fixture.place)) {
            points.add_line(strip->corners, strip->radius, fixture.pixels);
        } else {
            const auto selector = json::Document::parse(std::get<dmx::Fixture::Region>(fixture.place).selector,
                                                        "the region of the fixture " + quote(fixture.id), report);
            points.add_region(
                pack, selector ? scene::read_members(selector->root(), pack, groups) : std::vector<surface::Slice>());
        }
    }
    return points;
}

}  // namespace limn::project
