#include "prep/models/model_store.hpp"

#include <cstdlib>

#include "platform/user_folders.hpp"
#include "prep/models/sha256.hpp"

namespace limn::prep {
namespace {

/// It describes the model's file as it was when its hash was last found to be right.
Path check_record(const Model& model) {
    return models_folder() / fmt::format(".{}.checked", model.name);
}

}  // namespace

Path models_folder() {
    const char* chosen = std::getenv("LIMN_MODELS");
    return chosen != nullptr && *chosen != '\0' ? std::filesystem::absolute(chosen) : user_data_folder() / "models";
}

Path model_file(const Model& model) {
    return models_folder() / fmt::format("{}.safetensors", model.name);
}

ModelState check_model(const Model& model) {
    const auto file = InputFile::open(model_file(model));
    if (!file) return path_exists(model_file(model)) ? ModelState::damaged : ModelState::missing;
    const InputFile::Status status = file->status();
    if (status.bytes != model.bytes) return ModelState::damaged;
    const std::string record =
        fmt::format("{} {} {} {}\n", model.sha256, status.inode, status.modified_ns, status.changed_ns);
    if (read_file(check_record(model), record.size()) == record) return ModelState::installed;
    if (sha256_of(*file) != model.sha256) return ModelState::damaged;
    // In a folder that is read-only, the hash is computed each time.
    std::ignore = write_file(check_record(model), record);
    return ModelState::installed;
}

Result<Path> find_model(const Model& model) {
    const ModelState state = check_model(model);
    if (state == ModelState::installed) return model_file(model);
    if (state == ModelState::missing)
        return fail(Code::no_model, "the model {} is not installed; run `limn models fetch`", model.name);
    return fail(Code::no_model, "{}: is damaged, or is not the model {}; run `limn models fetch`",
                model_file(model).string(), model.name);
}

Result<> remove_model(const Model& model) {
    std::error_code problem;
    std::filesystem::remove(model_file(model), problem);
    if (problem) return fail(Code::system, "{}: cannot remove it: {}", model_file(model).string(), problem.message());
    std::filesystem::remove(check_record(model), problem);
    return {};
}

}  // namespace limn::prep
