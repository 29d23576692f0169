#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "hosts/cli/flags.hpp"
#include "hosts/saver/run_modes.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

constexpr int max_frames = 999'999;

Result<Path> parse_folder(std::string_view text) {
    if (text.empty()) return fail(Code::invalid, "expected a folder, found nothing");
    return Path(text);
}

Result<unsigned long> parse_window_id(std::string_view text) {
    unsigned long id = 0;
    if (CLI::detail::lexical_cast(std::string(trimmed(text)), id) && id > 0 && id <= UINT32_MAX) return id;
    return fail(Code::invalid, "expected a window's id, such as 0x1a00007, found {}", quote(text));
}

class CommandLine {
public:
    CommandLine() {
        // Without -h, which CLI11 cannot tell from --h.
        app_.set_help_flag("--help", "Print this help");
        app_.set_version_flag("--version", "limn-saver " LIMN_VERSION);
        app_.option_defaults()->take_last();
        add_look_flags();
        add_place_flags();
        add_gpu_flag(app_);
    }

    int run(std::vector<std::string> argv) {
        for (std::string& argument : argv) {
            if (argument == "-h") argument = "--help";
            // X programs spell these flags with one dash.
            if (argument == "-root" || argument == "-window-id") argument.insert(0, "-");
        }
        std::ranges::reverse(argv);
        try {
            app_.parse(argv);
        } catch (const CLI::ParseError& problem) {
            return app_.exit(problem) == 0 ? 0 : exit_bad_flags;
        }
        catch_signals();
        const Result<> done = out_ ? write_files(*out_) : show();
        if (!done) log::error(done.error().message);
        return done ? 0 : exit_failed;
    }

private:
    void add_look_flags() {
        add_parsed(app_, "--scene", scene_, one_of<std::size_t>("scene", retro::scene_choices()),
                   fmt::format("{}", fmt::join(retro::scene_choices(), ", ")));
        add_parsed(app_, "--preset", preset_, one_of<std::size_t>("preset", retro::preset_ids),
                   fmt::format("{} [toxic-haze]", fmt::join(retro::preset_ids, ", ")));
        add_parsed(app_, "--speed", speed_, one_of<retro::Speed>("speed", retro::speed_names),
                   "slow, norm, fast [norm]");
        add_parsed(app_, "--crt-intensity", crt_intensity_, number_in(0.0, 1.0),
                   "How often it glitches, from 0 for never to 1 [0.35]")
            ->type_name("N");
        add_parsed(app_, "--seed", seed_, number_in<std::int64_t>(INT32_MIN, UINT32_MAX),
                   "Chooses the ground, the stars and the glitches [a new one; 0 with --out]")
            ->type_name("N");
        add_parsed(app_, "--fps", fps_, number_in(Preferences::min_fps, Preferences::max_fps), "Frames a second [30]")
            ->type_name("N");
    }

    void add_place_flags() {
        CLI::Option* out = add_parsed(app_, "--out", out_, parse_folder, "Write PNG files here, in place of a display")
                               ->type_name("DIR");
        CLI::Option* frames =
            add_parsed(app_, "--frames", frames_, number_in(1, max_frames), "How many [1]")->type_name("N")->needs(out);
        add_parsed(app_, "--seconds", length_s_, number_in(0.0, 3600.0), "Or for how long")
            ->type_name("S")
            ->needs(out)
            ->excludes(frames);
        add_parsed(app_, "--time", start_s_, number_in(0.0, 1e9), "The time of the first [0]")
            ->type_name("S")
            ->needs(out);
        add_parsed(app_, "--w", size_.width, number_in(1, limits::side_px), "The width of the files or window [1280]")
            ->type_name("PX");
        add_parsed(app_, "--h", size_.height, number_in(1, limits::side_px), "Their height [720]")->type_name("PX");

        CLI::Option* windowed =
            app_.add_flag("--windowed", windowed_, "A window, in place of every monitor")->excludes(out);
        app_.add_flag("--root", root_, "Draw in XSCREENSAVER_WINDOW, or else on the root window")
            ->excludes(out, windowed);
        add_parsed(app_, "--window-id", window_id_, parse_window_id, "Draw in this X11 window")
            ->type_name("ID")
            ->excludes(out, windowed);
        add_parsed(app_, "--exit-after", exit_after_s_, number_in(0.0, 1e9), "Stop after this long")
            ->type_name("SECONDS")
            ->excludes(out);
        app_.add_flag("--save", save_, "Keep these settings as the usual ones, and exit")->excludes(out);
    }

    Preferences with_flags(Preferences preferences, std::uint32_t usual_seed) const {
        retro::Settings& settings = preferences.settings;
        if (scene_) settings.scene = retro::scene_choices()[*scene_];
        settings.preset = preset_.value_or(settings.preset);
        settings.speed = speed_.value_or(settings.speed);
        settings.crt_intensity = crt_intensity_.value_or(settings.crt_intensity);
        settings.seed = static_cast<std::uint32_t>(seed_.value_or(usual_seed));
        preferences.fps = fps_.value_or(preferences.fps);
        return preferences;
    }

    /// Saved settings play no part, so that the same flags give the same files for anyone.
    Result<> write_files(const Path& folder) const {
        const Preferences preferences = with_flags({}, 0);
        const int frames = length_s_ ? static_cast<int>(std::lround(*length_s_ * preferences.fps)) : frames_;
        return save_to_files(preferences,
                             {.folder = folder, .size = size_, .start_s = start_s_, .frames = std::max(frames, 1)});
    }

    Result<> show() const {
        const Path file = Preferences::usual_file();
        Report report;
        const Preferences preferences = with_flags(Preferences::read(file, report), fresh_seed());
        report.log();
        if (save_) return preferences.save(file).transform([&] { fmt::println("saved {}", file.string()); });

        const Deadline deadline{
            exit_after_s_.transform([](double seconds) { return steady_now() + from_seconds(seconds); })};
        if (windowed_) return save_on_desktop(preferences, size_, deadline);
        std::optional<unsigned long> window = window_id_;
        if (const char* given = std::getenv("XSCREENSAVER_WINDOW"); !window && given != nullptr && *given != '\0') {
            window = LIMN_TRY(parse_window_id(given).transform_error(
                [](const Error& error) { return error.within("XSCREENSAVER_WINDOW"); }));
        }
        if (!window && !root_) return save_on_desktop(preferences, std::nullopt, deadline);
#ifdef __APPLE__
        return fail(Code::invalid, "--root and --window-id are for X11");
#else
        return save_in_x_window(preferences, window, deadline);
#endif
    }

    CLI::App app_{"A flight over wireframe hills, on a glowing tube. Any input ends it.", "limn-saver"};
    std::optional<std::size_t> scene_;
    std::optional<std::size_t> preset_;
    std::optional<retro::Speed> speed_;
    std::optional<double> crt_intensity_;
    std::optional<std::int64_t> seed_;
    std::optional<double> fps_;
    std::optional<Path> out_;
    int frames_ = 1;
    std::optional<double> length_s_;
    double start_s_ = 0;
    Size size_{1280, 720};
    bool windowed_ = false;
    bool root_ = false;
    std::optional<unsigned long> window_id_;
    std::optional<double> exit_after_s_;
    bool save_ = false;
};

}  // namespace
}  // namespace limn::hosts

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    return limn::hosts::CommandLine().run({argv + 1, argv + argc});
}
