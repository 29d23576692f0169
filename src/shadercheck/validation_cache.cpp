#include "shadercheck/validation_cache.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include <csignal>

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

void ValidationCache::mark(std::uint64_t request_key, const std::string& cause) const {
    write(file(request_key, "tried"), {{"pid", ::getpid()}, {"cause", cause}});
}

void ValidationCache::unmark(std::uint64_t request_key) const {
    if (access_ == Access::read_write) ::unlink(file(request_key, "tried").c_str());
}

std::optional<std::string> ValidationCache::danger(std::uint64_t request_key) const {
    return read_entry(file(request_key, "tried"), [](const nlohmann::json& entry) -> std::optional<std::string> {
        if (std::string cause = entry.at("cause"); !cause.empty()) return cause;
        const pid_t pid = entry.at("pid");
        const bool still_being_tried = pid != ::getpid() && ::kill(pid, 0) == 0;
        if (still_being_tried) return std::nullopt;
        return "was being tried when limn last died";
    });
}

}  // namespace limn::shadercheck
