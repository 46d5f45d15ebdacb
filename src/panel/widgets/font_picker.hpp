#pragma once

#include <optional>
#include <string>
#include <vector>
#include "base/shared.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/worker_pool.hpp"
#include "panel/widgets/thumbnails.hpp"

namespace pvj {

/// A list of the installed fonts, each in its own letters. Finding them reads the disk, so a worker does that.
class FontPicker {
public:
    FontPicker(Thumbnails& thumbnails, Log& log) : thumbnails_(thumbnails), reader_(log) {}

    /// Returns the font that was chosen, which is empty for the default. Tests know the list as `name`.
    std::optional<std::string> draw(const std::string& name, const std::string& current, float width);

private:
    /// Returns whether it was clicked.
    bool drawFamily(const std::string& family, bool isCurrent);

    Thumbnails& thumbnails_;
    bool hasAsked_ = false;
    std::string search_;
    Latest<Shared<std::vector<std::string>>> families_;
    WorkerPool reader_;
};

}  // namespace pvj
