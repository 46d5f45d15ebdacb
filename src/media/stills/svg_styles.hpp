#pragma once

#include <set>
#include <string>
#include <vector>

namespace pvj {

/// Searches the CSS of an SVG for what librsvg passes over. It only finds such places, and mends none.
class SvgStyles {
public:
    /// The text of a `<style>`.
    void addSheet(const std::string& sheet);
    /// The declarations of one rule or one element, such as "fill: red; stroke: none".
    void addRule(const std::string& declarations);

    // These are in words for the performer, each with its cure.
    /// Empty unless a colour cannot be read and has no plain one beside it.
    std::string lostColors() const;
    std::vector<std::string> flaws(bool hasText) const;

private:
    std::string lostColorFunction_;  ///< Such as "var" or "oklch".
    bool usesVariables_ = false;
    bool hasAnimation_ = false;
    std::set<std::string> ignoredProperties_;
    std::set<std::string> fontLists_;  ///< The values of font-family.
};

}  // namespace pvj
