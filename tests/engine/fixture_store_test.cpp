#include "engine/fixture_store.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

TEST_CASE("Fixtures that were just saved stay in force if the file is broken before it is read again") {
    const Show show;
    const project::ShowFolder folder = show.folder();
    engine::FixtureStore store(folder, project::RepairPolicy::good_copy);
    REQUIRE(store.write({{"rate", 30}}, std::nullopt));
    REQUIRE(store.write({{"rate", 25}}, std::nullopt));
    REQUIRE(write_file(folder.fixtures(), "{"));
    CHECK(store.read().error);
    CHECK(store.read().file.rate_hz == 25);
}

}  // namespace
}  // namespace limn::test
