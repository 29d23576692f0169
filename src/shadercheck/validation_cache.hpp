#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gpu/device.hpp"
#include "platform/files.hpp"
#include "shadercheck/validation_request.hpp"

namespace limn::shadercheck {

/// What vetting has learned, on disk, so that a restart vets nothing. Losing it costs only time, so nothing
/// here fails.
class ValidationCache {
public:
    enum class Access : std::uint8_t { read_only, read_write };

    /// Findings hold for one adapter and driver. Opening it for writing drops all but its newest entries.
    ValidationCache(Path folder, const gpu::Adapter& adapter, Access access);

    /// `key` is a hash of the whole shader as it is compiled.
    [[nodiscard]] std::optional<Findings> find(std::uint64_t key) const;
    void keep(std::uint64_t key, const Findings& findings) const;

    /// A trial is marked before it starts, so the mark stays if it takes the whole machine down.
    /// With a cause, it is known to have been fatal.
    void mark(std::uint64_t request_key, const std::string& cause = {}) const;
    void unmark(std::uint64_t request_key) const;
    /// Why this trial should not be repeated, if it was fatal or its process died in it.
    [[nodiscard]] std::optional<std::string> danger(std::uint64_t request_key) const;

private:
    [[nodiscard]] Path file(std::uint64_t key, std::string_view kind) const;
    void write(const Path& path, const nlohmann::json& content) const;

    Path folder_;
    std::uint64_t adapter_key_;
    Access access_;
};

}  // namespace limn::shadercheck
