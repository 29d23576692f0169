#include "surface/pack_file.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using Slices = std::vector<surface::Slice>;

struct PackOnDisk : Show {
    std::optional<surface::Pack> load() {
        report = {};
        FileStamps files;
        return surface::load_pack(*this / "pack", report, files);
    }

    std::string problem() {
        CHECK(!load());
        return report.text();
    }

    void edit(std::string_view from, std::string_view to) const {
        REQUIRE(read("pack/pack.json").contains(from));
        write("pack/pack.json", replaced(read("pack/pack.json"), from, to));
    }

    Report report;
};

TEST_CASE_METHOD(PackOnDisk, "The manifest's geometry counts only when it has both box and centroid") {
    edit(R"("z": 5)", R"("bbox": [0, 8, 32, 16], "centroid": [16.0, 8.0])");
    edit(R"("z": 1)", R"("bbox": [0, 0, 1, 1])");
    const surface::Pack pack = must(load());
    CHECK(pack.layers[0].placement ==
          surface::Placement{.min = {0, 0.25}, .max = {0.5, 0.5}, .centroid = {0.25, 0.25}});
    CHECK(pack.layers[1].placement.min == Uv{40.0 / 64, 0.25});
    CHECK(report.problems().empty());
}

TEST_CASE_METHOD(PackOnDisk, "A bad pack names the file, the place and the cause") {
    SECTION("a mask of another size") {
        must(write_png(*this / "pack/right.png", Image::blank({10, 10}, 1)));
        CHECK_THAT(problem(), ContainsSubstring("pack.json: layers[1].mask") &&
                                  ContainsSubstring("right.png: is 10x10") && ContainsSubstring("64x32"));
    }
    SECTION("every bad mask") {
        write("pack/left.png", read("pack/left.png").substr(0, 70));
        write("pack/right.png", "hello");
        CHECK_THAT(problem(), ContainsSubstring("left.png: is a damaged PNG") &&
                                  ContainsSubstring("right.png: is of another kind"));
    }
    SECTION("a missing mask") {
        edit("left.png", "gone.png");
        CHECK_THAT(problem(), ContainsSubstring("gone.png: cannot read it: No such file"));
    }
    SECTION("an id used twice") {
        edit(R"("id": "right")", R"("id": "left")");
        CHECK_THAT(problem(), ContainsSubstring("layers[1].id") && ContainsSubstring("twice"));
    }
    SECTION("an unknown member") {
        edit(R"(["right", "left")", R"(["rihgt", "left")");
        CHECK_THAT(problem(),
                   ContainsSubstring("groups[0].members[0]") && ContainsSubstring(R"(did you mean "right")"));
    }
    SECTION("another version") {
        edit(R"("version": 1)", R"("version": 2)");
        CHECK_THAT(problem(), ContainsSubstring("version: expected 1"));
    }
}

TEST_CASE_METHOD(PackOnDisk, "A pack has up to 1024 regions and 16384 px a side") {
    set_masks(std::vector(1024, Image::blank({2, 2}, 1)));
    CHECK(must(load()).layers.size() == 1024);
    set_masks(std::vector(1025, Image::blank({2, 2}, 1)));
    CHECK_THAT(problem(), ContainsSubstring("limit of 1024"));
    set_masks({Image::blank({16384, 1}, 1)});
    CHECK(load());
    set_masks({Image::blank({16385, 1}, 1)});
    CHECK_THAT(problem(), ContainsSubstring("limit of 16384"));
    edit("16385", "16384");
    CHECK_THAT(problem(), ContainsSubstring("0.png: 16385x1 is over the limit"));
}

TEST_CASE_METHOD(PackOnDisk, "A canvas with more pixels than the memory budget allows is refused by its manifest") {
    set_masks({Image::blank({16384, 1}, 1)});
    write("pack/pack.json", R"({"version": 1, "projector_resolution": [16384, 4097],
                                "layers": [{"id": "a", "mask": "0.png", "mask_at": [0, 0]}]})");
    CHECK_THAT(problem(), ContainsSubstring("projector_resolution: 16384x4097 is over the limit of 64 megapixels") &&
                              ContainsSubstring("16384x4096"));
    edit("4097", "4096");
    CHECK(load());
}

TEST_CASE_METHOD(PackOnDisk, "A cropped mask lies where mask_at says, and follows an edit of that") {
    const surface::Pack whole = must(load());
    must(write_png(*this / "pack/right.png", box_mask({16, 16}, {0, 0, 16, 16})));
    edit(R"("z": 1)", R"("mask_at": [40, 8])");
    const surface::Pack cropped = must(load());
    CHECK(cropped.layers[1].mask == whole.layers[1].mask);

    edit("[40, 8]", "[8, 8]");
    FileStamps files;
    CHECK(must(surface::load_pack(*this / "pack", report, files, &cropped)).layers[1].mask == whole.layers[0].mask);
    edit(R"("mask_at": [8, 8])", R"("mask_at": "8, 8")");
    CHECK_THAT(problem(), ContainsSubstring("layers[1].mask_at: expected [x, y]"));
}

TEST_CASE_METHOD(PackOnDisk, "A manifest under its old name loads, with a warning") {
    std::filesystem::rename(*this / "pack/pack.json", *this / "pack/scene.json");
    CHECK(load());
    CHECK_THAT(report.text(Severity::warning), ContainsSubstring("rename it to pack.json"));
}

TEST_CASE_METHOD(PackOnDisk, "The identity sidecar is merged in, and never keeps a pack from loading") {
    const std::string identity = R"("groups": {"zeta": ["left", "gone"], "both": ["left"], "alpha": ["right"]},
                                    "labels": {"left": "low bough", "gone": "x"}})";
    write("pack/identity.json", "{" + identity);
    const project::ParsedScene merged = reading();
    const scene::Scene& scene = *merged.scene;
    CHECK(scene.identity.merged_groups(*scene.pack) ==
          std::vector<surface::Group>{{"both", Slices{0}}, {"alpha", Slices{1}}, {"zeta", Slices{0}}});
    CHECK(scene.identity.label_of(scene.pack->layers[0]) == "low bough");
    CHECK_THAT(merged.report.text(Severity::warning), ContainsSubstring(R"(unknown layer id "gone")"));

    for (const std::string& voided : {R"({"version": 2, )" + identity, std::string("{")}) {
        write("pack/identity.json", voided);
        const project::ParsedScene bare = reading();
        CHECK(bare.scene->identity.merged_groups(*bare.scene->pack).size() == 1);
        CHECK_THAT(bare.report.text(Severity::warning), ContainsSubstring("identity.json: is ignored"));
    }
}

}  // namespace
}  // namespace limn::test
