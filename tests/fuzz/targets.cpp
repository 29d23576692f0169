#include "tests/fuzz/targets.hpp"

#include <unistd.h>

#include <fstream>
#include <future>
#include <nlohmann/json.hpp>
#include <ranges>

#include "control/catalogue.hpp"
#include "control/rpc_connection.hpp"
#include "dmx/merger.hpp"
#include "dmx/rig.hpp"
#include "engine/engine.hpp"
#include "input/control_messages.hpp"
#include "media/hap_frame.hpp"
#include "pjlink/messages.hpp"
#include "project/fixture_file.hpp"
#include "project/fixture_samples.hpp"
#include "project/output_file.hpp"
#include "project/projector_file.hpp"
#include "render/effect_shader.hpp"
#include "surface/pack_file.hpp"
#include "warp/alignment_file.hpp"
#include "warp/blend.hpp"

namespace limn::fuzz {
namespace {

using Json = nlohmann::json;
using namespace std::chrono_literals;
using namespace std::string_literals;

void promise(bool is_kept, const char* what) {
    if (!is_kept) throw std::logic_error(what);
}

std::vector<std::string> seeds_of(std::string_view name) {
    std::vector<std::string> seeds;
    for (const Json& seed : Json::parse(std::ifstream(LIMN_SOURCE_DIR "/tests/fuzz/seeds.json")).value(name, Json()))
        seeds.push_back(seed.is_string() ? seed.get<std::string>() : seed.dump());
    return seeds;
}

/// A tiny show in a temporary folder.
struct Scratch {
    Scratch() {
        std::string name = std::filesystem::temp_directory_path() / "limn-fuzz-XXXXXX";
        promise(::mkdtemp(name.data()) != nullptr, "there is a temporary folder");
        root = name;
        Image mask = Image::blank({16, 8}, 1);
        std::fill_n(mask.at(0, 2), 40, 255);
        write_png(root / "pack/a.png", mask).value();
        put("pack/pack.json", seeds_of("pack").front());
        show =
            project::ShowFolder::locate(put("scene.json", R"({"version": 1, "pack": "pack", "bindings": []})")).value();
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(root, ignored);
    }

    Path put(const char* name, std::string_view bytes) const {
        std::ofstream(root / name, std::ios::binary) << bytes;
        return root / name;
    }

    Path root;
    project::ShowFolder show;
};

/// At the start, on day 30, and in between.
void play(const scene::Scene& scene, const ControlStates& cues, const input::AudioFeed& feed) {
    scene::Evaluator evaluator;
    for (const double seconds : {0.0, 1.25, 2.6e6}) {
        const Instant now = from_seconds(seconds);
        const scene::FrameValues& values =
            evaluator.evaluate(scene, {{.seconds = seconds, .bpm = scene.bpm}, feed.at(now, seconds), {}, &cues, now});
        for (std::size_t index = 0; index < values.bindings.size(); ++index) {
            const scene::BindingValues& own = values.bindings[index];
            promise(std::ranges::all_of(own.scalars, [](float value) { return std::isfinite(value); }),
                    "inputs are finite");
            promise(std::ranges::all_of(std::views::join(own.colors), [](float value) { return std::isfinite(value); }),
                    "colours are finite");
            promise(own.opacity >= 0 && own.opacity <= 1, "opacity is 0 to 1");
            promise(!own.picked || *own.picked < scene.bindings[index].members.size(), "a pick is a member");
        }
    }
}

Target scene_target() {
    const auto scratch = std::make_shared<Scratch>();
    return {[scratch, reader = std::make_shared<project::ShowReader>(scratch->show)](std::string_view input) {
        const project::ParsedScene reading =
            reader->read({.text = std::string(input), .origin = "scene", .pack_in_use = scratch->root / "pack"});
        const bool is_whole = reading.state == project::ParsedScene::State::whole;
        promise(is_whole || reading.report.failed(), "a refusal has a message");
        if (is_whole) play(*reading.scene, {}, {});
        return is_whole;
    }};
}

Target pack_target() {
    return {[scratch = std::make_shared<Scratch>()](std::string_view input) {
        Report report;
        FileStamps files;
        const auto pack = surface::load_pack(scratch->put("pack/pack.json", input).parent_path(), report, files);
        promise(pack.has_value() != report.failed(), "a pack loads, or has a message");
        if (!pack) return false;
        std::ignore = control::describe_pack({.pack = std::make_shared<surface::Pack>(*pack)});
        const auto restored = surface::load_archive(surface::archive_of(*pack), "archive", report);
        promise(restored && restored->hash == pack->hash, "a pack comes back from its archive");
        return true;
    }};
}

bool read_descriptor(std::string_view input) {
    Report report;
    const auto effect = scene::read_effect("a", "a", scene::WgslText(""), std::string(input), report);
    promise(effect || report.failed(), "a refusal has a message");
    if (!effect) return false;
    for (const scene::Input& each : effect->descriptor.inputs)
        promise(each.slot < (each.is_scalar() ? limits::scalar_inputs : limits::color_inputs), "an input has a slot");
    promise(effect->descriptor.reach.slot.value_or(0) < limits::scalar_inputs, "a reach has a slot");
    return true;
}

Target outputs_target() {
    return {[scratch = std::make_shared<Scratch>()](std::string_view input) {
        Report report;
        const auto specs = project::read_output_file(scratch->put("outputs.json", input), report);
        if (!specs) return false;
        std::vector<warp::PlacedOutput> outputs;
        std::vector<warp::Coverage> coverages;
        for (const warp::OutputSpec& spec : *specs) {
            outputs.push_back({.spec = spec, .view = warp::view_of(spec, *specs)});
            coverages.push_back({warp::Footprint::of(outputs.back(), {64, 32}, {64, 32}), spec.is_enabled});
        }
        warp::set_blends(outputs, coverages, {64, 32});
        const project::ShowFolder show{.scene = scratch->root / "scene.json"};
        promise(project::save_output_file(show, *specs) && project::read_output_file(show.outputs(), report) == specs,
                "outputs that were accepted are read back as they were saved");
        return true;
    }};
}

Target alignment_target() {
    return {[scratch = std::make_shared<Scratch>()](std::string_view input) {
        Report report;
        const Path file = scratch->put("alignment.json", input);
        auto warp = warp::read_alignment(file, scratch->root, report).or_else([&] {
            return warp::migrate_calibration(file, report);
        });
        Report of_change;
        if (const auto change = json::Document::parse(input, "params", of_change)) {
            const warp::Alignment changed = warp::changed_alignment(warp.value_or(warp::Warp()), change->root());
            if (const auto solved = warp::Warp::solve(changed); solved && !of_change.failed()) warp = *solved;
        }
        if (!warp) return false;
        std::ignore = warp->source_of({0.3, 1});
        warp::Alignment saved = warp->alignment();
        saved.field.reset();
        const auto again =
            warp::read_alignment(scratch->put("alignment.json", warp::alignment_text(saved)), scratch->root, report);
        promise(again && again->alignment() == saved, "an alignment that was accepted is read back as it was saved");
        return true;
    }};
}

/// A real engine with two legs, whose frames are drawn while a request waits.
struct Server {
    Server() {
        std::promise<void> ready;
        engine = std::make_unique<engine::Engine>(
            *device, *player, engine::StartFiles::read(scratch.show, true),
            engine::EngineOptions{.has_two_legs = true,
                                  .validation = {.program = LIMN_PROGRAM, .cache_folder = scratch.root / "cache"}});
        engine->start([&](const Result<>&) {
            service = &control::attach_service(*engine);
            ready.set_value();
        });
        ready.get_future().wait();
    }

    bool ask(std::string_view message) {
        const auto reply = std::make_shared<std::promise<std::string>>();
        const auto drop = [](const std::string&) {};
        const control::RpcConnection session(service, ++sessions,
                                             {[reply](std::string text) { reply->set_value(std::move(text)); }, drop,
                                              drop, [] { return std::vector<std::string>(); }});
        session.receive(message);
        std::future<std::string> answer = reply->get_future();
        for (const Instant began = steady_now(); answer.wait_for(5ms) != std::future_status::ready;) {
            promise(player->frame(steady_now()).has_value(), "frames are drawn");
            promise(steady_now() - began < 2min, "every request is answered");
        }
        session.close();
        const Json parsed = Json::parse(answer.get());
        promise(parsed.contains("result") != parsed.contains("error"), "a reply is a result or an error");
        return parsed.contains("result");
    }

    Scratch scratch;
    std::unique_ptr<gpu::Device> device = gpu::Device::open().value();
    gpu::OffscreenOutput output{*device, Size{16, 8}};
    std::unique_ptr<playout::Player> player = playout::Player::create(*device, output).value();
    std::unique_ptr<engine::Engine> engine;
    control::Service* service = nullptr;
    std::uint64_t sessions = 0;
};

/// A scene that follows every kind of cue.
std::shared_ptr<const scene::Scene> listening_scene() {
    const Scratch scratch;
    Json both = Json::parse(seeds_of("scene")[0]);
    both["bindings"].push_back(Json::parse(seeds_of("scene")[1])["bindings"][0]);
    return project::ShowReader(scratch.show).read_file_text(both.dump()).scene;
}

Target osc_target() {
    const auto run = [scene = listening_scene()](std::string_view packet) {
        const auto messages = input::parse_osc(packet);
        if (!messages) return false;
        ControlStates cues;
        input::AudioFeed feed;
        for (const input::OscMessage& message : *messages) {
            std::ignore = feed.receive(message, 1s);
            for (const ControlEvent& cue : input::events_from_osc(message)) cues.receive(cue, 1s);
        }
        play(*scene, cues, feed);
        return true;
    };
    const std::string levels = input::osc_packet("/audio/lmh", std::array{0.5, 0.25, 1.0});
    return {run,
            {levels, input::osc_packet("/a", std::array{1.0, 2.0}), input::osc_packet("/audio/onset/low"),
             "/b\0\0,ihdsbTNm\0\0\0"s + std::string(20, '\1') + "abc\0\0\0\0\1x\0\0\0\0\x90\x3c\x7f"s,
             "#bundle\0\0\0\0\0\0\0\0\1\0\0\0"s + static_cast<char>(levels.size()) + levels}};
}

Target dmx_target(dmx::Protocol protocol) {
    const auto source = dmx::SourceIdentity::from("fuzz", "desk");
    const auto run = [=](std::string_view bytes) {
        const auto packet = dmx::parse_packet(protocol, bytes);
        promise(packet || !packet.error().message.empty(), "a refusal has a message");
        const auto* read = packet ? std::get_if<dmx::LevelPacket>(&*packet) : nullptr;
        if (read == nullptr) return packet.has_value();
        auto again = std::get<dmx::LevelPacket>(*dmx::parse_packet(protocol, level_packet(protocol, *read, source)));
        again.source = read->source;
        promise(again == *read, "levels are read back as they were sent");
        dmx::Merger merger;
        merger.select(protocol, std::array{read->universe});
        const auto change = merger.receive(*read, {}, 1s);
        promise(read->is_terminated ? !change : change && change->levels == read->levels, "one desk's levels pass");
        return true;
    };
    Target target{run, {dmx::level_packet(protocol, {.universe = 1, .levels = {1, 2, 3}}, source)}};
    if (protocol == dmx::Protocol::sacn) {
        target.seeds.append_range(dmx::discovery_packets(std::array{1, 2}, source));
    } else {
        target.seeds.push_back("Art-Net\0\0\x20\0\x0e\0\0"s);
        target.seeds.push_back("Art-Net\0\0\x50\0\x0e\1\0\1\0\0\2ab"s);
    }
    return target;
}

Target midi_target() {
    const auto run = [scene = listening_scene()](std::string_view bytes) {
        ControlStates cues;
        bool has_cue = false;
        for (Instant now{}; bytes.size() >= 3; bytes.remove_prefix(3), now += 100ms) {
            if (static_cast<std::uint8_t>(bytes[0]) == 0xFF) cues.release_notes(Control::any, now);
            const auto cue = input::event_from_midi(bytes[0], bytes[1], bytes[2]);
            if (!cue) continue;
            promise(cue->value() >= 0 && cue->value() <= 1 && cue->control.channel >= 1 && cue->control.channel <= 16,
                    "a cue is in range");
            cues.receive(*cue, now);
            has_cue = true;
        }
        play(*scene, cues, {});
        return has_cue;
    };
    return {run, {"\x90\x3c\x7f\xb0\x07\x40\x80\x3c\0\x9f\x3c\x01\xff\0\0"s}};
}

/// Of 8x8 pixels: plain, Snappy, and in two chunks.
Target hap_target() {
    const auto run = [](std::string_view frame) {
        const std::span bytes(reinterpret_cast<const std::uint8_t*>(frame.data()), frame.size());
        return std::ranges::count_if(
                   std::array{Clip::Texels::bc1, Clip::Texels::bc3, Clip::Texels::bc3_ycocg}, [&](Clip::Texels texels) {
                       std::vector<std::uint8_t> blocks(Clip::Format{.size = {8, 8}, .texels = texels}.block_bytes());
                       return media::unpack_hap(bytes, texels, blocks).has_value();
                   }) > 0;
    };
    const auto section = [](char type, const std::string& body) {
        return static_cast<char>(body.size()) + "\0\0"s + type + body;
    };
    const std::string half(32, 'x');
    const std::string packed = std::string{32, 31 << 2} + half;
    const std::string table =
        section(1, section(2, "\x0b\x0a") + section(3, "\x22\0\0\0\x20\0\0\0"s) + section(4, "\0\0\0\0\x22\0\0\0"s));
    return {run,
            {section('\xab', half), section('\xbb', packed), section('\xcf', table + packed + half),
             "\0\0\0\xae\x40\0\0\0"s + half + half}};
}

/// The text is also the import "own", so that it can nest and loop.
bool link_imports(std::string_view input) {
    const scene::WgslText wgsl(std::string(input), [&](const std::string& name) {
        return name.starts_with("own") ? scene::Import{name, name, std::string(input)} : scene::bundled_import(name);
    });
    const std::size_t lines = lines_of(wgsl.code()).size();
    for (const std::size_t line : {std::size_t{1}, wgsl.lines_before_text(), lines}) {
        const render::ShaderProblem typed = render::ShaderProblem{line, 1, "cause"}.as_typed(wgsl);
        promise(typed.line <= lines_of(input).size() + 1, "an error is on a line of the user's");
    }
    if (const auto problem = render::ShaderProblem::in_imports_of(wgsl))
        return problem->describe("shader", wgsl).empty();
    return !render::EffectShader(wgsl).text().empty();
}

bool read_pjlink_line(std::string_view line) {
    const auto value_of = [&](std::string_view command) {
        return pjlink::parse_reply(line, command).value_or(pjlink::Reply{}).value;
    };
    const auto greeting = pjlink::parse_greeting(line);
    promise(!greeting || pjlink::password_digest(greeting->seed, "a").size() == 32, "a digest has 32 digits");
    const auto power = pjlink::parse_power(value_of("POWR"));
    promise(!power || std::to_underlying(*power) < pjlink::power_names.size(), "a power has a name");
    const auto lamps = pjlink::parse_lamp_hours(value_of("LAMP"));
    promise(!lamps || (!lamps->empty() && std::ranges::min(*lamps) >= 0), "lamps have hours");
    const auto parts = pjlink::parse_part_health(value_of("ERST"));
    for (const pjlink::PartFault& part : pjlink::faults_of(parts.value_or(pjlink::PartHealth{})))
        promise(part.health == pjlink::Health::warning || part.health == pjlink::Health::error, "a fault has a level");
    return greeting || power || lamps || parts;
}

bool read_projectors(std::string_view input) {
    Report report;
    auto list = project::parse_projector_file(input, "projectors", report);
    promise(list.has_value() != report.failed(), "a list loads, or has a message");
    if (!list) return false;
    std::ranges::reverse(list->projectors);
    const std::string saved = project::projector_file_text(*list, input);
    promise(project::parse_projector_file(saved, "projectors", report) == list, "a list is read back as it was saved");
    return true;
}

bool read_fixtures(std::string_view input) {
    Report report;
    const auto file = project::parse_fixture_file(input, "fixtures", report);
    promise(file.has_value() != report.failed(), "fixtures load, or have a message");
    if (!file) return false;
    const Json content = Json::parse(input, nullptr, true, true);
    for (const std::string_view old : {input, {}}) {
        promise(project::parse_fixture_file(project::fixture_file_text(content, old), "fixtures", report) == file,
                "fixtures are read back as they were saved");
    }
    const scene::Scene scene{.pack = std::make_shared<surface::Pack>(surface::Pack{.size = {64, 32}})};
    const render::SamplePoints points = project::sample_points_of(file->fixtures, scene, report);
    for (const auto& [u, v, weight] : points.samples())
        promise(u > 0 && u < 1 && v > 0 && v < 1 && weight > 0 && weight <= 1, "a sample is on the canvas");
    dmx::Rig rig;
    rig.set_fixtures(file->fixtures);
    rig.receive({}, std::vector<dmx::Light>(points.ends().size(), {1, 0.5F, 0}));
    promise(rig.tick({}, {}) && rig.levels().empty() == file->fixtures.empty(), "fixtures get levels");
    return true;
}

Target without_seeds(std::string_view name) {
    if (name == "scene") return scene_target();
    if (name == "pack") return pack_target();
    if (name == "descriptor") return {read_descriptor};
    if (name == "outputs") return outputs_target();
    if (name == "alignment") return alignment_target();
    if (name == "rpc") return {std::bind_front(&Server::ask, std::make_shared<Server>())};
    if (name == "osc") return osc_target();
    if (name == "sacn") return dmx_target(dmx::Protocol::sacn);
    if (name == "artnet") return dmx_target(dmx::Protocol::artnet);
    if (name == "midi") return midi_target();
    if (name == "hap") return hap_target();
    if (name == "pjlink") return {read_pjlink_line};
    if (name == "fixtures") return {read_fixtures};
    if (name == "projectors") return {read_projectors};
    promise(name == "import", "there is a target of that name");
    return {link_imports};
}

}  // namespace

Target make_target(std::string_view name) {
    Target target = without_seeds(name);
    target.seeds.append_range(seeds_of(name));
    return target;
}

}  // namespace limn::fuzz
