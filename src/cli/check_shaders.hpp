#pragma once

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "offline/headless_context.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Checks performers' shaders for `portalvj check`.
class ShaderChecker {
public:
    /// Only with `compiles` does it need GL. Throws Failure if there is none.
    explicit ShaderChecker(bool compiles);

    void check(const Path& file, Diagnostics& diagnostics) const;
    /// Each shader that the show names, once. A show plays without those that are broken, so these are warnings.
    void checkAll(const Set& show, Diagnostics& diagnostics) const;

private:
    std::optional<HeadlessContext> context_;
};

}  // namespace pvj
