#pragma once

#include <functional>
#include <memory>

namespace pvj {

/// For workers that compile. Each call of the result lends a context with no window, which shares with the one that is
/// current now. A lent context is current on the worker's thread until the worker drops it. One context is made at
/// once and used again and again; more are made only while workers overlap. Throws Failure, and so does the result.
std::function<std::shared_ptr<void>()> lenderOfWorkerContexts();

}  // namespace pvj
