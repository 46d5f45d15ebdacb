#pragma once

#include <functional>

#include <set>
#include "show/set/set.hpp"

namespace pvj {

/// Whether a look's `vary` may name it.
bool canVary(const ParamSpec& spec, ParamId id);

/// What that variation chooses. Variation 0 chooses nothing.
std::vector<Setting> choicesOfVariation(const std::vector<Variable>& vary, std::int64_t variation);

/// The values that take the look to that variation from any other. `store` is that of the look as it plays.
std::vector<Setting> settingsOfVariation(const Look& look, std::int64_t variation, const ParameterStore& store);

/// The one that the set's values name.
std::int64_t variationOf(const SetWithValues& set);

/// Each address once.
std::set<std::string> variedAddresses(const Look& look);

/// Lets `change` alter each of the look's choices. A variable that is left with no value goes.
void changeVariedValues(Look& look, const std::function<void(Variable::Choice&)>& change);

}  // namespace pvj
