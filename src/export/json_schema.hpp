#pragma once

#include <string>

namespace pvj {

/// A JSON Schema that fits set files and mapping files, for completion in editors. It is made from the parameter
/// tables, so it cannot fall behind the program.
std::string jsonSchema();

}  // namespace pvj
