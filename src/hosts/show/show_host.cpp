#include "hosts/show/show_host.hpp"

#include <sysexits.h>

#include <cstdlib>
#include <future>

#include "control/host_methods.hpp"
#include "control/server.hpp"
#include "control/token.hpp"
#include "engine/engine.hpp"
#include "hosts/show/fault.hpp"
#include "hosts/supervisor/display_server.hpp"
#include "hosts/supervisor/heartbeat.hpp"
#include "platform/log.hpp"
#include "platform/signals.hpp"
#include "platform/this_process.hpp"
#include "project/playlist_file.hpp"
#include "project/show_lock.hpp"
#include "state/status_file.hpp"

namespace limn::hosts {
namespace {

/// True once in each period.
class Every {
public:
    explicit Every(std::chrono::seconds period) : period_(period) {}

    bool is_due() {
        if (steady_now() - last_ < period_) return false;
        last_ = steady_now();
        return true;
    }

private:
    std::chrono::seconds period_;
    Instant last_ = steady_now();
};

class ShowHost {
public:
    ShowHost(project::ShowFolder show, const ShowOptions& options, const EngineArgs& engine_args)
        : show_(std::move(show)), options_(options), engine_args_(engine_args) {}

    Result<> run(const MakeOutputHost& make_output_host) {
        if (engine_args_.start == show::StartKind::cold) fault_ = LIMN_TRY(Fault::from_environment());
        show_.lock = LIMN_TRY(project::ShowLock::take(show_.root()));
        // Each media file of each armed look is held open.
        raise_open_file_limit();
        Heartbeat::announce_folder(show_.root().string());

        LIMN_TRY(listen());
        output_host_ = make_output_host();
        on_display_server_loss([](void*) -> int { std::_Exit(EX_UNAVAILABLE); });
        // Both are slow, and after a crash the audience is waiting.
        auto opening = std::async(std::launch::async, [window = output_host_->sample_window()] {
            return gpu::Device::open({.window = window});
        });
        engine::StartFiles files = engine::StartFiles::read(show_, may_write(), engine_args_.run);
        LIMN_TRY(check_playlist(*files.store));
        if (const Result<> has_scene = files.check_has_scene(); !has_scene) return refuse(has_scene.error().message);
        device_ = LIMN_TRY(opening.get());
        const auto& first = files.scene.scene;
        const Size content = first && first->pack ? first->pack->size : Size{1280, 720};
        LIMN_TRY(output_host_->open(*device_, content));
        player_ = LIMN_TRY(playout::Player::create(*device_, output_host_->output(0), output_host_->preview()));
        LIMN_TRY(connect(files.settings.outputs));
        engine::Engine engine(*device_, *player_, std::move(files), engine_options());
        engine.start([&](const Result<>& loaded) { on_ready(engine, loaded); });
        heartbeat_.set_pulse_source([&] {
            using enum engine::Engine::Worker;
            return Pulses{engine.pulse(control), engine.pulse(show), engine.pulse(edit), engine.pulse(bulk)};
        });
        const Result<> played = play(engine);
        heartbeat_.set_pulse_source({});
        if (server_) server_->stop();
        engine.stop();
        if (engine.fixtures().has_sent()) Heartbeat::announce_lights_ended();
        if (!played && played.error().code == Code::disconnected) std::_Exit(EX_UNAVAILABLE);
        return has_failed_ ? refuse(failure_) : played;
    }

    /// All that is wrong with the show's files, if they are why it did not start.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    [[nodiscard]] bool may_write() const { return show_.lock != nullptr; }

    /// A playlist that has played before can stand in for a file that has gone bad.
    [[nodiscard]] Result<> check_playlist(const state::StateStore& store) const {
        if (!options_.playlist || engine_args_.start != show::StartKind::cold ||
            store.content().scene.show.playlist.armed)
            return {};
        Report ignored;
        LIMN_TRY(project::read_playlist(*options_.playlist, ignored));
        return {};
    }

    Result<> listen() {
        if (!options_.control) return {};
        // Clients look for a restarted engine where the last one was.
        const Address address =
            engine_args_.port != 0 ? options_.control->with_port(engine_args_.port) : *options_.control;
        const std::string token = control::token_for(show_, may_write());
        auto server = control::Server::listen(address, token);
        // Nobody may be there to free the port, and the audience does not need it.
        const bool is_displaced = !server && engine_args_.start != show::StartKind::cold;
        if (is_displaced) log::warning(server.error().message + "; the show goes on, at another port");
        if (is_displaced || (!server && options_.takes_any_port))
            server = control::Server::listen(address.with_port(0), token);
        server_ = LIMN_TRY(std::move(server));
        usual_port_ = (is_displaced ? address : server_->address()).port();
        if (engine_args_.is_shared) {
            server_->set_shared(true, [](const Result<>& shared) {
                if (!shared) log::warning(shared.error().message);
            });
        }
        if (options_.add_host_methods)
            options_.add_host_methods(host_methods_, {show_, *server_, [this] { is_closing_ = true; }});
        return {};
    }

    /// An output that cannot be opened does not stop the others. The error is that of the first.
    Result<> connect(std::span<const warp::PlacedOutput> outputs) {
        Result<> result = output_host_->set_outputs(outputs);
        announce_claims();
        for (const warp::PlacedOutput& each : outputs) {
            const Result<> connected = player_->connect(each.slot, output_host_->output(each.slot));
            if (result) result = connected;
        }
        return result;
    }

    void follow_outputs() {
        std::vector<warp::PlacedOutput> outputs;
        if (!changed_outputs_.take(outputs)) return;
        if (const Result<> connected = connect(outputs); !connected) log::error(connected.error().message);
    }

    void announce_claims() {
        const auto claims = output_host_->claims();
        if (claims && std::exchange(announced_claims_, claims) != claims) Heartbeat::announce_claims(*claims);
    }

    void report_places(engine::Engine& engine) {
        engine::OutputPlaces places = output_host_->places();
        if (std::exchange(reported_places_, places) == places) return;
        engine.post([&engine, places = std::move(places)] { engine.outputs().set_places(places); });
    }

    [[nodiscard]] engine::EngineOptions engine_options() {
        return {
            .has_two_legs = server_ != nullptr,
            .start = engine_args_.start,
            .osc = options_.osc,
            .idle_beat = options_.idle_beat,
            .pattern = options_.pattern,

            .frame_period = output_host_->frame_period(options_.frame_cap_hz),
            .latency = output_host_->pacing(options_.frame_cap_hz).latency,
            .playlist = options_.playlist.transform([](const Path& file) { return std::filesystem::absolute(file); }),
            .open_video = options_.open_video,
            .open_sound = options_.open_sound,
            .midi = options_.midi,
            .controls_projectors = true,
            .controls_lights = true,
            .sound = options_.sound,
            .has_displays = output_host_->refresh_hz().has_value(),
            .check_outputs = std::bind_front(&OutputHost::check_outputs, output_host_.get()),
            .on_outputs = [this](const std::vector<warp::PlacedOutput>& outputs) { changed_outputs_.put(outputs); }};
    }

    [[nodiscard]] Result<> refuse(const std::string& problems) {
        for (const std::string_view line : lines_of(problems)) log::error(line);
        failure_ = problems;
        if (may_write()) std::ignore = state::write_status(show_, {.ok = false, .message = problems});
        return fail(Code::invalid, "the show cannot start");
    }

    void on_ready(engine::Engine& engine, const Result<>& loaded) {
        if (!loaded) {
            failure_ = loaded.error().message;
            has_failed_ = true;
            return;
        }
        if (server_) {
            server_->serve(engine, &host_methods_);
            log::info("listening on ws://" + server_->address().text());
            log::info("the operator's app is at " + app_url(server_->address()));
        }
        Heartbeat::announce_ready(usual_port_);
        ready_at_ = steady_now();
    }

    Result<> play(engine::Engine& engine) {
        constexpr std::chrono::milliseconds tick{20};
        playout::RenderThread render_thread(*player_, output_host_->pacing(options_.frame_cap_hz), heartbeat_.frames);

        Every ten_seconds(std::chrono::seconds(10));
        const Instant began = steady_now();
        while (!was_signalled() && !heartbeat_.is_told_to_stop() && !has_failed_ && !is_closing_ &&
               LIMN_TRY(output_host_->poll(tick, previewed_))) {
            follow_outputs();
            announce_claims();
            report_places(engine);
            for (const std::string& connector : heartbeat_.take_raised()) output_host_->raise(connector);
            render_thread.set_refresh(output_host_->pacing(options_.frame_cap_hz).refresh);
            if (output_host_->preview() != nullptr) engine.post([&] { previewed_ = engine.output().preview_source; });
            // The allocator keeps each thread's high-water mark, and over a night of edits their sum creeps up.
            if (ten_seconds.is_due()) release_free_memory();
            if (!fault_ || in_seconds(steady_now() - ready_at_.load()) < fault_->after_s) continue;
            fault_->trigger(*device_, engine, render_thread);
            fault_.reset();
        }
        if (has_failed_) return {};
        Heartbeat::announce_leaving();
        log::info(fmt::format("stopped after {} frames in {:.1f} s", heartbeat_.frames.load(),
                              in_seconds(steady_now() - began)));
        return {};
    }

    project::ShowFolder show_;
    const ShowOptions& options_;
    const EngineArgs& engine_args_;
    /// First, so that it also guards the end of all the others.
    Heartbeat heartbeat_;
    std::optional<Fault> fault_;
    /// A fault is timed from this. After a fault during start-up, the next start would be cold and would fail too.
    std::atomic<Instant> ready_at_ = Instant::max();

    std::unique_ptr<control::Server> server_;
    std::atomic<bool> is_closing_ = false;
    control::HostMethods host_methods_;
    /// Where the next engine should listen.
    std::uint16_t usual_port_ = 0;
    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<OutputHost> output_host_;
    std::unique_ptr<playout::Player> player_;
    std::optional<std::vector<ClaimedDisplay>> announced_claims_;
    engine::OutputPlaces reported_places_;

    // The control thread writes these.
    std::atomic<show::Side> previewed_ = show::Side::design;
    Handoff<std::vector<warp::PlacedOutput>> changed_outputs_;
    std::string failure_;
    std::atomic<bool> has_failed_ = false;
};

}  // namespace

std::string app_url(const Address& control) {
    return fmt::format("http://{}/", control.on_this_machine().text());
}

Result<> host_show(const project::ShowFolder& show, const ShowOptions& options, const EngineArgs& engine_args,
                   const MakeOutputHost& make_output_host) {
    catch_signals();
    ShowHost host(show, options, engine_args);
    const Result<> played = host.run(make_output_host);
    if (!played) Heartbeat::announce_problems(host.failure().empty() ? played.error().message : host.failure());
    return played;
}

}  // namespace limn::hosts
