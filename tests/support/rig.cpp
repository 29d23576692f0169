#include "tests/support/rig.hpp"

#include "gpu/readback.hpp"
#include "render/compositor.hpp"

namespace limn::test {

std::shared_ptr<const render::Plan> Rig::plan(project::ParsedScene reading) {
    auto plan = loader.load(reading, shadercheck::ShaderValidator::Retry::yes);
    if (!plan) FAIL(reading.report.text());
    return plan;
}

std::string Rig::refusal(project::ParsedScene reading, shadercheck::ShaderValidator::Retry retry) {
    REQUIRE(!loader.load(reading, retry));
    return reading.report.text();
}

Image Rig::still(const Show& show, const playout::StillOptions& options) {
    Report report;
    project::OutputSettings output_settings = project::read_output_settings(show.folder(), report);
    show::drop_solos(output_settings.session.knobs);
    return must(playout::render_still(*device, *plan(show.reading()), output_settings, options));
}

std::vector<float> Rig::composite(const render::Plan& plan, const scene::FrameValues& values) const {
    render::Compositor compositor = must(render::Compositor::create(*device));
    gpu::Commands commands(*device);
    must(compositor.draw(commands, plan, values));
    must(commands.submit());
    return must(gpu::read_half_floats(*device, *compositor.composite()));
}

void Rig::skip_unless_software() const {
    if (!device->adapter().is_software) SKIP("this test would hang a real GPU");
}

}  // namespace limn::test
