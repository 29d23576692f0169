#include "gpu/device.hpp"

#include <sysexits.h>
#include <wgpu.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "gpu/adapter_choice.hpp"
#include "platform/log.hpp"

namespace limn::gpu {
namespace {

thread_local ErrorTrap* innermost_trap = nullptr;
thread_local int content_scopes = 0;

/// Nothing can be drawn again in this process, and wgpu's next call would abort it anyway. Of the threads that find
/// that out, the first one tells.
[[noreturn]] void leave_with_lost_device(std::string_view cause) {
    static std::mutex telling;
    const std::scoped_lock lock(telling);
    fmt::println(stderr, "error: the GPU was lost: {}", cause);
    std::_Exit(EX_SOFTWARE);
}

/// wgpu-native answers a request for a device before it returns.
struct DeviceAnswer {
    WGPUDevice device = nullptr;
    std::string problem;

    static void receive(WGPURequestDeviceStatus /*status*/, WGPUDevice device, WGPUStringView problem, void* answer,
                        void* /*unused*/) {
        *static_cast<DeviceAnswer*>(answer) = {device, std::string(from_wgpu(problem))};
    }
};

/// With this, a show can be checked at home against the smaller GPU that will play it.
Result<std::uint32_t> lowered_side_limit(std::uint32_t own_px) {
    constexpr std::uint32_t min_px = 2048;
    const char* const variable = std::getenv("LIMN_GPU_SIDE_PX");
    const std::string_view text = trimmed(variable != nullptr ? variable : "");
    if (text.empty()) return own_px;
    std::uint32_t wanted_px = 0;
    const char* const end = std::to_address(text.end());
    if (std::from_chars(std::to_address(text.begin()), end, wanted_px).ptr != end || wanted_px < min_px)
        return fail(Code::invalid, "LIMN_GPU_SIDE_PX: expected a number from {} up, found {}", min_px, quote(text));
    return std::min(wanted_px, own_px);
}

}  // namespace

ErrorTrap::ErrorTrap() : outer_(std::exchange(innermost_trap, this)) {}

ErrorTrap::~ErrorTrap() {
    innermost_trap = outer_;
}

Result<> ErrorTrap::result() const {
    if (first_.empty()) return {};
    return fail(Code::gpu, "{}", first_);
}

ContentScope::ContentScope() {
    ++content_scopes;
}

ContentScope::~ContentScope() {
    --content_scopes;
}

Result<std::unique_ptr<Device>> Device::open(std::size_t budget_bytes) {
    return open(AdapterChoice{}, budget_bytes);
}

Result<std::unique_ptr<Device>> Device::open(const AdapterChoice& choice, std::size_t budget_bytes) {
    std::unique_ptr<Device> device(new Device(budget_bytes));
    LIMN_TRY(device->request_adapter(choice));
    LIMN_TRY(device->request_device());
    return device;
}

Device::~Device() {
    if (queue_) wait();
}

Result<> Device::request_adapter(const AdapterChoice& choice) {
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Vulkan | WGPUInstanceBackend_Metal};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    instance_.reset(wgpuCreateInstance(&descriptor));

    FoundAdapter found = LIMN_TRY(choose_adapter(instance(), choice));
    adapter_ = std::move(found.facts);
    raw_adapter_ = std::move(found.raw);
    return {};
}

Result<> Device::request_device() {
    const auto on_lost = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView cause, void*, void*) {
        leave_with_lost_device(from_wgpu(cause));
    };
    const auto on_error = [](const WGPUDevice*, WGPUErrorType, WGPUStringView cause, void*, void*) {
        // wgpu reports some calls on a lost device as ordinary errors.
        if (trimmed(from_wgpu(cause)).ends_with("Parent device is lost"))
            leave_with_lost_device("a call found it gone");
        if (innermost_trap == nullptr) {
            log::error(fmt::format("GPU: {}", from_wgpu(cause)));
        } else if (innermost_trap->first_.empty()) {
            innermost_trap->first_ = from_wgpu(cause);
        }
    };
    std::vector<WGPUFeatureName> features;
    if (adapter_.has_timestamps) features.push_back(WGPUFeatureName_TimestampQuery);
    if (adapter_.has_bc_textures) features.push_back(WGPUFeatureName_TextureCompressionBC);
    WGPULimits all_it_has{};
    wgpuAdapterGetLimits(raw_adapter(), &all_it_has);
    all_it_has.maxTextureDimension2D = LIMN_TRY(lowered_side_limit(all_it_has.maxTextureDimension2D));
    max_side_px_ = static_cast<int>(all_it_has.maxTextureDimension2D);
    const WGPUDeviceDescriptor descriptor{
        .label = to_wgpu("limn"),
        .requiredFeatureCount = features.size(),
        .requiredFeatures = features.data(),
        .requiredLimits = &all_it_has,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_lost},
        .uncapturedErrorCallbackInfo = {.callback = on_error}};
    DeviceAnswer answer;
    wgpuAdapterRequestDevice(
        raw_adapter(), &descriptor,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = DeviceAnswer::receive, .userdata1 = &answer});
    if (answer.device == nullptr) return fail(Code::gpu, "cannot open {}: {}", adapter_.name, answer.problem);
    device_.reset(answer.device);
    queue_.reset(wgpuDeviceGetQueue(get()));
    return {};
}

Result<> Device::check_fits(std::string_view what, Size size) const {
    if (std::max(size.width, size.height) <= max_side_px_) return {};
    return fail(Code::too_large, "{} is {}x{}, over the GPU's limit of {} px a side ({})", what, size.width,
                size.height, max_side_px_, adapter_.name);
}

Result<Device::Reservation> Device::reserve(std::string_view what, std::size_t bytes) {
    const bool is_content = content_scopes > 0;
    const std::scoped_lock lock(budget_mutex_);
    const std::size_t in_use =
        is_content ? content_bytes_ + std::min(headroom_bytes(), budget_bytes_ / 2) : drawing_bytes_;
    const std::size_t limit = is_content ? budget_bytes_ : std::max(budget_bytes_, headroom_bytes());
    if (in_use + bytes > limit) return over_budget(what, bytes, in_use);
    std::size_t* total = is_content ? &content_bytes_ : &drawing_bytes_;
    *total += bytes;
    return Reservation(nullptr, [this, total, bytes](void* /*nothing*/) {
        const std::scoped_lock releasing(budget_mutex_);
        *total -= bytes;
    });
}

Result<Device::Reservation> Device::hold_headroom(std::string_view what, std::size_t bytes) {
    const std::scoped_lock lock(budget_mutex_);
    const std::size_t held = std::min(bytes, budget_bytes_ / 2);
    if (content_bytes_ + held > budget_bytes_) return over_budget(what, held, content_bytes_);
    return Reservation(nullptr, [this, entry = headrooms_.insert(bytes)](void* /*nothing*/) {
        const std::scoped_lock releasing(budget_mutex_);
        headrooms_.erase(entry);
    });
}

std::size_t Device::reserved_bytes() const {
    const std::scoped_lock lock(budget_mutex_);
    return content_bytes_ + drawing_bytes_;
}

std::unexpected<Error> Device::over_budget(std::string_view what, std::size_t bytes, std::size_t in_use) const {
    return fail(Code::too_large, "{} needs {} MB with {} MB in use, over the GPU memory budget of {} MB", what,
                bytes / limits::megabyte, in_use / limits::megabyte, budget_bytes_ / limits::megabyte);
}

Device::Serial Device::submit(WGPUCommandBuffer commands) {
    const auto on_done = [](WGPUQueueWorkDoneStatus, void* finished, void*) {
        ++*static_cast<std::atomic<Serial>*>(finished);
    };
    const auto held = hold_submissions();
    wgpuQueueSubmit(queue(), 1, &commands);
    wgpuQueueOnSubmittedWorkDone(
        queue(), {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_done, .userdata1 = &finished_});
    return ++submitted_;
}

void Device::poll() const {
    wgpuDevicePoll(get(), 0, nullptr);
}

bool Device::has_finished(Serial serial) {
    if (finished_ < serial) poll();
    return finished_ >= serial;
}

void Device::wait() {  // NOLINT(readability-make-member-function-const)
    wgpuDevicePoll(get(), 1, nullptr);
}

}  // namespace limn::gpu
