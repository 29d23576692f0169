#include "engine/keep_out_keeper.hpp"

#include "formats/content_hash.hpp"
#include "project/keep_out_file.hpp"

namespace limn::engine {
namespace {

/// It has a hash of its own, so that a client who last saw no keep-out cannot replace it unawares.
KeepOutState unusable_keep_out(const Error& cause) {
    return {.hash = "unusable", .fault = cause.message};
}

}  // namespace

KeepOutKeeper::KeepOutKeeper(Parts parts) : parts_(std::move(parts)) {
    stamp_.note(parts_.folder.keep_out());
    read(parts_.policy);
    state_ = latest_;
}

KeepOutState KeepOutKeeper::state_of(std::optional<Image> grey) const {
    if (!grey) return {};
    auto on_gpu = render::KeepOut::upload(parts_.device, *grey);
    if (!on_gpu) return unusable_keep_out(on_gpu.error());
    const std::string_view bytes(reinterpret_cast<const char*>(grey->bytes.data()), grey->bytes.size());
    std::string hash = fmt::format("{:.16}-{}", content_hash(bytes), grey->size.width);
    return {.mask = std::make_shared<Image>(*std::move(grey)),
            .on_gpu = std::make_shared<render::KeepOut>(*std::move(on_gpu)),
            .hash = std::move(hash)};
}

void KeepOutKeeper::read(project::RepairPolicy policy) {
    misnamed_ = project::misnamed_keep_outs(parts_.folder);
    Report report;
    auto grey = project::read_keep_out(parts_.folder, policy, report);
    report.log();
    latest_ = grey ? state_of(*std::move(grey)) : unusable_keep_out(grey.error());
}

void KeepOutKeeper::read_if_changed() {
    if (!stamp_.changed() && misnamed_ == project::misnamed_keep_outs(parts_.folder)) return;
    stamp_ = stamp_.refreshed();
    // If the disk has been pulled out, nobody has asked for the keep-out to go.
    if (!path_exists(parts_.folder.keep_out()) && !path_exists(parts_.folder.scene)) return;
    // A damaged file may be one that is still being written, so it is left where it is.
    read(std::min(parts_.policy, project::RepairPolicy::good_copy));
}

void KeepOutKeeper::take(const KeepOutState& state) {
    if (state.hash == state_.hash && state.fault == state_.fault) return;
    state_ = state;
    parts_.on_change();
}

void KeepOutKeeper::follow_file() {
    queue_.post([this] {
        // The folder's stamp shows the arrival of a misnamed file.
        FileStamps watched;
        watched.note(parts_.folder.keep_out().parent_path());
        read_if_changed();
        watched.merge(stamp_);
        parts_.control.post([this, state = latest_, watched] {
            take(state);
            parts_.watcher.watch("keep-out", watched, [this] { parts_.control.post([this] { follow_file(); }); });
        });
    });
}

Result<> KeepOutKeeper::replace(const std::optional<std::string>& file, const std::optional<std::string>& base_hash) {
    read_if_changed();
    if (base_hash && *base_hash != latest_.hash)
        return fail(Code::stale_rev, "the keep-out has changed since base_hash; read it again and retry");
    std::optional<Image> grey;
    if (file) {
        auto image = decode_image(*file);
        if (!image) return fail(Code::invalid_params, "params: data_b64: {}", image.error().message);
        grey = project::to_keep_out_mask(*std::move(image));
    }
    KeepOutState next = state_of(grey);
    if (next.fault) return fail(Code::too_large, "{}", *next.fault);
    // A keep-out that a crash would lift must not seem to be in force.
    LIMN_TRY(project::save_keep_out(parts_.folder, grey));
    stamp_ = stamp_.refreshed();
    latest_ = std::move(next);
    return {};
}

void KeepOutKeeper::set(std::optional<std::string> file, std::optional<std::string> base_hash,
                        std::function<void(Result<>)> done) {
    queue_.post([this, file = std::move(file), base_hash = std::move(base_hash), done = std::move(done)] {
        const Result<> outcome = replace(file, base_hash);
        parts_.control.post([this, outcome, state = latest_, done] {
            take(state);
            done(outcome);
        });
    });
}

}  // namespace limn::engine
