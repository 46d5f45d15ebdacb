#pragma once

#include <optional>
#include <unordered_map>

#include "params/night_tables.hpp"
#include "params/spec.hpp"

namespace pvj {

/// The parameters that stand side by side under one address, such as those of a layer.
class ParamTable {
public:
    explicit ParamTable(std::vector<ParamSpec> specs);

    // The built-in tables. They are constants, made on first use.
    static const ParamTable& globals();
    static const ParamTable& layer();
    static const ParamTable& modulator();
    static const ParamTable& scene();
    static const ParamTable& act();
    static const ParamTable& title();
    static const ParamTable& rack();

    const std::vector<ParamSpec>& specs() const { return specs_; }
    const std::string& foldedName(std::size_t row) const { return foldedNames_[row]; }
    /// In any letter case. An exact spelling wins.
    std::optional<std::size_t> find(const std::string& name) const;

private:
    std::vector<ParamSpec> specs_;
    std::vector<std::string> foldedNames_;
    std::unordered_map<std::string, std::size_t> rowByName_;
};

}  // namespace pvj
