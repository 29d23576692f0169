#include "engine/projector_keeper.hpp"

#include <algorithm>
#include <cmath>

#include "pjlink/client.hpp"
#include "platform/log.hpp"
#include "project/projector_file.hpp"
#include "project/saved_file.hpp"

namespace limn::engine {
namespace {

void log_projector_news(const std::string& id, const pjlink::Status& before, const pjlink::Status& after) {
    const auto warn = [&](const pjlink::Fault& fault) {
        log::warning(fmt::format("the projector {} {}. {}", quote(id), fault.message, fault.remedy));
    };
    if (after.power && after.power != before.power)
        log::info(
            fmt::format("the projector {} is {}", quote(id), pjlink::power_names[std::to_underlying(*after.power)]));
    if (after.problem && after.problem != before.problem) warn(*after.problem);
    if (!after.parts || after.parts == before.parts) return;
    for (const pjlink::PartFault& part : pjlink::faults_of(*after.parts)) warn(part.fault);
}

}  // namespace

void ProjectorKeeper::begin() {
    queue_.run([folder = parts_.folder] { return state::read_power_memories(folder); },
               [this](const state::PowerMemories& memories) { saved_ = memories; });
    reload([] {});
}

ProjectorKeeper::Reading ProjectorKeeper::read() {
    const project::ShowFolder& folder = parts_.folder;
    Reading reading;
    Report report;
    const auto list = project::read_projector_file(reading.files.note(folder.projectors()), report);
    report.log();
    // If the disk has been pulled out, nobody has asked for the projectors to go.
    if (list && (path_exists(folder.projectors()) || path_exists(folder.scene))) {
        last_good_ = list;
        parts_.control.post([this] {
            parts_.writer.write("projectors",
                                [folder = parts_.folder] { return project::keep_good_projector_file(folder); });
        });
    }
    if (Report ignored; !last_good_)
        last_good_ = project::read_projector_file(project::good_copy_of(folder, folder.projectors()), ignored);
    if (!list) reading.error = report.text();
    reading.list = last_good_.value_or(pjlink::ProjectorList{});
    return reading;
}

void ProjectorKeeper::reload(std::function<void()> done) {
    queue_.run([this] { return read(); },
               [this, done = std::move(done)](const Reading& reading) {
                   take(reading);
                   parts_.watcher.watch("projectors", reading.files,
                                        [this] { parts_.control.post([this] { reload([] {}); }); });
                   done();
               });
}

void ProjectorKeeper::take(const Reading& reading) {
    std::map<std::string, Unit> units;
    for (const pjlink::Projector& projector : reading.list.projectors) {
        // One that has only been renamed is still the same projector.
        auto old =
            std::ranges::find_if(list_.projectors, std::bind_front(&pjlink::Projector::has_address_of, projector));
        if (old == list_.projectors.end())
            old = std::ranges::find(list_.projectors, projector.id, &pjlink::Projector::id);
        Unit& unit = units[projector.id];
        if (old == list_.projectors.end()) {
            if (saved_.contains(projector.id)) unit.policy.restore(saved_.at(projector.id));
        } else if (old->has_address_of(projector) && old->password == projector.password) {
            unit = std::move(units_.at(old->id));
        } else {
            unit.policy = units_.at(old->id).policy;
            unit.policy.reconnect();
        }
    }
    units_ = std::move(units);
    list_ = reading.list;
    file_error_ = reading.error;
    parts_.on_change();
}

void ProjectorKeeper::tick(Instant now) {
    const std::optional<bool> is_lit = parts_.playlist.is_lit_near(std::llround(60 * list_.warm_up_minutes),
                                                                   std::llround(60 * list_.off_after_minutes));
    bool has_changed = std::exchange(is_lit_, is_lit) != is_lit;
    for (const pjlink::Projector& projector : list_.projectors) {
        auto& [policy, poll] = units_.at(projector.id);
        const pjlink::Status before = policy.status();
        const std::optional<bool> was_switching_to = policy.switching_to();
        policy.set_hours(is_lit, parts_.playlist.progress().overridden.has_value());
        if (poll.valid() && poll.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            policy.finish_poll(poll.get(), now);
        if (const auto next = policy.next_poll(now); next && parts_.may_connect)
            poll = pjlink::start_poll(projector, *next);
        log_projector_news(projector.id, before, policy.status());
        has_changed = has_changed || before != policy.status() || was_switching_to != policy.switching_to();
    }
    save_memories(now);
    if (has_changed) parts_.on_change();
}

void ProjectorKeeper::save_memories(Instant now) {
    state::PowerMemories memories;
    for (const auto& [id, unit] : units_) memories[id] = unit.policy.memory();
    if (memories.empty() || (memories == saved_ && now < save_due_)) return;
    saved_ = memories;
    save_due_ = now + state::power_memory_period;
    parts_.writer.write("power",
                        [folder = parts_.folder, memories] { return state::write_power_memories(folder, memories); });
}

void ProjectorKeeper::edit(Edit change, std::function<void(Result<>)> done) {
    const auto write = [this, change = std::move(change)]() -> Result<> {
        Report ignored;
        const auto list =
            project::read_projector_file(parts_.folder.projectors(), ignored).or_else([&] { return last_good_; });
        return project::save_projector_file(parts_.folder, LIMN_TRY(change(list.value_or(pjlink::ProjectorList{}))));
    };
    queue_.run(write,
               [this, done = std::move(done)](const Result<>& saved) { reload([done, saved] { done(saved); }); });
}

Result<> ProjectorKeeper::switch_power(const std::string& id, bool is_on, Instant now) {
    if (!units_.contains(id)) {
        if (units_.empty()) return fail(Code::not_found, "the show has no projectors; projectors.set adds them");
        std::vector<std::string_view> ids;
        ids.reserve(units_.size());
        for (const auto& [known, unit] : units_) ids.emplace_back(known);
        return fail(Code::not_found, "unknown projector {}; {}", quote(id), advice(id, ids));
    }
    log::info(fmt::format("the projector {} is being switched {} by hand", quote(id), is_on ? "on" : "off"));
    // An opening or closing since the last tick came before this, and must not undo it.
    tick(now);
    units_.at(id).policy.request(is_on, now);
    tick(now);
    parts_.on_change();
    return {};
}

}  // namespace limn::engine
