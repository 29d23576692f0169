#pragma once

#include "platform/file_stamps.hpp"
#include "project/fixture_file.hpp"
#include "project/saved_file.hpp"

namespace limn::engine {

/// Reads and writes fixtures.json, and knows its last good content. For one worker thread.
class FixtureStore {
public:
    struct Reading {
        /// What is in force, and its text. With no file, the text is empty.
        project::FixtureFile file;
        std::string text;
        std::vector<std::string> warnings;
        /// Of the file as it is on disk, whether it loads or not.
        std::string hash;
        /// Why the file does not load.
        std::optional<std::string> error;
        FileStamps stamps;
    };

    FixtureStore(const project::ShowFolder& folder, project::RepairPolicy policy)
        // A file with a mistake is being edited, so it is never replaced by its good copy.
        : folder_(folder), policy_(std::min(policy, project::RepairPolicy::good_copy)) {}

    /// Logs the file's problems, if it has changed.
    const Reading& read();
    /// With `base_hash`, it is refused if the file has changed since.
    [[nodiscard]] Result<> write(const nlohmann::json& content, const std::optional<std::string>& base_hash);

private:
    void forget();
    void load(const Result<std::string>& text);
    /// Puts the text in force, and says so, if it loads.
    bool take_text(const std::string& text, const Path& origin, Report& problems);

    const project::ShowFolder& folder_;
    project::RepairPolicy policy_;
    Reading latest_;
};

}  // namespace limn::engine
