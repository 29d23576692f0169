#include "project/show_folder.hpp"

#include <cerrno>

#include "base/limits.hpp"
#include "project/history.hpp"
#include "project/show_lock.hpp"

namespace limn::project {

namespace fs = std::filesystem;

namespace {

Result<> keep_out_of_git(const Path& state_dir) {
    const Path file = state_dir / ".gitignore";
    return path_exists(file) ? Result<>() : write_file(file, "*\n");
}

}  // namespace

Result<ShowFolder> ShowFolder::locate(const Path& scene, const std::optional<Path>& pack,
                                      const std::optional<Path>& effects, const std::vector<Path>& media) {
    std::error_code problem;
    ShowFolder show{.scene = fs::canonical(scene, problem)};
    if (problem && path_exists(ShowFolder{.scene = fs::absolute(scene)}.state_dir()))
        show.scene = fs::weakly_canonical(fs::absolute(scene), problem);
    if (problem) {
        errno = problem.value();
        return errno_failure(scene, "read it");
    }
    if (fs::is_directory(show.scene, problem)) return locate(scene / "scene.json", pack, effects, media);
    if (pack) show.pack = fs::absolute(*pack, problem);
    show.effects = effects ? fs::absolute(*effects, problem) : show.root() / "effects";
    for (const Path& folder : media)
        show.media.push_back((fs::absolute(folder, problem) / "").lexically_normal().parent_path());
    return show;
}

Path ShowFolder::keep_out() const {
    const bool is_look = root().filename() == looks().filename() && path_exists(root().parent_path() / "scene.json");
    return (is_look ? root().parent_path() : root()) / "keep-out.png";
}

Path ShowFolder::pack_folder(const std::string& as_typed) const {
    const Path named = pack.value_or(root() / as_typed);
    std::error_code problem;
    const Path real = fs::weakly_canonical(named, problem);
    return problem ? named.lexically_normal() : real;
}

Result<> ShowFolder::check_may_write() const {
    if (!path_exists(root())) return fail(Code::system, "{}: the show's folder is gone", root().string());
    return lock ? lock->renew() : Result<>();
}

Result<> ShowFolder::write_state_file(const Path& file, std::string_view bytes, unsigned mode) const {
    LIMN_TRY(check_may_write());
    LIMN_TRY(keep_out_of_git(state_dir()));
    return write_file(file, bytes, mode);
}

Result<> ShowFolder::keep_in_history(const Path& file) const {
    if (!path_exists(file)) return {};
    // Every effect's and every output's files have the same names, and a look may be called anything.
    const Path folder = file.parent_path();
    const bool needs_folder =
        folder.parent_path() == effects || folder.parent_path() == root() / "outputs" || folder == looks();
    const std::string name = (needs_folder ? folder.filename().string() + '-' : "") + file.filename().string();
    return add_to_history(name, LIMN_TRY(read_file(file, limits::state_file_bytes)));
}

Result<> ShowFolder::add_to_history(const std::string& name, std::string_view content) const {
    LIMN_TRY(check_may_write());
    LIMN_TRY(keep_out_of_git(state_dir()));
    return history::add(history(), name, content);
}

Result<> ShowFolder::remove(const Path& file) const {
    LIMN_TRY(keep_in_history(file));
    std::error_code problem;
    fs::remove(file, problem);
    if (problem) return fail(Code::system, "{}: cannot remove it: {}", file.string(), problem.message());
    return {};
}

Result<> ShowFolder::replace(const Path& file, std::string_view text) const {
    if (read_file(file, text.size()) == text) return {};
    LIMN_TRY(check_may_write());
    LIMN_TRY(keep_in_history(file));
    return write_file(file, text);
}

}  // namespace limn::project
