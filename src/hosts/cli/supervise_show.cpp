#include "hosts/cli/commands.hpp"
#include "hosts/cli/end_lights.hpp"
#include "hosts/cli/show_devices.hpp"
#include "hosts/start/recent_shows.hpp"
#include "hosts/supervisor/supervisor.hpp"
#include "hosts/window/app_nap.hpp"
#include "platform/log.hpp"
#include "platform/program_path.hpp"

namespace limn::hosts {
namespace {

/// An offscreen run is a script's. One with a pack or effects of its own would not open the same from the start page.
bool belongs_in_recent_shows(const project::ShowFolder& show, const RunFlags& run) {
    return !run.projector.offscreen && !show.pack && show.effects == show.root() / "effects";
}

}  // namespace

Result<> supervise_show(const project::ShowFolder& show, const RunFlags& run, Report& problems) {
    ShowDevices devices(run, path_exists(show.outputs()));
    LIMN_TRY(devices.open());
    SupervisorOptions options{.argv = run.argv, .gives_up = run.has_start_page, .exit_after_s = run.exit_after_s};
    options.before_start = [&](EngineArgs& engine) {
        devices.prepare(engine);
        if (run.has_start_page && run.show.control) engine.port = run.show.control->port();
    };
    options.on_display_chosen = [&] { devices.follow_display_choice(); };
    options.needs_new_engine = [&] { return devices.must_move(); };
    options.poll = [&] { return devices.poll(); };
    options.take_raised = [&] { return devices.take_raised(); };
    options.on_claims = [&](std::vector<ClaimedDisplay> claims) { devices.follow_claims(std::move(claims)); };
    options.is_display_server_gone = [&] { return devices.is_display_server_gone(); };
    options.on_restart = [&] { devices.raise_backdrops(); };
    options.end_lights = [&] { end_lights(show); };
    options.on_problem = [&](const std::string& line) { problems.error(line); };
    options.on_ready = [&](std::uint16_t port) {
        if (run.opens_app && run.show.control) devices.open_page(app_url(run.show.control->with_port(port)));
        if (belongs_in_recent_shows(show, run)) remember_show(show.scene);
    };
    if (!devices.has_display()) {
        log::info(fmt::format("for a still: {} snapshot --scene {} --time 10 --out still.png",
                              shell_quote(program_path()), shell_quote(show.scene)));
    }
    opt_out_of_app_nap();
    if (!supervise(options)) return std::unexpected(Error{});
    return {};
}

}  // namespace limn::hosts
