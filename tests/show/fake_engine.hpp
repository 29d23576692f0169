#pragma once

#include <deque>
#include <set>

#include "show/show.hpp"

namespace limn::test {

inline show::LookPtr frozen_look(const std::string& id, double bpm = 120) {
    const auto look = std::make_shared<show::Look>();
    look->id = id;
    look->bpm = bpm;
    return look;
}

inline show::LookPtr frozen_piece(const std::string& id, double length_s, bool has_sound = false) {
    const auto look = std::make_shared<show::Look>();
    look->id = id;
    look->length_s = length_s;
    look->has_sound = has_sound;
    return look;
}

inline show::LookPtr loaded(const show::LookPtr& frozen) {
    const auto look = std::make_shared<show::Look>(*frozen);
    look->unloaded = show::without_gpu_memory(frozen);
    return look;
}

/// Stands in for the engine round a Show: a stepped clock, the author's files, a queue of loads, and the state file.
/// Every look uses the one shader, so a look's id is its name, "@" and the shader's version.
class FakeEngine final : public show::Environment {
public:
    static constexpr double red_ms = 14;

    struct Start {
        show::StartKind kind = show::StartKind::cold;
        bool has_playlist_flag = false;
        bool was_scene_edited = false;
        bool has_two_legs = true;
    };

    [[nodiscard]] std::string id_of(const std::string& name) const {
        return fmt::format("{}@{}", name, shader_version);
    }
    [[nodiscard]] show::Show& show() { return *show_; }
    [[nodiscard]] std::string live() const { return show_->leg(show::Side::live).look->id; }
    [[nodiscard]] const Knobs& live_knobs() const { return *show_->leg(show::Side::live).knobs; }

    /// Ends the engine with no warning, and starts another from what was last saved.
    void start(const Start& start) {
        jobs_.clear();
        show::StartPlan plan = show::plan_start({.kind = start.kind,
                                                 .has_two_legs = start.has_two_legs,
                                                 .saved = saved,
                                                 .knobs = saved_knobs_,
                                                 .was_scene_edited = start.was_scene_edited,
                                                 .has_playlist_flag = start.has_playlist_flag});
        plan.load_live([&](const show::LookPtr& point) { return loaded(point ? point : freeze(scene_file)); });
        for (const show::LookPtr& look : plan.dropped) history.insert(look->id);
        if (plan.reads_playlist) plan.use_playlist({playlist, read(playlist.looks())}, 1);
        plan.use_cues({cues, read(cues.looks())});
        show_ = std::make_unique<show::Show>(*this, start.has_two_legs, saved_knobs_, saved_settings_);
        show_->start(plan);
        show_->cues().restore(plan.state.cues);
        show_->start_design(plan, loaded(freeze(draft)));
        settle();
    }

    /// Saves the scene file, and gives what ends its loading.
    [[nodiscard]] std::function<void()> begin_edit(const std::string& scene) {
        const show::Show::Edit edit{.look = loaded(freeze(scene)),
                                    .sequence = show_->next_sequence(),
                                    .is_from_files = true,
                                    .has_same_scene_text = draft == scene};
        draft = scene;
        return [this, edit] { show_->edit(edit); };
    }

    void edit(const std::string& scene) { begin_edit(scene)(); }

    void edit_shader() {
        ++shader_version;
        edit(draft);
    }

    void set_cues(show::CueList list) {
        cues = std::move(list);
        show_->cues().set({cues, read(cues.looks())});
    }

    void press(const std::string& address, double value = 1) {
        show_->receive({{.kind = Control::Kind::osc, .address = address}, {value}});
    }

    /// Finishes every load, lets the show act on them, and saves.
    void settle() {
        do {
            while (!jobs_.empty()) {
                const auto job = std::move(jobs_.front());
                jobs_.pop_front();
                job();
            }
            show_->tick();
        } while (!jobs_.empty());
        save();
    }

    /// As the engine does, it saves only if the show has said that something changed.
    void save(bool is_stopping = false) {
        if (!std::exchange(has_changed_, false) && !is_stopping) return;
        saved = show_->snapshot(is_stopping);
        saved_knobs_ = saved.points.front().knobs;
        saved_settings_ = show_->settings();
    }

    /// Draws frames for this long.
    void play_for(std::chrono::nanoseconds time, double gpu_ms = 1) {
        constexpr std::chrono::milliseconds frame{100};
        for (const Instant end = time_ + time; time_ < end;) {
            skip(frame);
            settle();
            show_->note_frame({time_, !is_hidden && !show_->playlist().is_off(), gpu_ms}, red_ms);
        }
        settle();
    }

    /// Lets time pass with no frame and no tick.
    void skip(std::chrono::nanoseconds time) {
        time_ += time;
        if (is_wall_clock_running) wall_clock += time;
    }

    void set_wall_clock(double unix_s) { wall_clock = from_seconds(unix_s); }

    [[nodiscard]] Instant now() const override { return time_; }
    [[nodiscard]] double unix_s() const override { return in_seconds(wall_clock); }
    [[nodiscard]] show::TimeZone time_zone() const override { return show::TimeZone(std::cref(utc_offset_s)); }
    [[nodiscard]] std::uint32_t random_seed() override { return 1; }

    void freeze_looks(std::vector<std::string> names, show::LookPtr promoted,
                      std::function<void(show::FrozenLooks)> done) override {
        jobs_.emplace_back([=, this, version = shader_version] {
            show::FrozenLooks looks = read(names);
            for (auto& [name, look] : looks) {
                if (promoted && version != shader_version) look = fail(Code::overtaken, "edited");
            }
            done(looks);
        });
    }

    void freeze_playlist(std::function<void(Result<show::ArmedPlaylist>)> done) override {
        jobs_.emplace_back([=, this] { done(show::ArmedPlaylist{playlist, read(playlist.looks())}); });
    }

    void load(show::LookPtr look, std::function<void(Result<show::LookPtr>)> done) override {
        jobs_.emplace_back([=, this] {
            done(unloadable.contains(look->id) ? Result<show::LookPtr>(fail(Code::invalid, "bad shader"))
                                               : loaded(look));
        });
    }

    void on_change(show::Change /*change*/) override { has_changed_ = true; }
    void on_rollback(const show::LookPtr& failed, const std::string& /*cause*/) override { history.insert(failed->id); }
    void log(show::Notice /*level*/, const std::string& /*text*/) override {}

    // The author's files.
    int shader_version = 0;
    std::string scene_file = "scene";
    std::string draft = "scene";
    show::Playlist playlist;
    show::CueList cues;
    std::set<std::string> unloadable;
    /// The lengths of the looks that are timed pieces, by name.
    std::map<std::string, double> pieces;
    bool pieces_have_sound = false;

    /// Since 1970, in UTC.
    std::chrono::nanoseconds wall_clock = std::chrono::hours(21);
    bool is_wall_clock_running = false;
    show::TimeZone::Offset utc_offset_s = [](show::UnixTime) { return 0; };
    bool is_hidden = false;
    show::Snapshot saved;
    std::set<std::string> history;

private:
    [[nodiscard]] show::LookPtr freeze(const std::string& name) const {
        const auto piece = pieces.find(name);
        return piece == pieces.end() ? frozen_look(id_of(name))
                                     : frozen_piece(id_of(name), piece->second, pieces_have_sound);
    }

    [[nodiscard]] show::FrozenLooks read(const std::vector<std::string>& names) const {
        show::FrozenLooks looks;
        for (const std::string& name : names) looks[name] = freeze(name);
        return looks;
    }

    Instant time_ = std::chrono::seconds(1000);
    std::deque<std::function<void()>> jobs_;
    bool has_changed_ = false;
    Knobs saved_knobs_;
    show::Settings saved_settings_;
    std::unique_ptr<show::Show> show_;
};

inline constexpr std::chrono::seconds entry_length{6000};

/// Its entries cut, and last for entry_length. Its hours are from 20:00 to 1:00.
inline show::Playlist playlist_of(std::initializer_list<const char*> looks) {
    show::Playlist playlist{.calendar = {.hours = show::Hours{{20 * show::hour_s}, {1 * show::hour_s}}}};
    for (const char* look : looks) {
        playlist.text += look;
        playlist.entries.emplace_back(
            show::LookRequest{.look = look, .fade_s = 0, .length = show::Length{.amount = entry_length.count()}});
    }
    return playlist;
}

inline show::Cue cue_on(const std::string& address, decltype(show::Cue::action) action) {
    return {{.kind = Control::Kind::osc, .address = address}, std::move(action)};
}

}  // namespace limn::test
