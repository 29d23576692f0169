#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "gpu/device.hpp"
#include "platform/folder_lock.hpp"
#include "shadercheck/validator_process.hpp"

namespace limn::shadercheck {

/// Keeps the results of validation on disk, so that a restart validates nothing again. Losing the cache costs only
/// time, so nothing here fails. Several threads and processes may share its folder.
class ValidationCache {
public:
    enum class Access : std::uint8_t { read_only, read_write };

    /// A shader is refused once this many of its trials in a row were cut short. Fewer may be power cuts.
    static constexpr int max_interruptions = 3;

    /// Findings hold for one adapter and driver. Opening the cache for writing drops all but its newest entries.
    ValidationCache(Path folder, const gpu::Adapter& adapter, Access access);

    /// `key` is a hash of the whole shader as it is compiled.
    [[nodiscard]] std::optional<Findings> find(std::uint64_t key) const;
    void keep(std::uint64_t key, const Findings& findings) const;

    /// Runs `trial` and records how it ended. The trial is counted on disk before it starts, so it stays counted as
    /// an interruption if the process or the machine dies. A trial that ends in an Error changes no record.
    [[nodiscard]] Outcome record_trial(std::uint64_t request_key, const std::function<Outcome()>& trial) const;
    /// Why a trial should not be repeated: it was fatal, or it was cut short too often.
    [[nodiscard]] std::optional<std::string> refusal(std::uint64_t request_key) const;

private:
    [[nodiscard]] Path file(std::uint64_t key, std::string_view kind) const;
    /// The folder that is locked for as long as a trial runs.
    [[nodiscard]] Path lock_folder(std::uint64_t request_key) const;
    /// Returns nothing if the same trial is running elsewhere, or if the lock's folder cannot be made.
    [[nodiscard]] std::optional<FolderLock> lock_trial(std::uint64_t request_key) const;
    [[nodiscard]] int unfinished_trials(std::uint64_t request_key) const;
    void set_unfinished_trials(std::uint64_t request_key, int count) const;
    void write(const Path& path, const nlohmann::json& content) const;

    Path folder_;
    std::uint64_t adapter_key_;
    Access access_;
};

}  // namespace limn::shadercheck
