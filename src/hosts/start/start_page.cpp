#include "hosts/start/start_page.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "base/limits.hpp"
#include "control/host_methods.hpp"
#include "control/photo_payload.hpp"
#include "hosts/start/desktop_helper.hpp"
#include "hosts/start/new_shows.hpp"
#include "hosts/start/recent_shows.hpp"
#include "hosts/start/setup_progress.hpp"
#include "platform/signals.hpp"
#include "platform/user_folders.hpp"
#include "project/media_folder.hpp"

namespace limn::hosts {
namespace {

using control::HostCall;

/// A request names a show only by its id in the list of recent shows.
Result<Path> requested_scene(const HostCall& call) {
    const std::string id = call.params["id"].string();
    LIMN_TRY(call.check());
    for (const RecentShow& show : recent_shows()) {
        if (show_id(show.scene) == id) return show.scene;
    }
    return fail(Code::not_chosen, "{} is not the id of a recent show", quote(id));
}

Result<> forget_requested(const HostCall& call) {
    forget_show(LIMN_TRY(requested_scene(call)));
    return call.answer();
}

Result<> send_show_picture(const HostCall& call) {
    constexpr int width = 480;
    const Path scene_file = LIMN_TRY(requested_scene(call));
    Report ignored;
    const auto scene = json::Document::read(scene_file, ignored);
    const Path pack = scene_file.parent_path() / (scene ? scene->root()["pack"].string("") : "");
    if (const auto manifest = json::Document::read(pack / "pack.json", ignored)) {
        for (const char* key : {"source_capture", "surface"}) {
            if (const auto picture = control::read_photo_payload(pack / manifest->root()[key].string(""), width))
                return call.answer({{"picture", *picture}});
        }
    }
    return call.answer({{"picture", nullptr}});
}

/// Its methods run on the host's thread, and wait() on the main one.
class StartPage {
public:
    explicit StartPage(std::optional<StartFailure> failure) : failure_(std::move(failure)) {}

    void add_to(control::HostMethods& methods) {
        const auto add = [&](const char* name, Result<> (StartPage::*method)(const HostCall&)) {
            methods.add(name, [this, method](const HostCall& call) {
                const std::scoped_lock lock(mutex_);
                return (this->*method)(call);
            });
        };
        add("start.list", &StartPage::list);
        add("start.open", &StartPage::open_recent);
        add("start.openExample", &StartPage::open_example);
        add("start.create", &StartPage::create);
        add("start.browse", &StartPage::browse);
        add("start.quit", &StartPage::quit);
        methods.add("start.forget", forget_requested);
        methods.add("start.picture", send_show_picture);
        methods.add("hello", [](const HostCall& call) {
            return call.answer({{"ok", true}, {"actor", "ui"}, {"epoch", 0}, {"rev", 0}});
        });
        methods.add("host.state", [](const HostCall& call) {
            return call.answer({{"show", nullptr}, {"setup", nullptr}, {"has_start_page", true}, {"is_shared", false}});
        });
    }

    std::optional<Path> wait() {
        for (; !was_signalled(); std::this_thread::sleep_for(std::chrono::milliseconds(30))) {
            const std::scoped_lock lock(mutex_);
            if (!is_decided_) hear_dialog();
            if (is_decided_) return chosen_;
        }
        return std::nullopt;
    }

private:
    Result<> list(const HostCall& call) {
        auto recent = nlohmann::json::array();
        for (const auto& [scene, opened_ms] : recent_shows()) {
            recent.push_back({{"id", show_id(scene)},
                              {"name", show_name(scene)},
                              {"folder", scene.parent_path().string()},
                              {"opened_ms", opened_ms},
                              {"is_missing", !path_exists(scene.parent_path())}});
        }
        nlohmann::json failure;
        if (failure_) failure = {{"name", failure_->name}, {"message", failure_->message}};
        return call.answer({{"recent", recent},
                            {"examples", example_names()},
                            {"shows_folder", user_shows_folder().string()},
                            {"is_browsing", dialog_.has_value()},
                            {"is_leaving", is_decided_},
                            {"failure", failure}});
    }

    Result<> open_recent(const HostCall& call) {
        LIMN_TRY(check_undecided());
        return decide(call, LIMN_TRY(requested_scene(call)));
    }

    Result<> open_example(const HostCall& call) {
        const std::string name = call.params["name"].string();
        LIMN_TRY(call.check());
        LIMN_TRY(check_undecided());
        if (!std::ranges::contains(example_names(), name))
            return fail(Code::not_chosen, "{} is not the name of an example", quote(name));
        LIMN_TRY(copy_example(name, example_copies_folder() / name));
        return decide(call, example_copies_folder() / name);
    }

    Result<> create(const HostCall& call) {
        const std::string name = call.params["name"].string();
        if (call.params["name"].is_string() && (!project::media_folder::is_file_name(name) || trimmed(name) != name))
            call.params["name"].expected("a name of up to 200 bytes, with no slash and no dot or space in front");
        const Size size{call.params["width"].integer_in(1, limits::canvas_side_px),
                        call.params["height"].integer_in(1, limits::canvas_side_px)};
        LIMN_TRY(call.check());
        LIMN_TRY(check_undecided());
        const Path folder = user_shows_folder() / name;
        if (path_exists(folder)) return fail(Code::name_taken, "{}: is already there", folder.string());
        LIMN_TRY(write_new_show(folder, std::nullopt, size, FirstScene::dark));
        LIMN_TRY(SetupProgress::go_to(LIMN_TRY(project::ShowFolder::locate(folder)), SetupProgress::Step::white));
        return decide(call, folder);
    }

    Result<> browse(const HostCall& call) {
        if (!dialog_) dialog_ = LIMN_TRY(start_desktop_helper("folder"));
        failure_.reset();
        return call.answer();
    }

    Result<> quit(const HostCall& call) {
        LIMN_TRY(check_undecided());
        return decide(call, std::nullopt);
    }

    [[nodiscard]] Result<> check_undecided() const {
        if (is_decided_) return fail(Code::overtaken, "a show is opening already, or limn is quitting");
        return {};
    }

    Result<> decide(const HostCall& call, std::optional<Path> chosen) {
        is_decided_ = true;
        chosen_ = std::move(chosen);
        return call.answer();
    }

    void hear_dialog() {
        if (!dialog_) return;
        const std::optional<std::string> line = dialog_->read_line(std::chrono::milliseconds(0));
        if (line && line->empty()) return;
        dialog_.reset();
        const auto answer = nlohmann::json::parse(line.value_or(""), nullptr, false);
        if (answer.contains("problem")) failure_ = StartFailure{"The folder dialog", answer.value("problem", "")};
        if (!answer.contains("folder")) return;
        is_decided_ = true;
        chosen_ = answer.value("folder", "");
    }

    std::mutex mutex_;
    std::optional<StartFailure> failure_;
    std::optional<Process> dialog_;
    /// With no show chosen, the user has quit.
    bool is_decided_ = false;
    std::optional<Path> chosen_;
};

}  // namespace

std::optional<Path> serve_start_page(control::Server& server, const FlaggedDevices& flagged,
                                     std::optional<StartFailure> failure) {
    StartPage page(std::move(failure));
    control::HostMethods methods;
    page.add_to(methods);
    add_device_methods(methods, flagged);
    server.serve_start_page(methods);
    std::optional<Path> chosen = page.wait();
    server.stop();
    return chosen;
}

}  // namespace limn::hosts
