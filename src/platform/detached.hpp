#pragma once

#include <future>
#include <thread>

namespace limn {

/// Runs `work` on a thread that nothing waits for, not even the future's destructor. So `work` must own all that it
/// uses, and must not log.
template <class Work>
[[nodiscard]] auto run_detached(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task(std::move(work));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    return result;
}

}  // namespace limn
