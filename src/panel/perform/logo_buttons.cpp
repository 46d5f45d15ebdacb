#include "panel/perform/logo_buttons.hpp"
#include "panel/files/media_uses.hpp"

namespace pvj {
namespace {

using ui::em;

/// As they lie on the wall, row by row.
constexpr std::array kAnchorsOnWall{Anchor::TopLeft,    Anchor::Top,    Anchor::TopRight,
                                    Anchor::Left,       Anchor::Centre, Anchor::Right,
                                    Anchor::BottomLeft, Anchor::Bottom, Anchor::BottomRight};

/// The overlays that show a picture, and not words.
std::vector<std::string> logosOf(const ShowView& show) {
    std::vector<std::string> logos;
    for (const LayerDescription& layer : show.liveSet->own.layers) {
        if (show.overlays.contains(layer.name) && !(layer.image && layer.image->isText())) logos.push_back(layer.name);
    }
    return logos;
}

Anchor anchorOfLogo(const ShowView& show, const std::string& logo) {
    const Target anchor = show.showStore.resolve(Address::ofLayer(logo, "anchor").text()).value();
    return static_cast<Anchor>(show.showStore.number(anchor));
}

/// `x` and `y` count from the anchor. Left as they were, they could push the logo off the wall.
void putLogoAt(const PanelFrame& frame, const std::string& logo, Anchor anchor) {
    const auto addressOf = [&logo](LayerKey key) { return Address::ofLayer(logo, key).text(); };
    frame.engine.post(request::Checkpoint{.address = addressOf("anchor"), .others = {addressOf("x"), addressOf("y")}});
    frame.engine.post(request::SetValue{.address = addressOf("anchor"), .value = static_cast<double>(anchor)});
    frame.engine.post(request::SetValue{.address = addressOf("x"), .value = 0.0});
    frame.engine.post(request::SetValue{.address = addressOf("y"), .value = 0.0});
}

void drawAnchorChoice(const PanelFrame& frame, const std::string& logo) {
    const Anchor current = anchorOfLogo(frame.show, logo);
    ui::text("Where " + shownNameAmong(frame.show.liveSet->own.layers, logo) + " stands", ui::kQuiet);
    ImGui::PushID(logo.c_str());
    for (std::size_t place = 0; place < kAnchorsOnWall.size(); ++place) {
        const Anchor anchor = kAnchorsOnWall[place];
        std::string label = nameOf(anchor, kLayerTable[LayerKey("anchor").index].choices);
        std::ranges::replace(label, '_', ' ');
        if (place % 3 != 0) ImGui::SameLine();
        if (ui::lamp(label.c_str(), anchor == current, ui::kAccent, {em(6), em(2.4F)})) putLogoAt(frame, logo, anchor);
    }
    ImGui::PopID();
}

/// Over the button just drawn: a small wall, with a mark where the logo stands.
void drawAnchorSign(std::optional<Anchor> anchor) {
    const ImVec2 corner{ImGui::GetItemRectMin().x + em(0.3F), ImGui::GetItemRectMin().y + em(0.25F)};
    const ImVec2 end{ImGui::GetItemRectMax().x - em(0.3F), ImGui::GetItemRectMax().y - em(0.25F)};
    ImGui::GetWindowDrawList()->AddRect(corner, end, ui::kQuiet);
    if (!anchor) return;
    const std::ptrdiff_t place = std::ranges::find(kAnchorsOnWall, *anchor) - kAnchorsOnWall.begin();
    const std::ptrdiff_t column = place % 3;
    const std::ptrdiff_t row = place / 3;
    const ImVec2 cell{(end.x - corner.x) / 3, (end.y - corner.y) / 3};
    const ImVec2 mark{corner.x + cell.x * static_cast<float>(column), corner.y + cell.y * static_cast<float>(row)};
    ImGui::GetWindowDrawList()->AddRectFilled(mark, {mark.x + cell.x, mark.y + cell.y}, IM_COL32_WHITE);
}

}  // namespace

void drawLogoButtons(const PanelFrame& frame) {
    const std::vector<std::string> logos = logosOf(frame.show);
    const float placeWidth = em(2.1F);
    ui::alignRight({"Logo"}, placeWidth + ImGui::GetStyle().ItemSpacing.x);
    if (logos.empty()) {
        // A lit switch would say that a logo is on the wall.
        if (ui::button("Logo")) askForLayer(frame, LayerPreset::Logo);
        ui::help("Choose a logo, which stays in a corner over every look");
    } else {
        frame.widgets.button(GlobalKey("/logo/on").index, "Logo", ui::kGood);
    }
    if (const auto files = frame.media.takeDrop("Make it the logo")) {
        if (logos.empty()) addLayerOf(frame.engine, *files, LayerPreset::Logo);
        if (!logos.empty()) frame.engine.post(request::ShowInLayerOf{.layer = logos.front(), .filesOrFolders = *files});
    }
    ImGui::SameLine();
    if (ImGui::Button("##place", {placeWidth, 0})) ImGui::OpenPopup("logo");
    ui::name("place of the logo");
    ui::help("The edge at which the logo stands");
    drawAnchorSign(logos.empty() ? std::nullopt : std::optional(anchorOfLogo(frame.show, logos.front())));

    if (!ImGui::BeginPopup("logo")) return;
    for (const std::string& logo : logos) drawAnchorChoice(frame, logo);
    // One that is added in the cue comes in with the mix.
    if (ui::menuItem("Add a logo")) askForLayer(frame, LayerPreset::Logo);
    ImGui::EndPopup();
}

}  // namespace pvj
