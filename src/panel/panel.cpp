#include "panel/panel.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "base/fault_guard.hpp"
#include "panel/imgui_input.hpp"
#include "panel/other_scripts.hpp"
#include "panel/panel_window.hpp"
#include "panel/side_column.hpp"
#include "panel/tabs/tabs.hpp"
#include "panel/tabs/venue_tab.hpp"
#include "panel/top_bar.hpp"

namespace pvj {
namespace {

using ui::em;

/// ImGui's context and its GL backend, for the GL context that is current.
struct ImGuiSession {
    explicit ImGuiSession(float scale) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ui::applyStyle(scale);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
    ~ImGuiSession() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui::DestroyContext();
    }
    ImGuiSession(const ImGuiSession&) = delete;
    ImGuiSession& operator=(const ImGuiSession&) = delete;
};

template <typename Draw>
void tab(const char* label, const Draw& draw) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(1), em(0.35F)});
    const bool isChosen = ImGui::BeginTabItem(label);
    ImGui::PopStyleVar();
    if (!isChosen) return;
    ImGui::BeginChild("page");
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

}  // namespace

class Panel::Contents {
public:
    explicit Contents(const Parts& parts)
        : parts_(parts),
          window_(parts.desktop, parts.output),
          imGui_(window_.scale()),
          otherScripts_(window_.scale()),
          thumbnails_(parts.provider, parts.watcher, parts.log),
          widgets_(parts.engine),
          browser_(parts.engine, thumbnails_, parts.log),
          gallery_(thumbnails_, parts.log) {
        ImGui::GetIO().UserData = &otherScripts_;
    }

    PanelWindow& window() { return window_; }

    std::vector<WindowEvent> takeInput(double now) {
        std::vector<WindowEvent> shortcuts;
        for (const WindowEvent& event : window_.window().events(now)) {
            if (event.type == WindowEvent::Type::Close) {
                window_.close();
                parts_.log.printOnly(
                    "The panel is closed and the show goes on. Ctrl+P in the output window brings it back.");
            }
            if (event.type == WindowEvent::Type::Key) passKeyOn(event, shortcuts);
            if (!window_.isClosed()) input_.add(event);
        }
        return shortcuts;
    }

    // The panel asks for a view and draws when that has come, so each of its frames shows the effect of the last.
    std::optional<double> drawIfDue(double now) {
        constexpr double kFrameSeconds = 1.0 / 36, kLongestRest = 0.25;
        if (!window_.follow(now)) return std::nullopt;
        // Where drawing is slow, as without a graphics card, the panel leaves the output most of the machine.
        const double rest = std::clamp(drawSeconds_ * (input_.hasMore() ? 3 : 8), kFrameSeconds, kLongestRest);
        if (!awaitsView_ && now - askedAt_ >= rest) {
            parts_.engine.askForView();
            awaitsView_ = true;
            askedAt_ = now;
        }
        std::unique_ptr<const ShowView> view = parts_.engine.takeView();
        if (view) {
            // The old view goes only now, when the GPU has long finished with its preview.
            view_ = std::move(view);
            awaitsView_ = false;
            return draw(now);
        }
        // A view that has failed to come must not stop the panel for good.
        if (now - askedAt_ > 1) awaitsView_ = false;
        return std::nullopt;
    }

private:
    bool keepsKey(const KeyEvent& key) const {
        const bool isArrow = key.name == "left" || key.name == "right" || key.name == "up" || key.name == "down";
        return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ||
               (isArrow && venueTab_.takesArrows());
    }

    void passKeyOn(const WindowEvent& event, std::vector<WindowEvent>& shortcuts) const {
        const bool isKept = keepsKey(event.key);
        // A release always goes through, or a key that was down when typing began would stay held.
        const bool isRelease = event.key.action == KeyEvent::Action::Release;
        if (isShortcut(event)) {
            if (!isKept || event.key.name == "q") shortcuts.push_back(event);
        } else if (isRelease || (!isKept && !event.withCtrl)) {
            parts_.engine.post(request::PressKey{event.key});
        }
    }

    void drawTabs(const PanelFrame& frame) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(1), em(0.35F)});
        const bool isOpen = ImGui::BeginTabBar("tabs");
        ImGui::PopStyleVar();
        if (!isOpen) return;
        tab("Layer", [&] { drawLayerTab(frame); });
        tab("Pictures", [&] { drawPicturesTab(frame); });
        tab("Effects", [&] { drawEffectsTab(frame); });
        tab("Master", [&] { drawMasterTab(frame); });
        tab("Scenes", [&] { drawScenesTab(frame); });
        tab("Motion", [&] { drawMotionTab(frame); });
        tab("Devices", [&] { drawDevicesTab(frame, parts_.log.warnings()); });
        tab("Venue", [&] { venueTab_.draw(frame); });
        ImGui::EndTabBar();
    }

    void layOut() {
        const PanelFrame frame{.show = *view_,
                               .engine = parts_.engine,
                               .widgets = widgets_,
                               .browser = browser_,
                               .gallery = gallery_,
                               .thumbnails = thumbnails_,
                               .desktop = parts_.desktop,
                               .output = parts_.output};
        widgets_.beginFrame(*view_);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("panel", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
        drawTopBar(frame);
        ImGui::Spacing();
        const float footer = -ImGui::GetFrameHeightWithSpacing();
        ImGui::BeginChild("left", {std::clamp(ImGui::GetContentRegionAvail().x - em(51.5F), em(18), em(40)), footer});
        drawSideColumn(frame);
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild("right", {0, footer});
        drawTabs(frame);
        ImGui::EndChild();
        drawStatusLine(frame, parts_.log.lastLine());
        browser_.draw();
        gallery_.draw();
        ImGui::End();
    }

    double draw(double now) {
        constexpr double kLongestPreviewWait = 0.25;
        if (view_->preview) view_->preview->drawn.isPassed(kLongestPreviewWait);
        const double start = threadSeconds();
        const double wallStart = steadySeconds();
        const Size size = window_.window().size();
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
        io.DeltaTime = static_cast<float>(std::clamp(now - std::exchange(drawnAt_, now), 1e-3, 0.1));
        input_.feed();
        thumbnails_.update();
        ImGui_ImplOpenGL3_NewFrame();
        otherScripts_.beginFrame();
        ImGui::NewFrame();
        // ImGui aborts if a frame ends with something still open.
        if (!attempt(parts_.log, "the panel failed: ", [this] { layOut(); })) ImGui::ErrorCheckEndFrameRecover(nullptr);
        ImGui::Render();

        const ImVec4 back = ImGui::GetStyle().Colors[ImGuiCol_WindowBg];
        glClearColor(back.x, back.y, back.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        const double processorSeconds = threadSeconds() - start;
        window_.window().present();
        drawSeconds_ = steadySeconds() - wallStart;
        return processorSeconds;
    }

    Parts parts_;
    PanelWindow window_;
    ImGuiSession imGui_;
    OtherScripts otherScripts_;
    ImGuiInput input_;
    Thumbnails thumbnails_;
    ParameterWidgets widgets_;
    FileBrowser browser_;
    ShaderGallery gallery_;
    VenueTab venueTab_;
    std::unique_ptr<const ShowView> view_;
    bool awaitsView_ = false;
    double askedAt_ = 0, drawnAt_ = 0;
    double drawSeconds_ = 0;  ///< That the last draw took, with its swap.
};

Panel::Panel(const Parts& parts) : contents_(std::make_unique<Contents>(parts)) {}

Panel::~Panel() = default;

std::vector<WindowEvent> Panel::takeInput(double now) {
    return contents_->takeInput(now);
}

std::optional<double> Panel::drawIfDue(double now) {
    return contents_->drawIfDue(now);
}

void Panel::close() {
    contents_->window().close();
}

void Panel::reopen() {
    contents_->window().reopen();
}

}  // namespace pvj
