#include "engine/show_reader.hpp"

#include "scene/scene_file.hpp"
#include "surface/pack_file.hpp"

namespace limn::engine {

Reading ShowReader::read() {
    Reading reading;
    const auto document = json::Document::read(reading.files.note(show_.scene), reading.report);
    if (!document) return reading;
    const auto named_pack = scene::check_scene_shape(document->root());
    if (!named_pack) return reading;
    auto pack = pack_at(show_.pack.value_or(show_.root() / *named_pack), reading);
    const bool is_readable = !reading.report.failed();

    Report effect_report;
    scene::Scene scene =
        scene::resolve_scene(document->root(), std::move(pack), effects_, effect_report, reading.files);
    scene.text = document->text();
    reading.scene = std::make_shared<scene::Scene>(std::move(scene));
    if (is_readable) reading.state = reading.report.failed() ? Reading::State::unresolved : Reading::State::whole;
    reading.report.append(effect_report);
    return reading;
}

std::shared_ptr<const surface::Pack> ShowReader::pack_at(const Path& folder, Reading& reading) {
    if (folder != pack_folder_ || pack_files_.changed()) {
        pack_folder_ = folder;
        pack_files_ = {};
        pack_report_ = {};
        auto pack = surface::load_pack(folder, pack_report_, pack_files_);
        // The same pack keeps its address, by which the GPU's copy of it is found.
        if (pack && (!last_good_pack_ || *pack != *last_good_pack_)) {
            last_good_pack_ = std::make_shared<surface::Pack>(*std::move(pack));
        }
    }
    reading.report.append(pack_report_);
    reading.files.merge(pack_files_);
    return pack_report_.failed() ? nullptr : last_good_pack_;
}

}  // namespace limn::engine
