#include "params/param_table.hpp"

#include <span>

#include "base/text.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

Value defaultOf(const TableRow& row) {
    const double start = row.defaultNumber;
    if (row.kind == Kind::Color) return Color{start, start, start, 1};
    if (row.kind == Kind::Text) return std::string(row.defaultText);
    return start;
}

ParamSpec specOf(const TableRow& row) {
    return {.name = std::string(row.name),
            .kind = row.kind,
            .defaultValue = defaultOf(row),
            .knob = row.knob,
            .limits = row.limits,
            .choices = split(row.choices, ' '),
            .automaticWord = std::string(row.automaticWord),
            .taper = row.taper,
            .role = row.role,
            .traits = row.traits,
            .unit = std::string(row.unit),
            .group = std::string(row.group),
            .help = std::string(row.help)};
}

ParamTable tableFrom(std::span<const TableRow> rows) {
    std::vector<ParamSpec> specs;
    for (const TableRow& row : rows) specs.push_back(specOf(row));
    return ParamTable(std::move(specs));
}

}  // namespace

ParamTable::ParamTable(std::vector<ParamSpec> specs) : specs_(std::move(specs)) {
    for (std::size_t row = 0; row < specs_.size(); ++row) {
        foldedNames_.push_back(foldCase(specs_[row].name));
        rowByName_.try_emplace(foldedNames_.back(), row);
        rowByName_[specs_[row].name] = row;
    }
}

const ParamTable& ParamTable::globals() {
    static const ParamTable kTable = tableFrom(kGlobalTable);
    return kTable;
}

const ParamTable& ParamTable::layer() {
    static const ParamTable kTable = tableFrom(kLayerTable);
    return kTable;
}

const ParamTable& ParamTable::modulator() {
    static const ParamTable kTable = tableFrom(kModulatorTable);
    return kTable;
}

const ParamTable& ParamTable::scene() {
    static const ParamTable kTable = tableFrom(kSceneTable);
    return kTable;
}

const ParamTable& ParamTable::act() {
    static const ParamTable kTable = tableFrom(kActTable);
    return kTable;
}

const ParamTable& ParamTable::title() {
    static const ParamTable kTable = tableFrom(kTitleTable);
    return kTable;
}

const ParamTable& ParamTable::rack() {
    static const ParamTable kTable = tableFrom(kRackTable);
    return kTable;
}

std::optional<std::size_t> ParamTable::find(const std::string& name) const {
    auto found = rowByName_.find(name);
    if (found == rowByName_.end()) found = rowByName_.find(foldCase(name));
    if (found == rowByName_.end()) return std::nullopt;
    return found->second;
}

}  // namespace pvj
