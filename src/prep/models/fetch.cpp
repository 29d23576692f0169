#include "prep/models/fetch.hpp"

#include <cstdlib>
#include <thread>

#include "platform/folder_lock.hpp"
#include "platform/signals.hpp"
#include "prep/models/download.hpp"
#include "prep/models/model_store.hpp"
#include "prep/models/sha256.hpp"
#include "prep/progress.hpp"

namespace limn::prep {
namespace {

using TakeBytes = std::function<Result<>(std::string_view)>;

Result<> check_not_cancelled() {
    if (was_signalled()) return fail(Code::cancelled, "the fetch was cancelled");
    return {};
}

Result<FolderLock> lock_models_folder() {
    const Path folder = models_folder();
    std::error_code problem;
    std::filesystem::create_directories(folder, problem);
    if (problem) return fail(Code::system, "{}: cannot make it: {}", folder.string(), problem.message());
    for (std::optional<Progress> waiting;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        if (auto held = LIMN_TRY(FolderLock::try_take(folder))) return *std::move(held);
        LIMN_TRY(check_not_cancelled());
        if (!waiting) waiting.emplace("waiting for another fetch", 1);
        waiting->step(0);
    }
}

/// Removes what a fetch that was killed has left. The caller holds the lock, so no other is writing.
void remove_partial_models() {
    std::error_code ignored;
    for (const Path& entry : entries_of(models_folder())) {
        if (entry.extension() == ".tmp" && entry.filename().string().contains(".safetensors.limn-"))
            std::filesystem::remove(entry, ignored);
    }
}

/// `read` gives the file's bytes. They get the model's name only once their hash is known to be right.
Result<> install_model(const Model& model, std::string_view verb,
                       const std::function<Result<>(const TakeBytes&)>& read) {
    PendingFile pending(model_file(model));
    LIMN_TRY(pending.create());
    Progress progress(fmt::format("{} {}", verb, model.name), in_megabytes(model.bytes));
    std::uint64_t received = 0;
    LIMN_TRY(read([&](std::string_view bytes) -> Result<> {
        LIMN_TRY(check_not_cancelled());
        const std::uint64_t before = std::exchange(received, received + bytes.size());
        if (received > model.bytes) return fail(Code::invalid, "the file is damaged: it is too long");
        progress.step(in_megabytes(received) - in_megabytes(before));
        return pending.append(bytes);
    }));
    if (received < model.bytes)
        return fail(Code::invalid, "the file was cut off: it has {} of {} bytes", received, model.bytes);
    if (LIMN_TRY(InputFile::open(pending.temporary_path()).and_then(sha256_of)) != model.sha256)
        return fail(Code::invalid, "the file is damaged: its SHA-256 is wrong");
    return pending.commit();
}

/// The files of this size in a folder, or the file itself. It goes deep enough for Hugging Face's own cache.
std::vector<Path> files_of_size(const Path& place, std::uint64_t bytes) {
    namespace fs = std::filesystem;
    constexpr int max_depth = 4;
    std::error_code problem;
    if (fs::file_size(place, problem) == bytes) return {place};
    std::vector<Path> files;
    for (fs::recursive_directory_iterator next(place, fs::directory_options::skip_permission_denied, problem), end;
         next != end && !was_signalled(); next.increment(problem)) {
        if (next.depth() == max_depth) next.disable_recursion_pending();
        if (next->file_size(problem) == bytes) files.push_back(*next);
    }
    return files;
}

Result<> copy_model(const Model& model, const Path& from) {
    Result<> outcome = fail(Code::not_found, "{} has no file of its {} bytes", from.string(), model.bytes);
    for (const Path& candidate : files_of_size(from, model.bytes)) {
        outcome = InputFile::open(candidate).and_then([&](const InputFile& file) {
            return install_model(model, "copying", [&](const TakeBytes& take) { return read_in_chunks(file, take); })
                .transform_error([&](const Error& error) { return error.within(candidate.string()); });
        });
        if (outcome) break;
    }
    return outcome;
}

Result<> download_model(const Model& model) {
    return install_model(model, "downloading", [&](const TakeBytes& take) { return download(model_url(model), take); });
}

}  // namespace

std::string model_url(const Model& model) {
    const char* mirror = std::getenv("HF_ENDPOINT");
    std::string_view site = mirror != nullptr && *mirror != '\0' ? mirror : "https://huggingface.co";
    if (site.ends_with('/')) site.remove_suffix(1);
    return fmt::format("{}/{}/resolve/{}/model.safetensors", site, model.repository, model.revision);
}

Result<> fetch_models(std::span<const Model> models, const std::optional<Path>& from) {
    if (from && !path_exists(*from)) return fail(Code::not_found, "{}: there is no such folder", from->string());
    catch_signals();
    const Result<FolderLock> lock = lock_models_folder();
    if (lock) remove_partial_models();
    std::string causes;
    std::string urls;
    for (const Model& model : models) {
        if (check_model(model) == ModelState::installed) continue;
        const Result<> fetched = check_not_cancelled().and_then([&]() -> Result<> {
            if (!lock) return std::unexpected(lock.error());
            return from ? copy_model(model, *from) : download_model(model);
        });
        if (fetched) continue;
        causes += fmt::format("{} was not installed: {}\n", model.name,
                              was_signalled() ? "the fetch was cancelled" : fetched.error().message);
        urls += "\n  " + model_url(model);
    }
    if (causes.empty()) return {};
    return fail(was_signalled() ? Code::cancelled : Code::download_failed,
                "{}To supply the files by hand, download these on any machine into one folder, under any names, and "
                "run `limn models fetch --from FOLDER`:{}",
                causes, urls);
}

}  // namespace limn::prep
