#include "gpu/adapter_choice.hpp"

#include <wgpu.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "base/text.hpp"
#include "gpu/surface_source.hpp"
#include "platform/log.hpp"

namespace limn::gpu {
namespace {

/// Fastest first, and otherwise in the system's own order.
std::vector<FoundAdapter> all_adapters(WGPUInstance instance) {
    constexpr std::array fastest_first{WGPUAdapterType_DiscreteGPU, WGPUAdapterType_IntegratedGPU,
                                       WGPUAdapterType_Unknown, WGPUAdapterType_CPU};
    std::vector<WGPUAdapter> raw(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
    if (!raw.empty()) wgpuInstanceEnumerateAdapters(instance, nullptr, raw.data());
    std::vector<FoundAdapter> adapters;
    for (const WGPUAdapterType type : fastest_first) {
        for (WGPUAdapter adapter : raw) {
            WGPUAdapterInfo info{};
            wgpuAdapterGetInfo(adapter, &info);
            if (info.adapterType == type) {
                FoundAdapter& found = adapters.emplace_back();
                found.raw.reset(adapter);
                found.facts = {
                    .name = std::string(from_wgpu(info.device)),
                    .driver = fmt::format("{} {}", from_wgpu(info.vendor), from_wgpu(info.description)),
                    .is_software = type == WGPUAdapterType_CPU,
                    .has_timestamps = wgpuAdapterHasFeature(adapter, WGPUFeatureName_TimestampQuery) != 0,
                    .has_bc_textures = wgpuAdapterHasFeature(adapter, WGPUFeatureName_TextureCompressionBC) != 0};
            }
            wgpuAdapterInfoFreeMembers(info);
        }
    }
    return adapters;
}

std::string names_of(const std::vector<FoundAdapter>& adapters) {
    std::string names;
    for (const FoundAdapter& adapter : adapters)
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", adapter.facts.name);
    return names;
}

/// Keeps those with this name, or if there are none, those whose name holds it.
void keep_named(std::vector<FoundAdapter>& adapters, const std::string& name) {
    const std::string wanted = in_lower_case(name);
    const auto lower_name = [](const FoundAdapter& adapter) { return in_lower_case(adapter.facts.name); };
    const bool is_whole = std::ranges::contains(adapters, wanted, lower_name);
    std::erase_if(adapters, [&](const FoundAdapter& adapter) {
        return is_whole ? lower_name(adapter) != wanted : !lower_name(adapter).contains(wanted);
    });
}

}  // namespace

Result<FoundAdapter> choose_adapter(WGPUInstance instance, const AdapterChoice& choice) {
    std::vector<FoundAdapter> adapters = all_adapters(instance);
    if (adapters.empty()) return fail(Code::gpu, "no GPU was found; limn needs a Vulkan or Metal driver");
    const std::string listing = names_of(adapters);
    const char* usual_name = std::getenv(gpu_variable);
    const std::string name = choice.name.empty() && usual_name != nullptr ? usual_name : choice.name;
    if (!name.empty()) keep_named(adapters, name);
    if (adapters.empty()) return fail(Code::not_found, "no GPU matches {}; the GPUs are {}", quote(name), listing);
    if (choice.window == nullptr) return std::move(adapters.front());

    LIMN_TRY(choice.window->check_driver());
    const Surface surface = choice.window->make_surface(instance);
    for (FoundAdapter& adapter : adapters) {
        if (!SurfaceCapabilities::of(surface, adapter.raw.get()).formats.empty()) return std::move(adapter);
        log::info(fmt::format("{} cannot draw to this display", adapter.facts.name));
    }
    return fail(Code::gpu, "no GPU {}can draw to this display; the GPUs are {}",
                name.empty() ? "" : fmt::format("that matches {} ", quote(name)), listing);
}

}  // namespace limn::gpu
