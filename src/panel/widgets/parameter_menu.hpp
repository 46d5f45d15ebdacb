#pragma once

#include <array>

#include "session/engine_link.hpp"

namespace pvj {

/// Seconds that the picture takes to follow a value that was typed or reset.
inline constexpr double kJumpGlide = 0.2;

/// "cc 16 ch 1", "key w", "/1/fader1".
std::string sourceText(const ControlSource& source);

/// On one line: what a newly learned control did before, with the choice to keep both.
void drawDisplaced(const ShowView& show, EngineClient& engine);

/// What a right-click on a parameter offers: typing, resetting, learning, macros and modulators.
class ParameterMenu {
public:
    explicit ParameterMenu(EngineClient& engine) : engine_(engine) {}

    /// Inside an open popup.
    void draw(const ShowView& view, ParamId id);
    void drawLearning(const ShowView& view, ParamId id, const std::optional<Value>& value, const char* label = nullptr);

private:
    void jumpTo(const ShowView& view, ParamId id, const Value& value);
    void drawTypedEntry(const ShowView& view, ParamId id);
    void drawMacros(const ShowView& view, ParamId id);
    void drawModulating(const ShowView& view, ParamId id);

    EngineClient& engine_;
    std::array<char, 64> typed_{};
};

}  // namespace pvj
