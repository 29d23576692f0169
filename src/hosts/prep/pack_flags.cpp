#include <fmt/ranges.h>

#include "base/limits.hpp"
#include "hosts/cli/flags.hpp"
#include "hosts/prep/command_line.hpp"
#include "hosts/prep/pack_commands.hpp"
#include "hosts/prep/photo_cut.hpp"
#include "prep/pack/label_image.hpp"
#include "prep/pack/mask_folder.hpp"

namespace limn::hosts {
namespace {

/// Eight numbers, with commas, spaces or brackets between them.
prep::Quad parse_corners(const std::vector<std::string>& values) {
    std::string text = fmt::to_string(fmt::join(values, " "));
    std::ranges::replace_if(text, [](char letter) { return std::string_view(",;[]()").contains(letter); }, ' ');
    std::istringstream numbers(text);
    prep::Quad corners;
    for (cv::Point2f& corner : corners) numbers >> corner.x >> corner.y;
    if (std::string rest; !numbers || numbers >> rest)
        throw CLI::ValidationError(
            "--corners",
            "expected four of X,Y, clockwise from the top left, such as 410,300 3600,280 3700,2200 380,2150");
    return corners;
}

class PackCommandLine {
public:
    PackCommandLine(CLI::App& pack, ChosenCommand& chosen) : chosen_(chosen) { add_subcommands(pack); }

private:
    using Folder = prep::PackFolder;

    [[nodiscard]] std::optional<Size> size_for(const Folder& folder) const {
        return photos_.size ? photos_.size : folder.pack().transform([](const prep::Draft& pack) { return pack.size; });
    }

    CLI::App& add_subcommand(CLI::App& parent, const char* name, const char* help,
                             const std::function<Result<Cut>(const Folder&)>& make) {
        CLI::App& command = *parent.add_subcommand(name, help)->callback([this, make] {
            chosen_ = [this, make] { return make_pack(pack_, make); };
        });
        command.add_option("--out", pack_.out, "The pack's folder")->required()->type_name("PACK");
        command.add_option("--show", pack_.show, "The show whose scenes and looks are checked [the folder above]")
            ->type_name("DIR");
        command.add_flag("--json", pack_.prints_json, "Print the outcome as JSON");
        return command;
    }

    /// A subcommand that needs a pack to be there.
    CLI::App& add_change(CLI::App& parent, const char* name, const char* help,
                         const std::function<Result<Cut>(const Folder&)>& make) {
        return *add_subcommand(parent, name, help, make).preparse_callback([this](std::size_t) {
            pack_.updates = true;
        });
    }

    CLI::App& with_source(CLI::App& command, const char* name, const char* help, const char* size_help) {
        command.add_option(name, photos_.lit, help)->required();
        add_parsed(command, "--size", photos_.size, parse_size, size_help)->type_name("WxH");
        CLI::Option* update = command.add_flag(
            "--update", pack_.updates, "Change the pack that is there, and keep its ids, tags, groups and labels");
        command.add_flag("--dry-run", pack_.is_dry_run, "Only say what would change")->needs(update);
        return command;
    }

    void add_subcommands(CLI::App& pack) {
        const auto as_cut = [](prep::Draft draft) { return Cut{.draft = std::move(draft)}; };
        const auto from_masks = [=, this](const Folder& folder) {
            return prep::read_mask_folder(photos_.lit, size_for(folder), folder.path()).transform(as_cut);
        };
        with_source(add_subcommand(pack, "masks", "From a folder with a mask for each region", from_masks), "dir",
                    "The masks", "The canvas's size: with one projector, its own [the masks']");

        const auto from_labels = [=, this](const Folder& folder) {
            return prep::read_label_image(photos_.lit, size_for(folder), labels_).transform(as_cut);
        };
        CLI::App& labels = with_source(
            add_subcommand(pack, "labels", "From one picture, with each region in a flat colour", from_labels), "image",
            "The label image", "The canvas's size: with one projector, its own [the image's]");
        add_parsed(labels, "--min-area", labels_.min_area, number_in(1, 1 << 26),
                   "Smaller islands join their neighbours")
            ->type_name("PIXELS");
        labels.add_flag("--insist", labels_.insists, "Take a picture that looks like a photo");

        const auto from_photo = [this](const Folder& folder) {
            prep::Segmenter segmenter;
            return cut_photo(folder, photos_, photo_cut_, segmenter);
        };
        CLI::App& photo = with_source(
            add_subcommand(pack, "photo", "From a photo of the surface under `limn pattern white`", from_photo), "lit",
            "The photo", "The canvas's size: with one projector, its own [1920x1080]");
        photo.add_option("--day", photos_.day, "A photo by day, from the same place")->type_name("PHOTO");
        CLI::Option* corners =
            photo
                .add_option_function<std::vector<std::string>>(
                    "--corners", [this](const auto& values) { photos_.corners = parse_corners(values); },
                    "The light's corners in the upright photo, clockwise from the top left [found]")
                ->expected(1, 8)
                ->type_name("X,Y");
        photo
            .add_flag_callback(
                "--whole", [this] { photos_.corners = prep::whole_photo; },
                "The photo is the projector's frame already")
            ->excludes(corners);
        add_parsed(photo, "--by", photo_cut_.by, one_of<CutBy>("way", cut_by_names),
                   "Cut into things, or into patches of like colour [things, if the models are installed]")
            ->type_name("things|colour");
        add_parsed(photo, "--regions", photo_cut_.max_regions, number_in(0, static_cast<int>(limits::regions)),
                   fmt::format("How many to propose at most; 0 keeps the pack's [{}, or {} by colour]",
                               usual_thing_count, usual_colour_count))
            ->type_name("N");

        add_change(pack, "depth", "Use a grey picture as the pack's depth map",
                   [this](const Folder& folder) { return cut_with_depth(folder, depth_); })
            .add_option("picture", depth_, "Black is far, and white is near")
            ->required();
        add_change(pack, "undo", "Go back to the pack before the last change",
                   [](const Folder& folder) { return cut_from_history(folder, prep::Step::undo); });
        add_change(pack, "redo", "Make again the change that was last undone",
                   [](const Folder& folder) { return cut_from_history(folder, prep::Step::redo); });
    }

    ChosenCommand& chosen_;
    PackFlags pack_;
    prep::PhotoSet photos_;
    prep::LabelOptions labels_;
    PhotoCutOptions photo_cut_;
    Path depth_;
};

}  // namespace

void add_pack_command(CLI::App& app, ChosenCommand& chosen) {
    CLI::App& pack = *app.add_subcommand("pack", "Make a pack from masks, a label image or a photo");
    // The callback owns the flags, so that they live as long as the command.
    pack.require_subcommand(1)->callback([flags = std::make_shared<PackCommandLine>(pack, chosen)] {});
}

}  // namespace limn::hosts
