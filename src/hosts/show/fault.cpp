#include "hosts/show/fault.hpp"

#include <algorithm>
#include <cstdlib>

#include "platform/log.hpp"

namespace limn::hosts {

Result<std::optional<Fault>> Fault::from_environment() {
    constexpr Names<7> kind_names{"crash",     "device_loss", "stall",    "hang_control",
                                  "hang_show", "hang_edit",   "hang_bulk"};
    const char* setting = std::getenv("LIMN_FAULT");
    if (setting == nullptr) setting = std::getenv("WZRD_SPIKE");
    if (setting == nullptr || *setting == '\0') return std::nullopt;

    const std::string text = replaced(setting, "panic", "crash");
    const std::size_t colon = text.find(':');
    const std::string name = text.substr(0, colon);
    const auto* found = std::ranges::find(kind_names, name);
    if (found == kind_names.end())
        return fail(Code::invalid, "LIMN_FAULT: unknown fault {}; {}", quote(name), advice(name, kind_names));
    Fault fault{.kind = static_cast<Kind>(found - kind_names.begin())};
    if (colon != std::string::npos) fault.after_s = std::strtod(&text[colon + 1], nullptr);
    log::warning(fmt::format("LIMN_FAULT is set: the engine will fail by {} in {} s", name, fault.after_s));
    return fault;
}

void Fault::trigger(gpu::Device& device, engine::Engine& engine, playout::RenderThread& render_thread) const {
    if (kind == Kind::crash) std::abort();
    if (kind == Kind::device_loss) device.lose();
    if (kind == Kind::stall) render_thread.stall();
    if (kind < Kind::hang_control) return;
    const auto worker =
        static_cast<engine::Engine::Worker>(std::to_underlying(kind) - std::to_underlying(Kind::hang_control));
    engine.post_to(worker, [] { std::this_thread::sleep_for(std::chrono::days(1)); });
}

}  // namespace limn::hosts
