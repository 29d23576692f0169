#include "sound/output.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace limn::sound {
namespace {

Result<Device> device_named(std::span<const Device> devices, std::string_view typed) {
    if (devices.empty()) return fail(Code::not_found, "this computer has no sound output");
    const std::string part = in_lower_case(trimmed(typed));
    if (part.empty()) {
        const auto usual = std::ranges::find_if(devices, &Device::is_default);
        if (usual == devices.end()) return fail(Code::not_found, "the system has no default sound output");
        return *usual;
    }
    for (const Device& device : devices) {
        if (in_lower_case(trimmed(device.name)) == part || in_lower_case(device.id) == part) return device;
    }
    std::vector<std::string_view> names;
    for (const Device& device : devices) {
        if (in_lower_case(device.name).contains(part)) return device;
        names.emplace_back(device.name);
    }
    return fail(Code::not_found, "no sound output is named {}; {}", quote(typed), advice(typed, names));
}

}  // namespace

Result<Device> choose_device(std::span<const Device> devices, const DeviceChoice& choice) {
    Result<Device> chosen = device_named(devices, choice.name);
    if (chosen && choice.live && device_named(devices, *choice.live) == *chosen) {
        return fail(Code::invalid, "{} is where live's sound goes, and design's must not reach the audience",
                    quote(chosen->name));
    }
    return chosen;
}

}  // namespace limn::sound
