#include "shadercheck/validation_cache.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/hash.hpp"
#include "formats/json.hpp"
#include "platform/log.hpp"

namespace limn::shadercheck {
namespace {

constexpr std::size_t max_entries = 4096;

/// An entry that is missing or damaged gives nothing.
template <class Read>
auto read_entry(const Path& path, const Read& read) -> decltype(read(nlohmann::json())) {
    const auto text = read_file(path, limits::json_bytes);
    if (!text) return std::nullopt;
    try {
        return read(nlohmann::json::parse(*text));
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

void remove_entry(const Path& path) {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
}

}  // namespace

ValidationCache::ValidationCache(Path folder, const gpu::Adapter& adapter, Access access)
    : folder_(std::move(folder)), adapter_key_(fnv1a64(adapter.name + '\n' + adapter.driver)), access_(access) {
    if (access_ == Access::read_write) keep_newest(folder_, max_entries);
}

Path ValidationCache::file(std::uint64_t key, std::string_view kind) const {
    return folder_ / fmt::format("{:016x}.{}.json", key ^ adapter_key_, kind);
}

void ValidationCache::write(const Path& path, const nlohmann::json& content) const {
    if (access_ == Access::read_only) return;
    if (const auto written = write_file(path, json::line(content)); !written) log::debug(written.error().message);
}

std::optional<Findings> ValidationCache::find(std::uint64_t key) const {
    return read_entry(file(key, "passed"),
                      [](const nlohmann::json& entry) { return std::optional(entry.get<Findings>()); });
}

void ValidationCache::keep(std::uint64_t key, const Findings& findings) const {
    write(file(key, "passed"), findings);
}

Path ValidationCache::lock_folder(std::uint64_t request_key) const {
    return file(request_key, "lock").replace_extension();
}

std::optional<FolderLock> ValidationCache::lock_trial(std::uint64_t request_key) const {
    const Path folder = lock_folder(request_key);
    std::error_code ignored;
    if (access_ == Access::read_write) std::filesystem::create_directories(folder, ignored);
    auto lock = FolderLock::try_take(folder).value_or(std::nullopt);
    // The last holder removes the folder, and may have done so after it was opened here.
    if (lock && !lock->covers(folder)) return std::nullopt;
    return lock;
}

int ValidationCache::unfinished_trials(std::uint64_t request_key) const {
    const auto count = read_entry(file(request_key, "tried"), [](const nlohmann::json& entry) {
        return std::optional(entry.at("unfinished").get<int>());
    });
    return std::clamp(count.value_or(0), 0, max_interruptions);
}

void ValidationCache::set_unfinished_trials(std::uint64_t request_key, int count) const {
    if (count == 0) {
        remove_entry(file(request_key, "tried"));
    } else {
        write(file(request_key, "tried"), {{"unfinished", count}});
    }
}

Outcome ValidationCache::record_trial(std::uint64_t request_key, const std::function<Outcome()>& trial) const {
    if (access_ == Access::read_only) return trial();
    // Only the lock's holder counts, so that one power cut counts once however many were trying the shader.
    const std::optional<FolderLock> lock = lock_trial(request_key);
    const int interruptions = unfinished_trials(request_key);
    if (lock) set_unfinished_trials(request_key, interruptions + 1);

    Outcome outcome = trial();

    const bool is_conclusive = !std::holds_alternative<Error>(outcome);
    if (const auto* fatal = std::get_if<FatalShader>(&outcome)) {
        write(file(request_key, "fatal"), {{"cause", fatal->cause}});
    } else if (is_conclusive) {
        remove_entry(file(request_key, "fatal"));
    }
    if (lock) {
        set_unfinished_trials(request_key, is_conclusive ? 0 : interruptions);
        remove_entry(lock_folder(request_key));
    }
    return outcome;
}

std::optional<std::string> ValidationCache::refusal(std::uint64_t request_key) const {
    auto cause = read_entry(file(request_key, "fatal"), [](const nlohmann::json& entry) {
        return std::optional(entry.at("cause").get<std::string>());
    });
    if (cause) return cause;
    if (unfinished_trials(request_key) < max_interruptions) return std::nullopt;
    // The count includes a trial that is running now, so it is evidence only if it is read under the lock.
    const std::optional<FolderLock> lock = lock_trial(request_key);
    if (!lock || unfinished_trials(request_key) < max_interruptions) return std::nullopt;
    return fmt::format("was being tried when limn last died, {} times in a row", max_interruptions);
}

}  // namespace limn::shadercheck
