#pragma once

#include "export/touchosc_file.hpp"
#include "params/store.hpp"

namespace pvj::tosc {

inline constexpr int kGap = 6;
inline constexpr Color kDark{0.04, 0.04, 0.06};
inline constexpr Color kAlarm{1, 0.25, 0.2};

/// `turn` is from 0 to 1, round the colour wheel.
Color hue(double turn);
/// Cell `index` of a grid, row by row, with a gap around it.
Frame cell(Frame area, std::size_t columns, std::size_t rows, std::size_t index);

/// Its name, or the number of its slot where looks take turns in that.
std::string titleOfLayer(std::size_t layer, const ParameterStore& store);

/// Fills one page of a layout with the controls of parameters.
class PageBuilder {
public:
    PageBuilder(const std::string& title, Frame frame, const ParameterStore& store)
        : page{Type::Page, title, frame, kDark}, store_(store) {}

    void label(std::string text, Frame frame) { page.children.push_back({Type::Label, std::move(text), frame}); }
    Wire wire(Target target) const;
    /// The control that suits the parameter, with its caption on it.
    void add(Target target, std::string caption, Frame frame, Color color);
    void add(const std::string& address, const std::string& caption, Frame frame, Color color) {
        add(store_.resolve(address).value(), caption, frame, color);
    }
    /// The first message makes the tablet known, and this button asks for everything again.
    void addSync(Frame frame);
    /// Each with a lamp for whether it is the active one. Those that the grid has no room for are left out.
    void addScenes(Frame area, std::size_t columns, std::size_t rows);
    /// Likewise the acts, and the titles.
    void addActs(Frame area, std::size_t columns, std::size_t rows);
    void addTitles(Frame area, std::size_t columns, std::size_t rows);
    /// Numbered buttons for the first clips of whichever act plays. `address` is /clip/launch or /clip/full.
    void addClips(GlobalKey address, Frame area, std::size_t columns, std::size_t rows);
    /// For each effect, a button to hold over a latch and an amount.
    void addRack(Frame area, std::size_t columns, std::size_t rows);
    void addMacros(const std::vector<std::string>& names, Frame area, std::size_t columns);

    Control page;

private:
    /// For each scene, act or title: a button for its action `leaf`, under its lamp.
    void addPads(Section section, const std::string& leaf, Frame area, std::size_t columns, std::size_t rows,
                 Color color);
    /// Three faders side by side. The first has the start of the caption too.
    void addColor(ParamId id, const std::string& caption, Frame frame, Color color);

    const ParameterStore& store_;
};

}  // namespace pvj::tosc
