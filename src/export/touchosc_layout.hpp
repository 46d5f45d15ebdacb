#pragma once

#include "export/touchosc_file.hpp"
#include "params/store.hpp"

namespace pvj {

// `store` is a whole store of a show, so it has slots.

/// A master page, a camera page and a page a layer. The controls use the show's own addresses in real units, so they
/// need no mapping, and feedback moves them.
tosc::Control touchOscLayout(const ParameterStore& store, const std::vector<std::string>& macroNames = {});
/// For an upright phone: only what is played all night.
tosc::Control touchOscPhoneLayout(const ParameterStore& store, const std::vector<std::string>& macroNames);

}  // namespace pvj
