#pragma once

#include <set>

#include "formats/media_file.hpp"
#include "project/saved_file.hpp"

namespace limn::state {

/// Reads one of the engine's own files, which `check` accepts or fails. If the file is bad or missing, this logs one
/// warning, puts it in the history, and tries its good copy. `fallback` says what is used if that is bad too.
/// A file that was never written is no fault, unless `must_exist`.
[[nodiscard]] std::optional<std::string> read_or_recover(const project::ShowFolder& show, const Path& file,
                                                         project::RepairPolicy policy, bool must_exist,
                                                         std::string_view fallback,
                                                         const std::function<Result<>(const std::string&)>& check);

/// The folder of files that are named by their content: HASH.look, HASH.pack and ID.media. For any thread.
class ObjectStore {
public:
    ObjectStore(project::ShowFolder show, project::RepairPolicy policy) : show_(std::move(show)), policy_(policy) {}

    [[nodiscard]] const project::ShowFolder& show() const { return show_; }
    [[nodiscard]] Path folder() const { return show_.state_dir() / "objects"; }
    [[nodiscard]] static std::string media_name(const std::string& id) { return id + ".media"; }

    /// Does nothing if the object is there.
    [[nodiscard]] Result<> write(const std::string& name, std::string_view bytes) const;
    /// Gives nothing, after one warning, if neither the object nor its good copy matches its name.
    [[nodiscard]] std::optional<std::string> read(const std::string& name) const;
    /// Null if no copy was kept. A damaged one warns, and goes to the history.
    [[nodiscard]] std::shared_ptr<MediaFile> open_media(const std::string& id) const;
    /// Removes every object but these.
    [[nodiscard]] Result<> collect(const std::set<std::string>& kept) const;

private:
    project::ShowFolder show_;
    project::RepairPolicy policy_;
};

}  // namespace limn::state
