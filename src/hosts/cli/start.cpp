#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "control/client.hpp"
#include "control/server.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/start/new_shows.hpp"
#include "hosts/start/recent_shows.hpp"
#include "hosts/start/start_page.hpp"
#include "platform/folder_lock.hpp"
#include "platform/log.hpp"
#include "platform/signals.hpp"
#include "platform/user_folders.hpp"

// The start page and its shows take turns on one port. So a page needs one address, and this process is the
// supervisor of whichever show is open.
namespace limn::hosts {
namespace {

/// It is locked for as long as a start page runs, and holds that page's address.
Path running_folder() {
    return user_state_folder() / "start";
}

Result<Address> loopback(std::uint16_t port) {
    return Address::parse(fmt::format("127.0.0.1:{}", port));
}

void print_address(const Address& address) {
    fmt::println("limn is at {}", app_url(address));
    std::fflush(stdout);
}

void open_browser(const Address& address) {
    const Desktop desktop;
    desktop.open_page(app_url(address));
    if (desktop.is_running()) return;
    log::info(
        fmt::format("there is no window system, so no browser opens and shows play offscreen. To reach the page "
                    "from another computer: ssh -L {0}:127.0.0.1:{0} HOST. limn --help lists the commands",
                    address.port()));
}

/// False if the limn that holds the lock does not answer, as happens while a show opens or closes.
Result<bool> bring_up_running(const std::optional<Path>& show) {
    const auto address = read_text(running_folder() / "address", 64).and_then(Address::parse);
    if (!address) return false;
    const auto client = control::Client::connect(address->text());
    const auto state = client ? (*client)->call("host.state", nullptr) : std::unexpected(client.error());
    if (!state) return false;
    print_address(*address);
    open_browser(*address);
    if (!show) return true;
    const Path scene = LIMN_TRY(project::ShowFolder::locate(*show)).scene;
    remember_show(scene);
    if (const nlohmann::json& open = state->at("show"); open.is_null()) {
        LIMN_TRY((*client)->call("start.open", {{"id", show_id(scene)}}));
    } else if (open.at("id") != show_id(scene)) {
        log::info("another show is open, and plays on; close it, and this one is first among the recent shows");
    }
    return true;
}

class Launcher {
public:
    Launcher(RunFlags run, const Address& address) : run_(std::move(run)), address_(address) {
        run_.has_start_page = true;
    }

    Result<> run(std::optional<Path> show) {
        while (!was_signalled()) {
            auto server = LIMN_TRY(listen());
            if (!show) {
                if (!std::exchange(has_opened_browser_, true)) open_browser(address_);
                show = serve_start_page(*server, run_.flagged_devices(), failure_);
            }
            if (!show) break;
            server.reset();
            failure_ = play(*show);
            show.reset();
        }
        return {};
    }

private:
    Result<std::unique_ptr<control::Server>> listen() {
        auto server = control::Server::listen(address_, "");
        const bool has_moved = !server;
        if (has_moved) server = LIMN_TRY(control::Server::listen(address_.with_port(0), ""));
        address_ = (*server)->address();
        if (has_moved || !std::exchange(has_told_address_, true)) {
            LIMN_TRY(write_file(running_folder() / "address", address_.text()));
            print_address(address_);
            has_told_address_ = true;
            has_opened_browser_ = false;
        }
        return server;
    }

    std::optional<StartFailure> play(const Path& chosen) {
        const auto show = project::ShowFolder::locate(chosen);
        if (!show) {
            log::error(show.error().message);
            return StartFailure{chosen.filename(), show.error().message};
        }
        remember_show(show->scene);
        RunFlags run = run_;
        run.show.control = address_;
        run.opens_app = !has_opened_browser_;
        run.argv.insert(run.argv.begin() + 1, "--chosen-scene=" + show->scene.string());
        Report problems;
        const Result<> played = supervise_show(*show, run, problems);
        if (played) {
            has_opened_browser_ = true;
            return std::nullopt;
        }
        if (!played.error().message.empty()) {
            log::error(played.error().message);
            problems.error(played.error().message);
        }
        return StartFailure{show_name(show->scene), problems.text()};
    }

    RunFlags run_;
    Address address_;
    bool has_told_address_ = false;
    bool has_opened_browser_ = false;
    std::optional<StartFailure> failure_;
};

}  // namespace

Result<> run_start_page(const std::optional<Path>& show, std::uint16_t port, const RunFlags& run) {
    constexpr int max_attempts = 150;
    catch_signals();
    std::error_code reported_by_lock;
    std::filesystem::create_directories(running_folder(), reported_by_lock);
    for (int attempt = 0; attempt < max_attempts && !was_signalled(); ++attempt) {
        if (const auto lock = LIMN_TRY(FolderLock::try_take(running_folder())))
            return Launcher(run, LIMN_TRY(loopback(port))).run(show);
        if (LIMN_TRY(bring_up_running(show))) return {};
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return fail(Code::system, "limn is running already, but its page does not answer");
}

Result<> run_started_show(const ShowFlags& flags, RunFlags run) {
    run.has_start_page = true;
    // The supervisor gives the port.
    run.show.control = LIMN_TRY(loopback(0));
    std::error_code no_examples;
    run.show.idle_beat =
        std::filesystem::equivalent(flags.scene.parent_path().parent_path(), example_copies_folder(), no_examples);
    run.projector.windowed |=
        run.show.idle_beat && !run.flagged_devices().display && has_unplaced_outputs(flags.scene.parent_path());
    return run_show(flags, run);
}

}  // namespace limn::hosts
