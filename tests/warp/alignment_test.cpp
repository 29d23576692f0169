#include <cmath>

#include "project/output_settings.hpp"
#include "tests/support/show.hpp"
#include "warp/alignment_file.hpp"

namespace limn::test {
namespace {

using warp::Alignment;
using warp::Warp;

bool near(Uv a, Uv b, double within = 1e-6) {
    return std::abs(a.u - b.u) < within && std::abs(a.v - b.v) < within;
}

Alignment keystoned() {
    return {.corners = {{{0.1, 0}, {0.9, 0.1}, {1, 1}, {0, 0.9}}},
            .points = {{"p1", {0.5, 0.5}, {0.55, 0.45}, 0.35}, {"p2", {0.7, 0.6}, {0.7, 0.6}, 0.2}}};
}

TEST_CASE("The warp gives its check values") {
    const Warp warp = must(Warp::solve(keystoned()));
    CHECK(near(warp.weights()[0], {-0.050159, 0.006407}));
    CHECK(near(warp.weights()[1], {-0.008629, -0.040008}));
    CHECK(near(warp.source_of({0.6, 0.5}), {0.568389, 0.546728}));
    CHECK(near(warp.source_of({0.2, 0.8}), {0.187660, 0.891348}));
    for (const auto& handle : warp.alignment().points) CHECK(near(warp.source_of(handle.dest), handle.anchor, 1e-12));
    for (std::size_t i = 0; i < 4; ++i)
        CHECK(near(warp.source_of(keystoned().corners[i]), warp::unit_square[i], 1e-12));
}

TEST_CASE("Flips mirror the output before the warp, and apply when it is disabled") {
    Alignment flipped = keystoned();
    flipped.flip_h = true;
    CHECK(near(must(Warp::solve(flipped)).source_of({0.4, 0.5}), {0.568389, 0.546728}));
    flipped.enabled = false;
    CHECK(near(must(Warp::solve(flipped)).source_of({0.4, 0.3}), {0.6, 0.3}));
}

TEST_CASE("An alignment that cannot be solved is refused, and a folded one is not") {
    Alignment alignment = keystoned();
    const auto refusal = [&] { return error_of(Warp::solve(std::exchange(alignment, keystoned()))); };
    alignment.corners = {{{0, 0}, {0.5, 0}, {1, 0}, {0, 1}}};
    CHECK_THAT(refusal(), ContainsSubstring("corners:"));
    alignment.points[1].dest = alignment.points[0].dest;
    CHECK_THAT(refusal(), ContainsSubstring("same dest"));
    alignment.points[1].id = "p1";
    CHECK_THAT(refusal(), ContainsSubstring("twice"));
    alignment.points[0].radius = 0;
    CHECK_THAT(refusal(), ContainsSubstring("above 0"));
    alignment.background = "#fff";
    CHECK_THAT(refusal(), ContainsSubstring("6 hex digits"));

    std::swap(alignment.corners[0], alignment.corners[1]);
    for (int i = 2; i < 64; ++i) alignment.points.push_back({std::to_string(i), {0, 0}, {i * 0.1, -1}, 0.05});
    CHECK(Warp::solve(alignment));
    alignment.points.push_back({"one more", {0, 0}, {0, 2}, 0.1});
    CHECK_THAT(refusal(), ContainsSubstring("limit of 64"));
}

TEST_CASE("alignment.json reads back as it was written, and every key is optional") {
    const Folder folder;
    Report report;
    Alignment alignment = keystoned();
    alignment.flip_v = true;
    alignment.fit = warp::Fit::fill;
    alignment.background = "#102030";
    folder.write("a.json", warp::alignment_text(alignment));
    CHECK(must(warp::read_alignment(folder / "a.json", {}, report)).alignment() == alignment);
    folder.write("a.json", R"({"fit": "zoom"})");
    CHECK(must(warp::read_alignment(folder / "a.json", {}, report)).alignment() == Alignment{});
    CHECK(!report.failed());
    folder.write("a.json", R"({"version": 2})");
    CHECK(!warp::read_alignment(folder / "a.json", {}, report));
}

TEST_CASE("An old calibration matrix becomes the same warp") {
    const Show show;
    Report report;
    show.write("scene.json", R"({"projectorCalibration": [[2, 0, 0], [0, 2, 0], [0, 0, 1]]})");
    CHECK(project::read_output_settings(show.folder(), report).outputs[0].warp->alignment().corners[2] == Uv{0.5, 0.5});

    // The session's matrix comes before the scene's, and stands in for an alignment that cannot be read.
    show.write("session.json", R"({"projectorCalibration": [[1.2, 0.1, -0.1], [0, 1.1, -0.05], [0.1, 0.05, 1]]})");
    show.write("alignment.json", "{ cut off");
    const project::OutputSettings output_settings = project::read_output_settings(show.folder(), report);
    CHECK(near(output_settings.outputs[0].warp->source_of({0.5, 0.4}), {0.54 / 1.07, 0.39 / 1.07}, 1e-12));
    CHECK(!report.failed());

    CHECK(show.read("alignment.json") == "{ cut off");
    std::ignore = project::read_output_settings(show.folder(), report, project::RepairPolicy::repair);
    show.write("session.json", "{}");
    show.set_bindings("");
    CHECK(project::read_output_settings(show.folder(), report).outputs[0].warp->alignment() ==
          output_settings.outputs[0].warp->alignment());
    CHECK(show.read(entries_of(show / ".wzrd/history").back()) == "{ cut off");
}

}  // namespace
}  // namespace limn::test
