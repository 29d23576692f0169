#include "hosts/cli/flags.hpp"
#include "hosts/prep/command_line.hpp"
#include "hosts/prep/scan_commands.hpp"

namespace limn::hosts {
namespace {

class ScanCommandLine {
public:
    ScanCommandLine(CLI::App& scan, ChosenCommand& chosen) : chosen_(chosen) { add_subcommands(scan); }

private:
    CLI::App& add_subcommand(CLI::App& parent, const char* name, const char* help,
                             Result<> (*action)(const ScanFlags&)) {
        CLI::App& command = *parent.add_subcommand(name, help)->callback([this, action] {
            chosen_ = [this, action] { return action(scan_); };
        });
        add_remote_flags(command, scan_.remote);
        return command;
    }

    CLI::App& with_hold(CLI::App& command) {
        add_parsed(command, "--hold", scan_.hold_s, number_in(0.05, 60.0),
                   fmt::format("How long each pattern stays [{}]", scan_.hold_s))
            ->type_name("SECONDS");
        return command;
    }

    CLI::App& with_footage(CLI::App& command) {
        CLI::Option* source =
            command.add_option("source", scan_.source, "A video, or a folder of photos, of `limn scan project`");
        command.add_option("--camera", scan_.camera, "Show the patterns to this camera now")
            ->type_name("N|URL")
            ->excludes(source);
        command.add_flag("--json", scan_.prints_json, "Print the outcome as JSON");
        return with_hold(command);
    }

    void add_subcommands(CLI::App& scan) {
        with_hold(
            add_subcommand(scan, "project", "Show the patterns, for a camera that records by itself", project_scan))
            .add_flag("--step", scan_.steps, "Wait for Enter after each");
        CLI::App& surface = with_footage(add_subcommand(
            scan, "surface", "Store a scan, and draw the surface and its depth as the projector sees them",
            scan_surface));
        surface
            .add_option(
                "--out", scan_.out,
                "The picture [scan/surface.png in the show, or surface-trial.png for several outputs without --apply]")
            ->type_name("PNG");
        surface.add_flag("--flip-depth", scan_.flips_depth, "Swap near and far in the depth picture");
        surface.add_flag("--apply", scan_.applies, "With several outputs: use the views, alignments and gains found");
        CLI::Option* keep =
            surface.add_option("--keep", scan_.kept, "With several outputs: keep the canvas as these show it now")
                ->type_name("ID,...")
                ->delimiter(',')
                ->allow_extra_args(false);
        surface
            .add_flag("--camera-view", scan_.has_camera_view,
                      "With several outputs: give the canvas the camera's perspective, and not the projectors'")
            ->excludes(keep);
        CLI::App& align = with_footage(add_subcommand(
            scan, "align", "Find the alignment that puts the light back as in the stored scan", align_by_scan));
        align.add_flag("--apply", scan_.applies, "Use it");
        align.add_option("--output", scan_.output, "Put back this output alone [all that have moved]")->type_name("ID");
        align.add_flag("--same-camera", scan_.is_same_camera, "The camera has not moved since the stored scan");
        add_subcommand(scan, "undo", "Take back the last --apply", undo_scan);
    }

    ChosenCommand& chosen_;
    ScanFlags scan_;
};

}  // namespace

void add_scan_command(CLI::App& app, ChosenCommand& chosen) {
    CLI::App& scan = *app.add_subcommand("scan", "Measure the surface with a camera, and align to it again");
    // The callback owns the flags, so that they live as long as the command.
    scan.require_subcommand(1)->callback([flags = std::make_shared<ScanCommandLine>(scan, chosen)] {});
}

}  // namespace limn::hosts
