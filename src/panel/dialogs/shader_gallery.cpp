#include "panel/dialogs/shader_gallery.hpp"

#include "base/text.hpp"
#include "panel/window/imgui_versions.hpp"

namespace pvj {

using ui::em;

void ShaderGallery::show(ShaderKind kind, Choose choose) {
    kind_ = kind;
    choose_ = std::move(choose);
    opening_ = true;
    search_ = {};
    reader_.postLatest("", [this] { listings_.post(readShaderCatalog(), 0); });
}

std::vector<ShaderGallery::Offer> ShaderGallery::offers() const {
    std::vector<Offer> all;
    if (kind_ == ShaderKind::Transition)
        all.push_back({.name = std::string(kDissolve), .file = "", .description = "One picture fades into the next"});
    for (const auto& [entry, shader, problem] : listed_) {
        if (!shader) continue;
        // A Shadertoy that reads a channel may have been written for either use.
        const bool mayBeEffect = shader->dialect == ShaderDialect::Shadertoy && !shader->pictureInput.empty();
        if (shader->kind == kind_ || (kind_ == ShaderKind::Effect && mayBeEffect))
            all.push_back({.name = entry.name, .file = entry.file, .description = shader->description});
    }
    if (search_[0] == 0) return all;
    std::erase_if(all, [this](const Offer& offer) {
        return !containsName(offer.name + " " + offer.description, search_.data());
    });
    return all;
}

bool ShaderGallery::drawOffer(const Offer& offer, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{width, std::round(width / static_cast<float>(ShaderPreviews::kSize.aspect()))};
    const bool isClicked = ImGui::InvisibleButton("offer", {size.x, size.y + em(1.7F)});
    ui::name("shader " + offer.name);
    const bool isHovered = ImGui::IsItemHovered();
    if (offer.file.empty()) {
        thumbnails_.drawDissolve(corner, size);
    } else {
        thumbnails_.drawShader(offer.file, isHovered, corner, size);
    }
    const std::string problem = thumbnails_.problemOf(offer.file);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec4 clip{corner.x, corner.y, corner.x + size.x, ImGui::GetItemRectMax().y};
    draw.AddText(nullptr, 0, {corner.x, corner.y + size.y + em(0.2F)},
                 problem.empty() ? ImGui::GetColorU32(ImGuiCol_Text) : ui::kAlarm,
                 ui::drawable(printable(offer.name)).c_str(), nullptr, 0, &clip);
    if (isHovered) draw.AddRect(corner, {corner.x + size.x, corner.y + size.y}, ui::kAccent, 0, 0, em(0.15F));
    if (isHovered) ui::help(offer.name + "\n" + (problem.empty() ? offer.description : problem));
    return isClicked;
}

void ShaderGallery::drawOffers() {
    const std::vector<Offer> all = offers();
    ImGui::BeginChild("offers", {0, -ImGui::GetFrameHeightWithSpacing()});
    const auto columns = static_cast<std::size_t>(ui::columnsThatFit(em(11)));
    const float width =
        ImGui::GetContentRegionAvail().x / static_cast<float>(columns) - ImGui::GetStyle().ItemSpacing.x;
    const Offer* chosen = nullptr;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>((all.size() + columns - 1) / columns)); clipper.Step();) {
        const std::size_t end = std::min(static_cast<std::size_t>(clipper.DisplayEnd) * columns, all.size());
        for (std::size_t index = static_cast<std::size_t>(clipper.DisplayStart) * columns; index < end; ++index) {
            if (index % columns != 0) ImGui::SameLine();
            ImGui::PushID(static_cast<int>(index));
            if (drawOffer(all[index], std::max(width, 1.0F))) chosen = &all[index];
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    if (chosen == nullptr) return;
    choose_(chosen->file);
    ImGui::CloseCurrentPopup();
}

void ShaderGallery::draw() {
    // By ShaderKind.
    constexpr std::array kGalleryTitles{"Add a generator as a layer", "Add an effect", "Choose a transition"};
    for (std::vector<ListedShader>& listing : listings_.collect().items) listed_ = std::move(listing);
    const char* title = kGalleryTitles[static_cast<std::size_t>(kind_)];
    if (std::exchange(opening_, false)) ImGui::OpenPopup(title);
    if (!ui::beginDialog(title, {em(50), em(33)})) return;

    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ui::prepareTyped(search_.data());
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Type to search", search_.data(), search_.size());
    drawOffers();
    if (ui::button("Cancel", {em(6), 0}) || ui::isKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::SameLine();
    ui::text("Your own go in " + userShaderFolder().string(), ui::kQuiet);
    ImGui::EndPopup();
}

}  // namespace pvj
