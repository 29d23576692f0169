#include "shadercheck/validation_cache.hpp"

#include <atomic>
#include <thread>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using shadercheck::ValidationCache;

/// A cache folder, and the ways in which a trial of one shader can end.
struct CacheFixture {
    static constexpr std::uint64_t key = 7;

    [[nodiscard]] ValidationCache open(ValidationCache::Access access = ValidationCache::Access::read_write) const {
        return {folder.path(), gpu::Adapter{}, access};
    }

    void end_with(const shadercheck::Outcome& outcome, const std::function<void()>& meanwhile = [] {}) const {
        std::ignore = open().record_trial(key, [&] {
            meanwhile();
            return outcome;
        });
    }

    /// Leaves the folder as it was in the middle of a trial, with no lock held.
    void cut_power(int times, const std::function<void(const std::function<void()>&)>& run = {}) const {
        constexpr auto recursive = std::filesystem::copy_options::recursive;
        for (int time = 0; time < times; ++time) {
            const Folder image;
            const auto take_image = [&] { std::filesystem::copy(folder.path(), image.path(), recursive); };
            end_with(shadercheck::Findings{}, [&] { run ? run(take_image) : take_image(); });
            std::filesystem::remove_all(folder.path());
            std::filesystem::copy(image.path(), folder.path(), recursive);
        }
    }

    [[nodiscard]] bool is_refused() const { return open().refusal(key).has_value(); }

    Folder folder;
};

TEST_CASE_METHOD(CacheFixture, "A shader is refused only after its trial was cut short several times in a row") {
    cut_power(1);
    CHECK(!is_refused());
    end_with(shadercheck::Findings{});
    CHECK(entries_of(folder.path()).empty());

    cut_power(ValidationCache::max_interruptions - 1);
    CHECK(!is_refused());
    cut_power(1);
    CHECK(is_refused());
    end_with(shadercheck::Findings{});
    CHECK(!is_refused());
}

TEST_CASE_METHOD(CacheFixture, "A running trial or an orderly stop neither adds an interruption nor clears one") {
    cut_power(ValidationCache::max_interruptions - 1);
    end_with(Error{Code::system, "limn is stopping"}, [&] { CHECK(!is_refused()); });
    CHECK(!is_refused());
    cut_power(1);
    CHECK(is_refused());
}

TEST_CASE_METHOD(CacheFixture, "A fatal trial is remembered until a later one passes") {
    end_with(shadercheck::FatalShader{"hung"});
    end_with(Error{});
    CHECK(open().refusal(key) == "hung");
    end_with(shadercheck::Findings{});
    CHECK(!is_refused());
}

TEST_CASE_METHOD(CacheFixture, "A read-only cache records no trial") {
    std::ignore = open(ValidationCache::Access::read_only).record_trial(key, [&] {
        CHECK(entries_of(folder.path()).empty());
        return shadercheck::FatalShader{"hung"};
    });
    CHECK(entries_of(folder.path()).empty());
}

TEST_CASE_METHOD(CacheFixture, "One power cut counts once, though two validators were trying the shader") {
    cut_power(ValidationCache::max_interruptions - 1,
              [&](const auto& take_image) { end_with(shadercheck::Findings{}, take_image); });
    CHECK(!is_refused());
    cut_power(1);
    CHECK(is_refused());
}

TEST_CASE_METHOD(CacheFixture, "Two threads that try one shader never count each other's trials as interruptions") {
    cut_power(ValidationCache::max_interruptions - 1);
    std::atomic<int> refusals = 0;
    const auto try_repeatedly = [&] {
        for (int trial = 0; trial < 50; ++trial) {
            if (is_refused()) ++refusals;
            end_with(Error{});
        }
    };
    std::thread other(try_repeatedly);
    try_repeatedly();
    other.join();
    CHECK(refusals == 0);
    CHECK(!is_refused());
}

}  // namespace
}  // namespace limn::test
