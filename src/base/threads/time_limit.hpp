#pragma once

#include <future>
#include <optional>
#include <thread>

namespace pvj {

/// The result of `work`, or nothing if that takes too long. It is for questions to a server that may be stuck. The work
/// runs on a thread that is then left behind, so it must own all that it uses.
template <typename Work>
auto withTimeLimit(double seconds, Work work) -> std::optional<decltype(work())> {
    std::packaged_task<decltype(work())()> task(std::move(work));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    if (result.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready) return std::nullopt;
    return result.get();
}

}  // namespace pvj
