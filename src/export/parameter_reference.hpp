#pragma once

#include <string>

namespace pvj {

/// Every address, as a Markdown page. It is made from the parameter tables, so it cannot fall behind the program.
std::string parameterReference();

}  // namespace pvj
