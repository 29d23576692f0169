#include "hosts/show/show_host.hpp"

#include <sysexits.h>

#include <cstdlib>
#include <future>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "control/server.hpp"
#include "control/token.hpp"
#include "engine/engine.hpp"
#include "engine/store/status_file.hpp"
#include "hosts/show/fault.hpp"
#include "hosts/supervisor/display_server.hpp"
#include "hosts/supervisor/heartbeat.hpp"
#include "platform/log.hpp"
#include "platform/signals.hpp"

namespace limn::hosts {
namespace {

/// glibc keeps each thread's high-water mark, and over a night of edits their sum creeps up and up.
void give_back_free_memory() {
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
}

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
    ShowHost(const engine::ShowFolder& show, const ShowOptions& options, const EngineArgs& engine_args)
        : show_(show), options_(options), engine_args_(engine_args) {}

    Result<> run(const OpenOutputHost& open_output_host) {
        if (engine_args_.start == engine::StartKind::cold) fault_ = LIMN_TRY(Fault::from_environment());
        lock_ = LIMN_TRY(show_.lock());
        Heartbeat::announce_folder(show_.root().string());
        LIMN_TRY(check_playlist());
        LIMN_TRY(listen());
        // Both are slow, and after a crash the audience is waiting.
        auto opening = std::async(std::launch::async, [] { return gpu::Device::open(); });
        engine::ShowReader reader(show_, lock_ ? engine::RepairPolicy::repair : engine::RepairPolicy::none);
        const engine::ParsedScene first = reader.read();
        if (first.state == engine::ParsedScene::State::unreadable &&
            !path_exists(engine::RestartPoints::file_of(show_)))
            return refuse(first.report.text());

        device_ = LIMN_TRY(opening.get());
        const Size content = first.scene && first.scene->pack ? first.scene->pack->size : Size{1280, 720};
        projector_ = LIMN_TRY(open_output_host(*device_, content));
        on_display_server_loss([](void*) -> int { std::_Exit(EX_UNAVAILABLE); });
        player_ = LIMN_TRY(engine::Player::create(*device_, projector_->output(), projector_->preview()));
        engine::Engine engine(*device_, *player_, std::move(reader), engine_options());
        engine.start(first, [&](const Result<>& loaded) { on_ready(engine, loaded); });
        play(engine);
        if (server_) server_->stop();
        engine.stop();
        return has_failed_ ? refuse(failure_) : Result<>();
    }

private:
    /// One that has played before can stand in for a file that has gone bad.
    [[nodiscard]] Result<> check_playlist() const {
        if (!options_.playlist || engine_args_.start != engine::StartKind::cold || engine::Progress::was_running(show_))
            return {};
        Report ignored;
        LIMN_TRY(engine::Playlist::read(*options_.playlist, ignored));
        return {};
    }

    Result<> listen() {
        if (!options_.control) return {};
        // Clients look for a restarted engine where the last one was.
        const Address address =
            engine_args_.port != 0 ? options_.control->with_port(engine_args_.port) : *options_.control;
        const std::string token = control::token_for(show_, static_cast<bool>(lock_));
        auto server = control::Server::listen(address, token);
        // Nobody may be there to free the port, and the audience does not need it.
        const bool is_displaced = !server && engine_args_.start != engine::StartKind::cold;
        if (is_displaced) log::warning(server.error().message + "; the show goes on, at another port");
        if (is_displaced || (!server && options_.takes_any_port))
            server = control::Server::listen(address.with_port(0), token);
        server_ = LIMN_TRY(std::move(server));
        usual_port_ = (is_displaced ? address : server_->address()).port();
        return {};
    }

    [[nodiscard]] engine::EngineOptions engine_options() const {
        return {
            .has_two_legs = server_ != nullptr,
            .start = engine_args_.start,
            .osc = options_.osc,
            .idle_beat = options_.idle_beat,
            .pattern = options_.pattern,
            .may_write = static_cast<bool>(lock_),
            .frame_period = projector_->frame_period(options_.frame_cap_hz),
            .playlist = options_.playlist.transform([](const Path& file) { return std::filesystem::absolute(file); }),
            .open_video = options_.open_video,
            .midi = options_.midi};
    }

    [[nodiscard]] Result<> refuse(const std::string& problems) const {
        for (const std::string_view line : lines_of(problems)) log::error(line);
        if (lock_) std::ignore = engine::write_status(show_.status(), {.ok = false, .message = problems});
        return fail(Code::invalid, "the show cannot start");
    }

    void on_ready(engine::Engine& engine, const Result<>& loaded) {
        if (!loaded) {
            failure_ = loaded.error().message;
            has_failed_ = true;
            return;
        }
        if (server_) {
            server_->serve(engine);
            log::info("listening on ws://" + server_->address().text());
            log::info("the operator's app is at " + app_url(server_->address()));
        }
        Heartbeat::announce_ready(usual_port_);
    }

    void play(engine::Engine& engine) {
        constexpr std::chrono::milliseconds tick{20};
        engine::RenderThread render_thread(*player_, projector_->cap_hz(options_.frame_cap_hz), heartbeat_.frames);
        Every second(std::chrono::seconds(1));
        Every ten_seconds(std::chrono::seconds(10));
        const Instant began = steady_now();
        const auto elapsed_s = [&] { return in_seconds(steady_now() - began); };
        while (!was_signalled() && !heartbeat_.is_cut() && !has_failed_ && projector_->poll(tick, previewed_)) {
            if (projector_->preview() != nullptr) engine.post([&] { previewed_ = engine.desk().preview_source(); });
            if (second.is_due()) keep_lock();
            if (ten_seconds.is_due()) give_back_free_memory();
            if (!fault_ || elapsed_s() < fault_->after_s) continue;
            fault_->strike(*device_, render_thread);
            fault_.reset();
        }
        if (has_failed_) return;
        Heartbeat::announce_leaving();
        log::info(fmt::format("stopped after {} frames in {:.1f} s", heartbeat_.frames.load(), elapsed_s()));
    }

    void keep_lock() {
        if (!lock_ || !show_.has_outlived(lock_)) return;
        auto lock = show_.lock();
        if (!lock) log::warning(lock.error().message);
        lock_ = std::move(lock).value_or(FileDescriptor());
    }

    const engine::ShowFolder& show_;
    const ShowOptions& options_;
    const EngineArgs& engine_args_;
    /// First, so that it also guards the end of all the others.
    Heartbeat heartbeat_;
    std::optional<Fault> fault_;
    FileDescriptor lock_;
    std::unique_ptr<control::Server> server_;
    /// Where the next engine should listen.
    std::uint16_t usual_port_ = 0;
    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<OutputHost> projector_;
    std::unique_ptr<engine::Player> player_;

    // The control thread writes these.
    std::atomic<engine::Side> previewed_ = engine::Side::design;
    std::string failure_;
    std::atomic<bool> has_failed_ = false;
};

}  // namespace

std::string app_url(const Address& control) {
    return fmt::format("http://{}/", control.on_this_machine().text());
}

Result<> host_show(const engine::ShowFolder& show, const ShowOptions& options, const EngineArgs& engine_args,
                   const OpenOutputHost& open_output_host) {
    catch_signals();
    return ShowHost(show, options, engine_args).run(open_output_host);
}

}  // namespace limn::hosts
