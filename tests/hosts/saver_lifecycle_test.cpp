#include <catch2/catch_test_macros.hpp>

#include "hosts/saver/macos/lifecycle.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using hosts::SaverViews;

struct SaverProcess {
    static constexpr Size preview{296, 184};
    static constexpr Size laptop{1512, 982};

    SaverViews::Id show(Size points) {
        const SaverViews::Id view = views.start();
        views.set_visible_size(view, points);
        return view;
    }

    SaverViews views;
};

TEST_CASE("A macOS saver's view is a preview by its size") {
    for (const Size points : {Size{296, 184}, Size{143, 80}, Size{480, 300}}) CHECK(SaverViews::is_preview(points));
    for (const Size points : {Size{640, 480}, Size{480, 640}, Size{1080, 1920}, Size{1920, 360}, Size{3008, 1692}})
        CHECK(!SaverViews::is_preview(points));
}

TEST_CASE_METHOD(SaverProcess, "The macOS saver exits only once every display's view has stopped") {
    const auto left = show(laptop);
    const auto right = show(laptop);
    CHECK((views.should_draw(left) && views.should_draw(right)));
    views.stop(left);
    CHECK((!views.should_draw(left) && views.should_draw(right) && !views.should_exit()));
    views.stop(right);
    CHECK(views.should_exit());

    // It starts again before the delay is over, and the system goes on resizing an old view.
    const auto again = views.start();
    CHECK(!views.should_exit());
    views.set_visible_size(again, laptop);
    views.set_visible_size(left, laptop);
    CHECK((views.should_draw(again) && !views.should_draw(left)));
    views.stop(again);
    CHECK(views.should_exit());
}

TEST_CASE_METHOD(SaverProcess, "Only the newest macOS preview draws, and previews never end the process") {
    const auto old = show(preview);
    const auto empty = show({});
    CHECK((views.should_draw(old) && !views.should_draw(empty)));
    const auto fresh = show(preview);
    views.set_visible_size(old, preview);
    CHECK((views.should_draw(fresh) && !views.should_draw(old)));
    views.set_visible_size(fresh, {});
    CHECK((!views.should_draw(fresh) && !views.should_draw(old)));
    for (const auto view : {old, empty, fresh}) views.stop(view);
    CHECK(!views.should_exit());
}

TEST_CASE_METHOD(SaverProcess, "macOS views that start small and then fill their displays all draw") {
    const auto left = show(preview);
    const auto right = show(preview);
    for (const auto view : {left, right}) views.set_visible_size(view, laptop);
    CHECK((views.should_draw(left) && views.should_draw(right)));
    for (const auto view : {left, right}) views.stop(view);
    CHECK(views.should_exit());
}

TEST_CASE("A macOS display link is tried until one starts, and replaced when it goes silent") {
    hosts::DisplayLinkWatchdog watchdog;
    Instant now = 0s;
    for (; now < 1min; now += 500ms) REQUIRE(watchdog.needs_new_link(now));
    for (; now < 2min; now += 500ms) {
        watchdog.note_alive(now);
        REQUIRE(!watchdog.needs_new_link(now + 500ms));
    }
    CHECK(watchdog.needs_new_link(now + 2s));
}

}  // namespace
}  // namespace limn::test
