#include "panel/perform/title_menu.hpp"

#include "panel/files/media_uses.hpp"
#include "panel/perform/menu_rows.hpp"
#include "panel/widgets/pad.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using ui::em;

void drawLargeTitlePreview(const ShowView& show, std::size_t index) {
    const float width = ParameterWidgets::captionWidth() + menu::controlWidth();
    const ImVec2 size{width, std::round(width * 9 / 16)};
    const Pad withoutCaption(ImGui::GetCursorScreenPos(), {size.x, size.y + Pad::captionHeight()});
    withoutCaption.drawWholePicture(index < show.titleThumbnails.size() ? show.titleThumbnails[index].get() : nullptr);
    ImGui::Dummy(size);
}

void editWordsOrPicture(const PanelFrame& frame, TitleDescription& title) {
    if (const auto words = menu::text(frame, "words", "title words", title.text)) {
        // A title that is called after its words stays so.
        const std::string wanted = typedNameFrom(*words);
        if (title.name == typedNameFrom(title.text) && !indexAddressedAs(frame.show.liveSet->titles, wanted))
            title.name = wanted;
        title.text = *words;
        title.image.clear();
    }
    ParameterWidgets::caption("or a picture");
    const std::string file = title.image.empty() ? "choose one" : printable(Path(title.image).filename().string());
    if (ImGui::Button((ui::drawable(file) + "###picture").c_str(), {menu::controlWidth(), 0})) {
        askForOneFile(frame, "Choose a picture for the title", [&engine = frame.engine, title](const Path& chosen) {
            putPictureInTitle(engine, title, chosen);
        });
        ImGui::CloseCurrentPopup();
    }
    ui::name("title picture");
}

void editStyleAndHold(TitleDescription& title) {
    if (const auto style =
            menu::pickPlace("style", nameOf(title.style, kTitleStyleNames), split(kTitleStyleNames, ' ')))
        title.style = static_cast<TitleStyle>(*style);
    const std::string stays = "until hidden";
    const auto hold = menu::pick("hold", title.hold ? toText(*title.hold) : stays,
                                 split(stays + ",2 bars,4 bars,8 bars,16 bars,32 bars,5s,10s,30s,60s", ','));
    if (hold) title.hold = parseDuration(*hold);
}

/// One of a few with a click, or any as it is written in a set. An empty field is the style's own.
void editTitleColor(const PanelFrame& frame, std::optional<Color>& color) {
    const auto colorOfText = [](std::string_view text) {
        const std::optional<Value> value = parseValue({.kind = Kind::Color}, {}, text).value;
        return value ? std::optional(std::get<Color>(*value)) : std::nullopt;
    };
    ParameterWidgets::caption("colour");
    const std::optional<std::string> typed =
        frame.fields.text("title colour", color ? toHex(*color) : "", menu::controlWidth(), "the style's own");
    if (typed && (trim(*typed).empty() || colorOfText(trim(*typed)))) color = colorOfText(trim(*typed));

    menu::pickColor("", color);
}

}  // namespace

void putPictureInTitle(EngineClient& engine, TitleDescription title, const Path& file) {
    title.text.clear();
    title.image = file;
    engine.post(request::Edit{SetTitle{.name = title.name, .title = title}});
}

void drawTitleMenu(const PanelFrame& frame, std::size_t index, std::optional<Target> show) {
    const std::vector<TitleDescription>& titles = frame.show.liveSet->titles;
    const TitleDescription& before = titles[index];
    TitleDescription title = before;
    drawLargeTitlePreview(frame.show, index);
    if (const auto name = menu::text(frame, "name", "title name", title.name)) title.name = trim(*name);
    editWordsOrPicture(frame, title);
    editStyleAndHold(title);
    if (title.image.empty()) {
        ParameterWidgets::caption("font");
        title.font = frame.fonts.draw("title font", title.font, menu::controlWidth()).value_or(title.font);
    }
    editTitleColor(frame, title.color);
    if (title != before) frame.edit(SetTitle{.name = before.name, .title = title});

    ImGui::Separator();
    if (show) frame.widgets.learnMenu(show->id);
    if (const std::optional<int> places = menu::move(index, titles.size()))
        frame.edit(MoveTitle{.name = before.name, .places = *places});
    if (ui::menuItem("Remove")) frame.edit(RemoveTitle{before.name});
}

}  // namespace pvj
