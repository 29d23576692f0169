#include "tests/support/live_show.hpp"

#include <nlohmann/json.hpp>

#include "gpu/readback.hpp"

namespace limn::test {

void LiveShow::start(engine::EngineOptions options, std::function<void(Result<>)> on_ready) {
    options.validation = rig.validation();
    options.clock = [this] { return now.load(); };
    engine.emplace(*rig.device, *player, engine::StartFiles::read(show.folder(), true), std::move(options))
        .start(std::move(on_ready));
}

Image LiveShow::frame(std::chrono::nanoseconds later) {
    now = now.load() + later;
    REQUIRE(eventually([&] { return must(player->frame(now)) == playout::Player::Frame::shown; }));
    return must(gpu::read_rgb(*rig.device, output.texture()));
}

LiveShow::Status LiveShow::status() const {
    const auto file = nlohmann::json::parse(show.read(".wzrd/status.json"), nullptr, false);
    if (file.is_discarded()) return {};
    return {.ok = file.at("ok"), .message = file.at("message"), .rev = file.at("rev")};
}

}  // namespace limn::test
