#include "hosts/cli/commands.hpp"
#include "hosts/speakers/system_output.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/start/device_methods.hpp"
#include "hosts/start/new_shows.hpp"
#include "hosts/start/show_methods.hpp"
#include "hosts/supervisor/heartbeat.hpp"
#include "media/sound_file.hpp"
#include "media/video.hpp"
#include "platform/log.hpp"
#include "platform/signals.hpp"
#include "playout/render_thread.hpp"

namespace limn::hosts {

Result<> run_show(const ShowFlags& flags, const RunFlags& run) {
    const project::ShowFolder show = LIMN_TRY(flags.locate());
    if (!run.engine_args) {
        Report already_logged;
        return supervise_show(show, run, already_logged);
    }
    ShowOptions options = run.show;
    options.open_video = media::open_video;
    options.open_sound = media::open_sound;
    options.sound = {.connect = connect_to_speakers, .routing = follow_routing(run.routing)};
    if (run.has_midi) options.midi = midi_ports();
    options.add_host_methods = [&run](control::HostMethods& methods, const HostedShow& hosted) {
        add_show_methods(methods, hosted, run.has_start_page);
        add_device_methods(methods, run.flagged_devices(), Heartbeat::announce_display_chosen);
    };
    return host_show(
        show, options, *run.engine_args,
        std::bind_front(make_output_host, run.output_options(), run.engine_args->display, run.engine_args->claims));
}

Result<> run_demo(const std::string& example, const std::optional<Path>& folder, ShowFlags flags, RunFlags run) {
    const Path copy = folder.value_or(example_copies_folder() / example);
    if (!run.engine_args) {
        LIMN_TRY(copy_example(example, copy));
        log::info(fmt::format("the show is in {}: edit it and promote while it plays, or delete it to start afresh",
                              copy.string()));
    }
    flags.scene = copy / "scene.json";
    run.show.idle_beat = true;
    run.show.takes_any_port = !run.show.control;
    if (!run.show.control) run.show.control = LIMN_TRY(Address::parse(RemoteFlags().address));
    // So that `--playlist playlist.json` is the example's own, wherever it was copied.
    if (auto& playlist = run.show.playlist; playlist && !path_exists(*playlist)) playlist = copy / *playlist;
    run.projector.escape_quits = true;
    run.projector.windowed |= !run.flagged_devices().display && has_unplaced_outputs(copy);
    return run_show(flags, run);
}

Result<> run_pattern(const RunFlags& run) {
    catch_signals();
    OutputOptions options = run.projector;
    options.escape_quits = true;
    std::optional<DisplayName> display;
    if (Desktop desktop(Desktop::Use::windows); !options.offscreen) display = LIMN_TRY(display_for(options, desktop));
    if (const auto chosen = DeviceChoices::read_or_last_good().display;
        chosen && display && !run.flagged_devices().display)
        display = chosen;
    // The device must outlive the host.
    std::unique_ptr<gpu::Device> device;
    const auto projector = make_output_host(options, display, {{.name = display.value_or(DisplayName{})}});
    device = LIMN_TRY(gpu::Device::open({.window = projector->sample_window()}));
    LIMN_TRY(projector->open(*device, {1280, 720}));
    const auto outputs =
        std::make_shared<std::vector<warp::PlacedOutput>>(1, warp::PlacedOutput{.pattern = run.show.pattern});
    LIMN_TRY(projector->set_outputs(*outputs));
    const auto player = LIMN_TRY(playout::Player::create(*device, projector->output(0)));
    player->render_state.put({.outputs = outputs});

    std::atomic<std::uint64_t> frames = 0;
    const playout::RenderThread render_thread(*player, projector->pacing(run.show.frame_cap_hz), frames);
    const Instant began = steady_now();
    while (!was_signalled() && LIMN_TRY(projector->poll(std::chrono::milliseconds(20), show::Side::live))) {
        if (run.exit_after_s && in_seconds(steady_now() - began) >= *run.exit_after_s) break;
    }
    return {};
}

}  // namespace limn::hosts
