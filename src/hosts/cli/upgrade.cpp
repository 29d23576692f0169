#include "state/upgrade.hpp"

#include "hosts/cli/commands.hpp"

namespace limn::hosts {

Result<> upgrade_show(const Path& folder, bool rolls_off) {
    std::error_code problem;
    Path root = std::filesystem::canonical(folder, problem);
    if (problem) return fail(Code::not_found, "{}: cannot read it: {}", folder.string(), problem.message());
    if (!std::filesystem::is_directory(root, problem)) root = root.parent_path();

    const std::vector<Path> changed =
        LIMN_TRY(state::upgrade_show(root, rolls_off ? scene::Highlights::roll_off : scene::Highlights::clip));
    if (changed.empty()) {
        fmt::println("Nothing to do: the show is version 2.");
        return {};
    }
    for (const Path& file : changed) fmt::println("{}", printable(file.lexically_relative(root).string()));
    fmt::println("The show is now version 2, where hex colours are sRGB. The old files are in .wzrd/history.");
    if (!rolls_off) {
        fmt::println(
            "It draws as it did, so light above 1 still clips. For that light to keep its hue instead: limn upgrade "
            "--roll-off {}",
            shell_quote(folder));
    }
    return {};
}

}  // namespace limn::hosts
