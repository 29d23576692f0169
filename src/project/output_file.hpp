#pragma once

#include "formats/json.hpp"
#include "project/show_folder.hpp"
#include "warp/output_layout.hpp"

/// outputs.json.
namespace limn::project {

/// The list `outputs`, from a file or a request. Its faults are reported.
[[nodiscard]] std::vector<warp::OutputSpec> read_output_list(const json::Node& list);
/// Any error gives nothing.
[[nodiscard]] std::optional<std::vector<warp::OutputSpec>> read_output_file(const Path& file, Report& report);

/// With no key that has its default.
[[nodiscard]] nlohmann::ordered_json output_json(const warp::OutputSpec& output);
/// It changes whenever the list does.
[[nodiscard]] std::string output_list_hash(std::span<const warp::OutputSpec> outputs);
/// The file's comments stay.
[[nodiscard]] Result<> save_output_file(const ShowFolder& show, std::span<const warp::OutputSpec> outputs);

}  // namespace limn::project
