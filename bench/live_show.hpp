#pragma once

#include <nlohmann/json.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "control/client.hpp"
#include "formats/image.hpp"
#include "platform/process.hpp"
#include "project/show_folder.hpp"

namespace limn::bench {

/// If the words make this process a benchmark's supervisor or its engine, plays that part and gives the exit code.
[[nodiscard]] std::optional<int> run_child(std::vector<std::string> argv);

/// A 1080p show in a temporary folder, with a binding of the effect "noise" on each of its regions. The groups
/// before_N and after_N are pairs of them. It is played offscreen at 60 Hz by a real supervisor and engine, which have
/// caches of their own.
class LiveShow {
public:
    static constexpr int usual_regions = 100;

    [[nodiscard]] static Result<std::unique_ptr<LiveShow>> create(int regions = usual_regions);
    ~LiveShow();

    [[nodiscard]] const project::ShowFolder& folder() const { return folder_; }
    [[nodiscard]] const nlohmann::json& scene() const { return scene_; }
    /// The effect's text, with a colour.
    [[nodiscard]] static std::string shader(double red, double green);

    [[nodiscard]] Result<> start();
    [[nodiscard]] Result<> kill_engine() const;
    /// Waits until the engine has gone.
    [[nodiscard]] Result<> stop();

    /// Waits for an engine that shows a picture.
    [[nodiscard]] Result<std::unique_ptr<control::Client>> connect() const;

private:
    LiveShow() = default;

    Path root_;
    project::ShowFolder folder_;
    nlohmann::json scene_;
    std::string address_;
    std::optional<Process> supervisor_;
};

/// A small picture of "output", "live" or "design".
[[nodiscard]] Result<Image> picture_of(control::Client& client, std::string_view source);

}  // namespace limn::bench
