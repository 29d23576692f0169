#pragma once

#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "control/client.hpp"
#include "hosts/prep/scan_commands.hpp"
#include "prep/scan/frame_sources.hpp"
#include "project/show_folder.hpp"

namespace limn::hosts {

/// A running engine and its projectors, as a scan uses them.
class ScanRig {
public:
    [[nodiscard]] static Result<ScanRig> reach(const RemoteFlags& flags);

    /// A file in the show's scan/ folder.
    [[nodiscard]] Path file(std::string_view name) const { return show.root() / "scan" / name; }
    /// The index of the output that the user typed after `flag`.
    [[nodiscard]] Result<std::size_t> output_named(std::string_view flag, const std::string& id) const;

    /// Fails if a pattern would not reach the wall.
    [[nodiscard]] Result<> check_light() const;
    [[nodiscard]] Result<> project(const prep::ScanStep& step) const;

    /// Has `decode` read the recording that the flags name, or else the camera while the patterns are shown.
    template <class Decode>
    [[nodiscard]] auto scan(const ScanFlags& flags, const Decode& decode) const
        -> std::invoke_result_t<Decode, prep::ScanFrameSource> {
        auto seen = decode(LIMN_TRY(frames(flags)));
        if (!flags.source) std::ignore = project({});
        return seen;
    }

    /// Each of `changes` has an output's `id`, and any of `alignment`, `view` and `gain`. Null takes a view or a gain
    /// away. A `reference` replaces the stored scan. All that is replaced is kept for undo(). If a step fails,
    /// those before it are taken back.
    [[nodiscard]] Result<> apply(const nlohmann::json& changes, const std::optional<std::string>& reference = {}) const;
    [[nodiscard]] Result<> undo() const;

    project::ShowFolder show;
    /// Those that are enabled.
    std::vector<prep::OutputSetup> outputs;
    /// The id and the view of each of the others.
    std::map<std::string, std::array<double, 4>> disabled_views;
    /// Counts those that are not enabled too, since they still share the canvas and the stored scan.
    std::size_t listed_outputs = 0;
    Size canvas;
    std::vector<prep::ScanStep> steps;

private:
    [[nodiscard]] Result<prep::ScanFrameSource> frames(const ScanFlags& flags) const;
    [[nodiscard]] Result<warp::Warp> warp_of(const std::string& id) const;

    /// The changes that would take `changes` back.
    [[nodiscard]] Result<nlohmann::json> inverse_of(const nlohmann::json& changes) const;
    /// As `apply`, with no undo. Empty bytes stand for no scan.
    [[nodiscard]] Result<> put(const nlohmann::json& changes, const std::optional<std::string>& reference) const;

    std::unique_ptr<control::Client> engine_;
};

/// Quoted, so that a command with it can be pasted into a shell.
[[nodiscard]] std::string shell_word(const Path& file);

/// `picture` with "-" and `suffix` at the end of its name.
[[nodiscard]] Path picture_beside(const Path& picture, std::string_view suffix);

}  // namespace limn::hosts
