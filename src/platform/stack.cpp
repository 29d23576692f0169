#include "platform/stack.hpp"

#include <pthread.h>

#include <system_error>

namespace limn {

Result<> run_with_stack(std::size_t bytes, std::function<void()> work) {
    const auto enter = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_t thread{};
    const int cause = pthread_create(&thread, &attributes, enter, &work);
    pthread_attr_destroy(&attributes);
    if (cause != 0) return fail(Code::system, "cannot start a thread: {}", std::generic_category().message(cause));
    pthread_join(thread, nullptr);
    return {};
}

}  // namespace limn
