#include "gpu/readback.hpp"
#include "hosts/saver/run_modes.hpp"
#include "hosts/saver/saver.hpp"

namespace limn::hosts {

Result<> save_to_files(const Preferences& preferences, const Sequence& sequence) {
    const auto device = LIMN_TRY(gpu::Device::open());
    gpu::OffscreenOutput output(*device, sequence.size);
    Saver saver = LIMN_TRY(Saver::create(*device, output, preferences));
    for (int frame = 0; frame < sequence.frames; ++frame) {
        if (was_signalled()) return fail(Code::system, "stopped after {} of {} frames", frame, sequence.frames);
        LIMN_TRY(saver.draw(sequence.start_s + (frame / preferences.fps)));
        const Path file = sequence.folder / fmt::format("frame_{:06}.png", frame);
        LIMN_TRY(write_png(file, LIMN_TRY(gpu::read_rgb(*device, output.texture()))));
    }
    fmt::println("wrote {} frame{} to {}", sequence.frames, sequence.frames == 1 ? "" : "s", sequence.folder.string());
    return {};
}

}  // namespace limn::hosts
