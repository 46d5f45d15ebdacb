#pragma once

#include <fmt/core.h>

#include "base/files.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj::test {

/// All that a plan gives the renderer, in a form that is the same on every machine: its words, and its numbers.
class PlanContents {
public:
    explicit PlanContents(const FramePlan& plan) { addPlan(plan); }

    /// One short line. Two plans that differ by more than rounding differ in it.
    std::string summary() const {
        constexpr std::size_t kWeights = 7;
        std::uint64_t digest = 0;
        for (const char letter : words_) digest = randomAt(digest, static_cast<unsigned char>(letter));
        double sum = 0;
        for (std::size_t at = 0; at < numbers_.size(); ++at)
            sum += numbers_[at] * static_cast<double>(at % kWeights + 1);
        return fmt::format("{:08x} {:.3f}", digest >> 32U, sum);
    }
    const std::string& words() const { return words_; }
    const std::vector<double>& numbers() const { return numbers_; }

private:
    void addFile(const std::string& path) { words_ += Path(path).filename().string() + " "; }
    void addNumbers(std::initializer_list<double> numbers) { numbers_.insert(numbers_.end(), numbers); }
    void addColor(const Color& color) { addNumbers({color.r, color.g, color.b, color.a}); }

    /// Shipped shaders have gained these inputs since plans were first recorded. At these values they draw as before.
    static bool isLaterInputAtRest(const std::string& name, const Value& value) {
        return (name.starts_with("middle/") && value == Value(0.5)) || (name == "web" && value == Value(0.0));
    }

    void addShader(const ShaderRun& run) {
        addFile(run.file);
        addNumbers({run.time, run.mix});
        for (const auto& [name, value] : run.values) {
            if (isLaterInputAtRest(name, value)) continue;
            if (const auto* color = std::get_if<Color>(&value)) addColor(*color);
            if (const auto* number = std::get_if<double>(&value)) addNumbers({*number});
        }
    }

    /// A parameter at its default adds nothing, so that a later release can add parameters.
    void addValues(const LayerValues& values) {
        double sum = 0;
        for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
            const ParamSpec& spec = ParamTable::layer().specs()[row];
            if (spec.kind == Kind::Text || spec.role != Role::Look || values.row(row) == spec.defaultValue) continue;
            const Value value = values.row(row);
            if (const auto* color = std::get_if<Color>(&value)) addColor(*color);
            if (const auto* number = std::get_if<double>(&value))
                sum += (*number - std::get<double>(spec.defaultValue)) * static_cast<double>(spec.name.size());
        }
        addNumbers({sum});
    }

    void addPortal(const Portal& portal) {
        words_ += portal.layer + ": ";
        addValues(portal.values);
        addNumbers({portal.time, portal.distance, portal.centerX, portal.centerY, portal.halfHeight});
        addNumbers({portal.haze, portal.blur});
        if (portal.mask) addFile(portal.mask->name);
        for (const PictureShare& share : portal.pictures) {
            addFile(share.source.name);
            addNumbers({share.weight, share.clipSeconds, share.clipLoops});
        }
    }

    void addPlan(const FramePlan& plan) {
        addColor(plan.background);
        addColor(plan.hazeColor);
        addNumbers({plan.level, plan.grade.hue, plan.grade.saturation, plan.grade.brightness});
        addNumbers({plan.trailSeconds, plan.trailZoom, plan.bloom, plan.rays, plan.entrance.progress});
        for (const Portal& portal : plan.portals) addPortal(portal);
        for (const ShaderRun* run : plan.shaderRuns()) addShader(*run);
        for (const FramePlan& part : plan.parts) {
            words_ += "| ";
            addPlan(part);
        }
    }

    std::string words_;
    std::vector<double> numbers_;
};

}  // namespace pvj::test
