#pragma once

#include <string>
#include <string_view>

namespace limn::shadercheck {

/// Each program that vets shaders starts itself again with this argument and a GPU's name, and must then call
/// run_validator with that name.
inline constexpr std::string_view validator_flag = "--vet-worker";

/// The vetting child. Its standard input is a socket that carries a line of JSON for each ValidationRequest, and back:
///   {"stage": "compiling" | "drawing"}    as signs of life, then one of
///   {"findings": ...}
///   {"line", "column", "cause"}           for a fault of the shader's
///   {"error": "..."}                      for any other
/// It exits when the socket closes, even if a shader has hung it.
[[noreturn]] void run_validator(const std::string& gpu_name);

}  // namespace limn::shadercheck
