#pragma once

#include <optional>

#include "formats/image.hpp"
#include "project/output_settings.hpp"
#include "render/compositor.hpp"
#include "render/final_pass.hpp"

namespace limn::playout {

struct StillOptions {
    /// By default, that of the output's view.
    std::optional<Size> size;
    warp::Pattern pattern = warp::Pattern::none;
    /// The synthetic beat in place of silence.
    bool idle_beat = false;
    /// If set, a still is the canvas as it will look on the surface, with this much ambient light.
    std::optional<double> ambient;
    /// The id of the output. Empty for the first.
    std::string output;
};

/// Draws what a projector gets at any moment of a show that has played from time 0.
class StillRenderer {
public:
    /// The device, the plan and the settings must outlive it. `keep_out` is the grey mask, if there is one.
    [[nodiscard]] static Result<StillRenderer> create(gpu::Device& device, const render::Plan& plan,
                                                      const project::OutputSettings& settings,
                                                      const std::optional<Image>& keep_out,
                                                      const StillOptions& options);

    [[nodiscard]] Result<Image> render(double seconds);

private:
    gpu::Device* device_ = nullptr;
    const render::Plan* plan_ = nullptr;
    const project::OutputSettings* settings_ = nullptr;
    StillOptions options_;
    warp::PlacedOutput output_;
    std::optional<render::KeepOut> keep_out_;
    gpu::Texture target_;
    std::unique_ptr<render::Compositor> compositor_;
    render::FinalPass final_pass_;
};

}  // namespace limn::playout
