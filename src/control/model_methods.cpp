#include "control/methods.hpp"

// The engine never links ONNX Runtime or libcurl. limn-prep keeps the models.
namespace limn::control::models {

Result<> list(const Call& call) {
    call.ask_prep(call.service.model_lister, {{"method", "models.list"}}, call.reply);
    return {};
}

Result<> fetch(const Call& call) {
    call.ask_prep(call.service.model_fetcher, {{"method", "models.fetch"}}, call.reply);
    return {};
}

}  // namespace limn::control::models
