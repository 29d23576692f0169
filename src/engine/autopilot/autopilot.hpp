#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engine/autopilot/backstage.hpp"
#include "engine/autopilot/playlist_snapshot.hpp"
#include "engine/autopilot/progress.hpp"

namespace limn::engine {

/// Plays a playlist on live, with the next look always loaded ahead. It never touches design. For the control thread.
class Autopilot {
public:
    /// `time_of_day` is in seconds after local midnight.
    Autopilot(Backstage backstage, Path file, std::function<double()> time_of_day)
        : backstage_(std::move(backstage)), file_(std::move(file)), time_of_day_(std::move(time_of_day)) {}

    /// Before live has a look: closes the curtain if this is no hour to show one.
    void hold_curtain(const Opening& opening);
    /// Once it has.
    void open(const Opening& opening, RepairPolicy repair_policy);

    [[nodiscard]] const Path& file() const { return file_; }
    [[nodiscard]] nlohmann::json status() const;
    /// Outside its hours.
    [[nodiscard]] bool is_off() const { return is_off_; }

    /// Reads the playlist and its looks afresh. If that fails, what was playing plays on.
    void start(std::optional<std::size_t> index, const std::function<void(Result<>)>& done);
    Result<> next();
    Result<> resume();
    /// These two leave the look that is on live.
    void pause();
    void stop();

    /// Puts a look on live out of turn. With a stay the playlist goes on after it, and without one it is paused.
    void interrupt(const LookRequest& call, std::shared_ptr<const render::Plan> plan);
    /// Live has gone back to the look before, so the one that it had is not played again.
    void note_rollback(const std::string& cause);

    /// Every few milliseconds.
    void tick();
    /// These two now and then.
    void look_for_saved_files();
    void save_if_playing() const {
        if (is_playing() && !is_off_) save_progress();
    }

private:
    /// A programme, and what it was read from.
    struct Gathered {
        std::shared_ptr<const PlaylistSnapshot> programme;
        FileStamps files;
        std::int64_t hash = 0;
    };
    /// A step whose look is ready, or with no plan the news that none can be.
    struct Upcoming {
        std::uint64_t step = 0;
        std::shared_ptr<const render::Plan> plan;
        std::map<std::size_t, std::string> skipped;
    };
    /// What is on live now.
    struct Current {
        std::string look;
        Length stay;
        /// Nothing for a look out of turn, or for a wait.
        std::optional<std::size_t> index;
    };

    void gather(std::function<void(const Result<Gathered>&)> done);
    void adopt(const Gathered& gathered, Progress progress);
    void load_ahead(std::uint64_t step);
    void take(const Upcoming& upcoming);
    void begin(const Upcoming& upcoming, double delay_s);
    void keep_hours();
    void pass_time(double seconds);
    [[nodiscard]] double remaining_s() const;
    [[nodiscard]] bool is_playing() const { return progress_.state == Progress::State::playing; }
    void save_progress() const;
    void announce();

    Backstage backstage_;
    Path file_;
    std::function<double()> time_of_day_;

    std::shared_ptr<const PlaylistSnapshot> programme_;
    FileStamps files_;
    bool is_looking_ = false;
    Progress progress_;
    std::optional<Current> current_;
    std::optional<Upcoming> upcoming_;
    /// A start or a load that was asked for under another number has been overtaken.
    std::uint64_t start_number_ = 0;
    std::uint64_t load_number_ = 0;
    /// By index. Those that were rolled back are not tried again.
    std::map<std::size_t, std::string> skipped_;
    std::map<std::size_t, std::string> rolled_back_;
    bool is_hurried_ = false;
    /// Outside its hours, and from then until the evening's first look.
    bool is_off_ = false;
    bool is_evening_due_ = false;
    Instant ticked_{};
    Instant announced_{};
};

}  // namespace limn::engine
