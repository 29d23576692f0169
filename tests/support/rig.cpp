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

Image Rig::still(const Show& show, const StillFlags& flags) {
    Report report;
    project::OutputSettings output_settings = project::read_output_settings(show.folder(), report);
    show::drop_solos(output_settings.session.knobs);
    const auto built = plan(show.reading());
    auto renderer = playout::StillRenderer::create(*device, *built, output_settings, std::nullopt,
                                                   {flags.size, flags.pattern, flags.idle_beat});
    return must(must(std::move(renderer)).render(flags.seconds));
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
