#pragma once

#include <vector>

#include "picture/media_names.hpp"

namespace pvj {

/// The files that a playlist item stands for, in natural order: a file is itself, a folder its pictures, a glob its
/// matches. A name that is not there as written is looked for in other letter cases, and with \ as /.
std::vector<std::string> findMedia(const Path& item);

}  // namespace pvj
