#include "engine/store/show_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <ranges>
#include <thread>

#include "base/limits.hpp"
#include "platform/log.hpp"

namespace limn::engine {

namespace fs = std::filesystem;

Result<ShowFolder> ShowFolder::locate(const Path& scene, const std::optional<Path>& pack,
                                      const std::optional<Path>& effects) {
    std::error_code problem;
    ShowFolder show{.scene = fs::canonical(scene, problem)};
    if (problem && path_exists(ShowFolder{.scene = fs::absolute(scene)}.state_dir() / "live.json"))
        show.scene = fs::weakly_canonical(fs::absolute(scene), problem);
    if (problem) {
        errno = problem.value();
        return errno_failure(scene, "read it");
    }
    if (fs::is_directory(show.scene, problem)) return locate(scene / "scene.json", pack, effects);
    if (pack) show.pack = fs::absolute(*pack, problem);
    show.effects = effects ? fs::absolute(*effects, problem) : show.root() / "effects";
    return show;
}

Path ShowFolder::state_dir() const {
    return scene.filename() == "scene.json" ? state() : state() / "scenes" / scene.filename();
}

Result<FileDescriptor> ShowFolder::lock() const {
    std::error_code problem;
    fs::create_directory(state(), problem);
    FileDescriptor file(::open((state() / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file && !problem) problem.assign(errno, std::generic_category());
    // An engine whose supervisor was killed takes a moment to save and go.
    const auto is_held = [&] { return ::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; };
    for (int attempt = 0; file && attempt < 30 && is_held(); ++attempt)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    if (!file) {
        const bool is_full = problem == std::errc::no_space_on_device;
        log::warning(fmt::format("{}: is {}; the show plays, and nothing is saved", root().string(),
                                 is_full ? "on a full disk" : "read-only"));
    } else if (is_held()) {
        return fail(Code::system, "{}: another limn is already playing this show; its pid is in {}", root().string(),
                    status().string());
    }
    return file;
}

bool ShowFolder::has_outlived(const FileDescriptor& lock) const {
    struct stat held{};
    struct stat there{};
    if (::fstat(lock.get(), &held) != 0 || !path_exists(scene)) return false;
    return ::stat((state() / "lock").c_str(), &there) != 0 || there.st_ino != held.st_ino ||
           there.st_dev != held.st_dev;
}

Result<> ShowFolder::keep_in_history(const Path& file) const {
    if (!path_exists(file)) return {};
    // Every effect's files have the same names.
    const bool is_effects = file.parent_path().parent_path() == effects;
    const std::string name =
        (is_effects ? file.parent_path().filename().string() + '-' : "") + file.filename().string();
    return add_to_history(name, LIMN_TRY(read_file(file, limits::state_file_bytes)));
}

Result<> ShowFolder::add_to_history(const std::string& name, std::string_view content) const {
    constexpr std::size_t max_kept = 200;
    LIMN_TRY(check_show_is_there(root()));
    // A save that is tried again and again must not push all else out.
    for (const Path& kept : entries_of(state() / "history") | std::views::reverse) {
        if (!kept.filename().string().ends_with("Z-" + name)) continue;
        if (read_file(kept, content.size()) == content) return {};
        break;
    }
    const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
    LIMN_TRY(write_file(state() / "history" / fmt::format("{:%Y%m%dT%H%M%S}Z-{}", now, name), content));
    keep_newest(state() / "history", max_kept);
    return {};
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
    LIMN_TRY(keep_in_history(file));
    return write_file(file, text);
}

Result<> check_show_is_there(const Path& root) {
    if (path_exists(root)) return {};
    return fail(Code::not_found, "{}: the show's folder is gone", root.string());
}

}  // namespace limn::engine
