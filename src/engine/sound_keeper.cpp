#include "engine/sound_keeper.hpp"

#include "engine/loaded_look.hpp"
#include "platform/log.hpp"

namespace limn::engine {

using namespace std::chrono_literals;
using show::Side;
using SoundState = sound::Player::Status::State;

namespace {

std::vector<std::shared_ptr<const MediaFile>> soundtrack_files(const std::vector<show::LookPtr>& looks) {
    std::vector<std::shared_ptr<const MediaFile>> files;
    for (const show::LookPtr& look : looks) {
        const auto scene = scene_of(look);
        if (!scene || !scene->sound || !scene->soundtrack) continue;
        const auto found = scene->media.find(scene->sound->file);
        if (found != scene->media.end() && found->second) files.push_back(found->second);
    }
    return files;
}

}  // namespace

SoundKeeper::SoundKeeper(Parts parts)
    : parts_(std::move(parts)),
      routing_(parts_.options.routing()),
      cache_(parts_.open_sound),
      routes_{Route(parts_.options.connect), Route(parts_.options.connect)} {
    set_lead();
}

SoundKeeper::~SoundKeeper() {
    for (Route& route : routes_) {
        route.player.order.put({});
        route.is_stopping = true;
    }
    for (Route& route : routes_) {
        if (route.thread.joinable()) route.thread.join();
    }
}

sound::Player::Status SoundKeeper::status(Side side) const {
    return routes_[std::to_underlying(side)].player.status();
}

std::shared_ptr<const sound::LegSound> SoundKeeper::sound_of(const show::LookPtr& look) {
    if (!look || !look->has_sound || !parts_.open_sound) return nullptr;
    const auto plan = plan_of(look);
    auto known = std::ranges::find(sounds_, plan->scene, [](const auto& each) { return each.first->scene(); });
    if (known == sounds_.end()) {
        const auto decode = [&](const auto& file) { return cache_.get(file); };
        const auto clip_length = [&](std::size_t binding, std::size_t slot) -> std::optional<double> {
            const auto draw = std::ranges::find(plan->draws, binding, &render::Draw::binding);
            return draw != plan->draws.end() && draw->images[slot] ? draw->images[slot]->length_s() : std::nullopt;
        };
        known = sounds_.emplace(std::make_shared<sound::LegSound>(plan->scene, decode, clip_length), Instant()).first;
    }
    known->second = std::max<Instant>(known->second, steady_now() + 1s);
    return known->first;
}

sound::Leg SoundKeeper::audible(const show::Leg& leg) {
    return {leg.id, sound_of(leg.look), leg.knobs, leg.clock};
}

sound::Mix SoundKeeper::mix_of(Side side) {
    const show::Show& show = parts_.show;
    sound::Mix mix{.legs = {audible(show.leg(side))}, .now = show.now(), .audio = parts_.audio()};
    if (side == Side::live) {
        if (const auto& transition = show.switcher().transition()) {
            mix.legs[1] = audible(transition->incoming);
            mix.fade = transition->fade;
        }
        mix.is_blacked_out = show.settings().is_blacked_out;
        mix.scheduled_blackout = show.playlist().blackout();
        mix.offset = std::chrono::milliseconds(routing_.offset_ms);
    }
    if (mix.legs[0].sound || mix.legs[1].sound) mix.controls = show.controls();
    return mix;
}

void SoundKeeper::tick() {
    std::erase_if(sounds_, [](const auto& each) { return steady_now() > each.second; });
    if (!parts_.options.connect) {
        cache_.collect();
        return;
    }
    const show::Show& show = parts_.show;
    std::vector<show::LookPtr> looks = show.loaded_looks();
    const bool live_sounds = std::ranges::any_of(looks, &show::Look::has_sound);
    const show::LookPtr& design = show.leg(Side::design).look;
    is_switched_off_ = live_sounds && !routing_.live;
    drive(Side::live, live_sounds,
          routing_.live.transform([](const std::string& name) { return sound::DeviceChoice{name}; }));
    drive(Side::design, show.switcher().has_two_legs() && design && design->has_sound,
          routing_.design.transform([&](const std::string& name) { return sound::DeviceChoice{name, routing_.live}; }));
    looks.push_back(design);
    cache_.collect(soundtrack_files(looks));
    set_lead();

    if (steady_now() < next_poll_) return;
    next_poll_ = steady_now() + 200ms;
    for (const Side side : {Side::live, Side::design}) log_status(side);
    trim_clocks();
    read_routing();
}

void SoundKeeper::drive(Side side, bool has_sound, const std::optional<sound::DeviceChoice>& device) {
    Route& route = routes_[std::to_underlying(side)];
    if (has_sound) route.needed_until = steady_now() + 2s;
    const bool had_device = std::exchange(route.has_device, device && steady_now() < route.needed_until);
    if (!route.has_device) {
        if (had_device) route.player.order.put({});
        route.player.order.collect();
        return;
    }
    route.player.order.put({.device = device, .mix = mix_of(side)});
    if (route.thread.joinable()) return;
    route.thread = std::thread([&route] {
        while (true) {
            if (route.player.step()) continue;
            if (route.is_stopping) return;
            std::this_thread::sleep_for(10ms);
        }
    });
}

void SoundKeeper::log_status(Side side) {
    const sound::Player::Status now = status(side);
    if (now.state != SoundState::playing && now.state != SoundState::failed) return;
    // The cause of a failure changes as a server goes down and comes up, and once is enough.
    const std::string subject = now.state == SoundState::playing ? "on " + now.detail : "failed";
    if (std::exchange(routes_[std::to_underlying(side)].logged, subject) == subject) return;
    const std::string_view name = show::side_names[std::to_underlying(side)];
    if (now.state == SoundState::playing) {
        log::info(fmt::format("{}'s sound plays on {}", name, quote(now.detail)));
    } else {
        log::warning(
            fmt::format("{}'s sound is not heard: {}. The picture plays on by the system's clock", name, now.detail));
    }
}

void SoundKeeper::set_lead() {
    const bool is_heard = parts_.options.connect && routing_.live;
    const auto lead = status(Side::live).lead + std::chrono::milliseconds(routing_.offset_ms);
    parts_.show.set_sound_lead(is_heard ? lead : 0ns);
}

void SoundKeeper::trim_clocks() {
    std::map<std::uint64_t, double> trims;
    for (const Side side : {Side::live, Side::design}) {
        for (const auto& [leg_id, factor] : status(side).trims) trims[leg_id] = factor;
    }
    show::Show& show = parts_.show;
    const auto trim = [&](const show::Leg& leg) {
        const double factor = trims.contains(leg.id) ? trims.at(leg.id) : 1;
        if (factor != leg.clock.trim()) show.trim_clock(leg.id, factor);
    };
    trim(show.leg(Side::live));
    trim(show.leg(Side::design));
    if (const auto& transition = show.switcher().transition()) trim(transition->incoming);
}

void SoundKeeper::read_routing() {
    if (std::exchange(is_reading_routing_, true)) return;
    routing_queue_.run(parts_.options.routing, [this](const sound::Routing& routing) {
        routing_ = routing;
        is_reading_routing_ = false;
    });
}

void SoundKeeper::mix_design(sound::Frames from, sound::Frames count,
                             std::function<void(std::span<const float>)> on_mixed) {
    const show::Leg& design = parts_.show.leg(Side::design);
    const auto sound = sound_of(design.look);
    if (sound) {
        // A client asks again every few seconds while it plays, and after its author's pauses. Only the last is kept
        // for so long, since each edit makes another.
        for (auto& [each, until] : sounds_) until = steady_now() + (each == sound ? 5min : 1s);
    }
    mix_queue_.post([sound, from, count, tempo = design.clock.at(parts_.show.now()), knobs = design.knobs,
                     on_mixed = std::move(on_mixed)] {
        on_mixed(sound ? sound->mix_offline(from, count, tempo, *knobs) : std::vector<float>(count * sound::channels));
    });
}

}  // namespace limn::engine
