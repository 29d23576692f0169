#include "prep/models/model_store.hpp"

namespace limn::prep {

Result<Path> find_model(const Model& model) {
    const char* folder = std::getenv("LIMN_MODELS");
    const Path file = Path(folder != nullptr ? folder : "") / fmt::format("{}.safetensors", model.name);
    if (!path_exists(file)) return fail(Code::no_model, "the model {} is missing; run `limn models fetch`", model.name);
    return file;
}

}  // namespace limn::prep
