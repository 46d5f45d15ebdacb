#pragma once

#include <string>

namespace pvj {

// Both are made from the parameter tables, so neither can fall behind the program.

/// A JSON Schema that fits set files and mapping files, for completion in editors.
std::string jsonSchema();
/// Every address, as a Markdown page.
std::string parameterReference();

}  // namespace pvj
