#include <catch2/generators/catch_generators_range.hpp>

#include "tests/fuzz/targets.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

TEST_CASE("Each parser keeps its promises on its seeds, on changes to them, and on what fuzzing has found") {
    const std::string_view name = GENERATE(from_range(fuzz::target_names));
    CAPTURE(name);
    const fuzz::Target target = fuzz::make_target(name);
    for (const std::string& seed : target.seeds) {
        CAPTURE(seed);
        CHECK(target.run(seed));
    }
    for (const Path& file : entries_of(Path(LIMN_SOURCE_DIR) / "tests/fuzz/findings" / name)) {
        CAPTURE(file);
        CHECK_NOTHROW(target.run(must(read_file(file, limits::megabyte))));
    }
    std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed)
    std::array<int, 2> outcomes{};
    for (int round = 0; round < (name == "rpc" ? 300 : 1000); ++round) {
        std::string input = target.seeds[round % target.seeds.size()];
        for (int changes = 1 + (round % 5); changes > 0; --changes) input = fuzz::mutated(input, target, dice);
        CAPTURE(input);
        REQUIRE_NOTHROW(++outcomes[target.run(input) ? 1 : 0]);
    }
    CHECK(outcomes[0] > 0);
    CHECK(outcomes[1] > 0);
}

}  // namespace
}  // namespace limn::test
