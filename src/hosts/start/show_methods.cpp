#include "hosts/start/show_methods.hpp"

#include "control/host_methods.hpp"
#include "control/photo_payload.hpp"
#include "control/server.hpp"
#include "hosts/start/recent_shows.hpp"
#include "hosts/start/setup_progress.hpp"
#include "hosts/supervisor/heartbeat.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

using control::HostCall;

Result<> describe_host(const HostedShow& show, bool has_start_page, const HostCall& call) {
    nlohmann::json setup;
    if (const auto progress = SetupProgress::read(show.folder)) {
        setup = {{"step", SetupProgress::step_names[std::to_underlying(progress->step)]}, {"photo", nullptr}};
        if (const auto photo = progress->photo(show.folder)) setup["photo"] = *photo;
    }
    const Path& scene = show.folder.scene;
    return call.answer({{"show", {{"id", show_id(scene)}, {"name", show_name(scene)}}},
                        {"setup", setup},
                        {"has_start_page", has_start_page},
                        {"is_shared", show.server.is_shared()}});
}

Result<> set_setup_step(const HostedShow& show, const HostCall& call) {
    std::optional<SetupProgress::Step> step;
    if (call.params["step"].is_set())
        step = call.params["step"].choice<SetupProgress::Step>("step", SetupProgress::step_names);
    LIMN_TRY(call.check());
    LIMN_TRY(SetupProgress::go_to(show.folder, step));
    return call.answer();
}

Result<> send_setup_photo(const HostedShow& show, const HostCall& call) {
    constexpr int width = 2048;
    const auto photo = SetupProgress::read(show.folder).and_then([&](const SetupProgress& progress) {
        return progress.photo(show.folder);
    });
    if (!photo) return fail(Code::not_found, "no photo has come yet");
    return call.answer(LIMN_TRY(control::read_photo_payload(show.folder.root() / *photo, width)));
}

Result<> close_show(const HostedShow& show, bool has_start_page, const HostCall& call) {
    if (!has_start_page) return fail(Code::invalid, "this show was started by a command, so stop it there");
    call.reply(nlohmann::json{{"ok", true}});
    show.close();
    return {};
}

Result<> set_network(const HostedShow& show, bool has_start_page, const HostCall& call) {
    const bool is_shared = call.params["is_shared"].boolean();
    LIMN_TRY(call.check());
    if (!has_start_page) return fail(Code::invalid, "this show's address was set by --ws-addr");
    show.server.set_shared(is_shared, [&server = show.server, reply = call.reply](const Result<>& done) {
        Heartbeat::announce_shared(server.is_shared());
        log::info(server.is_shared() ? "the app is open to the network, with the show's token"
                                     : "the app is open to this machine only");
        reply(done.transform([] { return nlohmann::json{{"ok", true}}; }));
    });
    return {};
}

}  // namespace

void add_show_methods(control::HostMethods& methods, const HostedShow& show, bool has_start_page) {
    methods.add("host.state", std::bind_front(describe_host, show, has_start_page));
    methods.add("setup.set", std::bind_front(set_setup_step, show));
    methods.add("setup.photo", std::bind_front(send_setup_photo, show));
    methods.add("show.close", std::bind_front(close_show, show, has_start_page));
    methods.add("network.set", std::bind_front(set_network, show, has_start_page));
}

}  // namespace limn::hosts
