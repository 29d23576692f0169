#include <thread>

#include "gpu/commands.hpp"
#include "gpu/pipeline.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

TEST_CASE("GPU memory is checked against the budget before it is taken, and given back") {
    const auto device = must(gpu::Device::open(4 * limits::megabyte));
    {
        const auto all = must(gpu::Texture::create(*device, {.label = "all of it", .size = {1024, 1024}}));
        CHECK_THAT(error_of(gpu::Texture::create(*device, {.label = "one more", .size = {1, 1}})),
                   ContainsSubstring("one more") && ContainsSubstring("budget of 4 MB"));
    }
    CHECK(device->reserved_bytes() == 0);
}

TEST_CASE("Content stays out of the largest headroom, and never takes memory from drawing") {
    constexpr std::size_t mb = limits::megabyte;
    const auto device = must(gpu::Device::open(8 * mb));
    const auto load = [&](std::size_t bytes) {
        const gpu::ContentScope scope;
        return device->reserve("content", bytes);
    };
    const auto small = must(device->hold_headroom("small", 1 * mb));
    auto large = must(device->hold_headroom("large", 3 * mb));
    const auto content = must(load(5 * mb));
    CHECK_THAT(error_of(load(1)), ContainsSubstring("with 8 MB in use, over the GPU memory budget of 8 MB"));
    CHECK(!device->hold_headroom("larger", 4 * mb));
    CHECK(device->reserve("drawing", 8 * mb));
    large.reset();
    CHECK(load(2 * mb));
}

TEST_CASE("A headroom that is larger than the budget leaves half of it to content, and can all be drawn with") {
    constexpr std::size_t mb = limits::megabyte;
    const auto device = must(gpu::Device::open(8 * mb));
    const auto headroom = must(device->hold_headroom("a huge canvas", 20 * mb));
    const auto drawing = must(device->reserve("drawing", 20 * mb));
    CHECK(!device->reserve("drawing", 1));
    const gpu::ContentScope scope;
    const auto content = must(device->reserve("content", 4 * mb));
    CHECK(!device->reserve("content", 1));
}

TEST_CASE("A bad recording is dropped, and the next one is drawn") {
    const auto device = must(gpu::Device::open());
    const auto target = must(gpu::Texture::create(*device, {.label = "target", .size = {4, 4}}));
    {
        gpu::Commands commands(*device);
        commands.begin_pass("no pipeline", target.view()).draw(3);
        CHECK(!commands.submit());
    }
    gpu::Commands commands(*device);
    std::ignore = commands.begin_pass("clear", target.view());
    const auto serial = must(commands.submit());
    CHECK(eventually([&] { return device->has_finished(serial); }));
}

TEST_CASE("One thread does not catch another's GPU errors") {
    const auto device = must(gpu::Device::open());
    const gpu::ErrorTrap trap;
    bool refused = false;
    std::thread([&] { refused = !gpu::make_pipeline(*device, {.label = "bad", .wgsl = "not wgsl"}); }).join();
    CHECK(refused);
    CHECK(trap.result());
}

}  // namespace
}  // namespace limn::test
