#include "engine/sound_keeper.hpp"

#include <future>

#include "tests/show/fake_engine.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

TEST_CASE("The choice of outputs is read while design's sound is being mixed") {
    FakeEngine fake;
    show::Show empty(fake, true, {}, {});
    EventLoop loop;
    std::atomic<int> readings = 0;
    const auto connect = []() -> Result<std::unique_ptr<sound::Output>> { return fail(Code::system, "no speakers"); };
    const auto routing = [&] {
        ++readings;
        return sound::Routing();
    };
    engine::SoundKeeper keeper({empty, loop, {connect, routing}, {}, [] { return Audio(); }});

    std::promise<void> mix_may_end;
    keeper.mix_design(0, 1, [may_end = mix_may_end.get_future().share()](std::span<const float>) { may_end.wait(); });
    const int before = readings;
    keeper.tick();
    CHECK(eventually([&] { return readings > before; }));
    mix_may_end.set_value();
}

}  // namespace
}  // namespace limn::test
