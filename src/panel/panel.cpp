#include "panel/panel.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "base/fault_guard.hpp"
#include "base/text.hpp"
#include "panel/pages.hpp"
#include "panel/parts/top_bar.hpp"
#include "panel/widgets/widget_names.hpp"
#include "panel/window/imgui_input.hpp"
#include "panel/window/imgui_versions.hpp"
#include "panel/window/other_scripts.hpp"
#include "panel/window/panel_window.hpp"

namespace pvj {
namespace {

/// ImGui does that only when it is steered by the keyboard.
void closeMenusOnEscape() {
    const bool isMenuOpen = GImGui->OpenPopupStack.Size > 0 && ImGui::GetTopMostPopupModal() == nullptr;
    if (isMenuOpen && ui::isKeyPressed(ImGuiKey_Escape)) ImGui::ClosePopupToLevel(0, true);
}

bool isPopupOpen() {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

/// ImGui's context and its GL backend, for the GL context that is current.
struct ImGuiSession {
    explicit ImGuiSession(float scale) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().ClipboardUserData = &pasted;
        ImGui::GetIO().GetClipboardTextFn = [](void* kept) {
            return (*static_cast<std::string*>(kept) = clipboardText()).c_str();
        };
        ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { setClipboardText(text); };
        ui::applyStyle(scale);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
    ~ImGuiSession() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui::DestroyContext();
    }
    ImGuiSession(const ImGuiSession&) = delete;
    ImGuiSession& operator=(const ImGuiSession&) = delete;

    std::string pasted;  ///< ImGui reads it after the call that fetches it.
};

}  // namespace

class Panel::Contents {
public:
    Contents(const Parts& parts, FirstPage page)
        : parts_(parts),
          engine_(parts.engine),
          window_(parts.desktop, parts.outputs),
          imGui_(window_.scale()),
          otherScripts_(window_.scale()),
          thumbnails_(parts.provider, parts.watcher, parts.log),
          mapping_(engine_),
          widgets_(engine_, fields_, mapping_),
          fonts_(thumbnails_, parts.log),
          places_(parts.log),
          media_(places_, parts.provider, parts.log),
          missing_(parts.log),
          files_(engine_, places_, fields_, parts.log),
          unsaved_(engine_, files_),
          gallery_(thumbnails_, parts.log),
          pages_(parts.log),
          page_(page == FirstPage::Sets ? Page::Sets : Page::Perform) {
        ImGui::GetIO().UserData = &helpers_;
        parts.desktop.acceptDrops(window_.window().id());
    }

    PanelWindow& window() { return window_; }

    // Both are decided in the next frame, whose view has every change so far.
    void save() { wantsSave_ = true; }
    bool askToQuit() {
        if (std::exchange(wantsQuit_, true) || unsaved_.isAskingToQuit()) return false;
        if (view_ && view_->hasUnsavedWork()) parts_.desktop.activate(window_.window().id());
        return true;
    }

    std::vector<WindowEvent> takeInput(double now) {
        std::vector<WindowEvent> shortcuts;
        for (const WindowEvent& event : window_.window().events(now)) {
            if (event.type == WindowEvent::Type::Close) {
                window_.close();
                parts_.log.printOnly(
                    "The panel is closed and the show goes on. Ctrl+P in the output window brings it back.");
            }
            if (event.type == WindowEvent::Type::Key) passKeyOn(event, shortcuts);
            if (!window_.isClosed() && !takesBlackoutClick(event)) input_.add(event);
        }
        return shortcuts;
    }

    // The panel asks for a view and draws when that has come, so each of its frames shows the effect of the last.
    std::optional<double> drawIfDue(double now) {
        constexpr double kFrameSeconds = 1.0 / 36, kLongestRest = 0.25;
        if (!window_.follow(now)) {
            pages_.rest(engine_);
            return std::nullopt;
        }
        // Where drawing is slow, as without a graphics card, the panel leaves the output most of the machine.
        const double rest = std::clamp(drawSeconds_ * (input_.hasMore() ? 3 : 8), kFrameSeconds, kLongestRest);
        if (!awaitsView_ && now - askedAt_ >= rest) {
            engine_.askForView();
            awaitsView_ = true;
            askedAt_ = now;
        }
        std::shared_ptr<const ShowView> view = engine_.takeView();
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
        const auto blacksOut = [&key](const ListedBinding& listed) {
            const Binding& binding = listed.binding;
            return binding.source.kind == ControlKind::Key && binding.source.name == key.name &&
                   sameName(binding.to, GlobalKey("/master/blackout").name());
        };
        const bool isForDialog = isPopupOpen() && view_ && std::ranges::none_of(view_->bindings->listed, blacksOut);
        return ImGui::GetIO().WantTextInput || isForDialog || (isArrow && pages_.takesArrows());
    }

    void passKeyOn(const WindowEvent& event, std::vector<WindowEvent>& shortcuts) {
        const bool isKept = keepsKey(event.key);
        // A release goes through if its press did, so a key that was down when typing began does not stay held. Those
        // of typed keys do not, or the list of incoming controls would spell out a stream's key.
        const bool isRelease = event.key.action == KeyEvent::Action::Release;
        if (isShortcut(event)) {
            const bool worksAnywhere =
                event.key.name == "q" || event.key.name == "b" || (event.key.name == "s" && !isPopupOpen());
            if (!isKept || worksAnywhere) shortcuts.push_back(event);
        } else if (isRelease ? keysPassedOn_.erase(event.key.name) > 0 : !isKept && !event.withCtrl) {
            if (!isRelease) keysPassedOn_.insert(event.key.name);
            engine_.post(request::PressKey{event.key});
        }
    }

    /// Returns whether the event was a click on Blackout that an open dialog or menu would have swallowed.
    bool takesBlackoutClick(const WindowEvent& event) {
        if (event.type == WindowEvent::Type::PointerMoved)
            pointer_ = {static_cast<float>(event.x), static_cast<float>(event.y)};
        const bool isClick = event.type == WindowEvent::Type::Button && event.code == 0 && event.down;
        if (!isClick || !isPopupOpen() || !blackoutButton_.contains(pointer_)) return false;
        engine_.post(request::ToggleBlackout{});
        return true;
    }

    void layOut() {
        const PanelFrame frame{.show = *view_,
                               .engine = engine_,
                               .widgets = widgets_,
                               .fields = fields_,
                               .mapping = mapping_,
                               .fonts = fonts_,
                               .media = media_,
                               .missing = missing_,
                               .files = files_,
                               .unsaved = unsaved_,
                               .gallery = gallery_,
                               .looks = looks_,
                               .thumbnails = thumbnails_,
                               .palettes = palettes_,
                               .desktop = parts_.desktop,
                               .outputs = parts_.outputs,
                               .page = page_};
        widgets_.beginFrame(*view_);
        missing_.follow(view_->set);
        palettes_.update(frame);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("panel", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
        blackoutButton_ = drawTopBar(frame);
        ImGui::Spacing();
        pages_.draw(frame, parts_.log.warnings());
        pages_.takeDrops(frame, parts_.desktop.takeDrops(window_.window().id()));
        drawStatusLine(frame, parts_.log.lastLine());
        if (std::exchange(wantsSave_, false)) unsaved_.save();
        if (std::exchange(wantsQuit_, false)) unsaved_.quit(*view_);
        files_.draw(*view_);
        unsaved_.draw(*view_);
        closeMenusOnEscape();
        if (ImGui::GetTopMostPopupModal() != nullptr) drawBlackoutOverDialogs(*view_, blackoutButton_);
        gallery_.draw();
        ImGui::End();
    }

    double draw(double now) {
        constexpr double kLongestPreviewWait = 0.25;
        std::vector previews{view_->preview, view_->previewBehindBlack, view_->cuePreview};
        for (const auto& [name, output] : view_->outputs) previews.push_back(output.preview);
        for (const auto& preview : previews) {
            if (preview) preview->drawn.isPassed(kLongestPreviewWait);
        }
        const double start = threadSeconds();
        const double wallStart = steadySeconds();
        const Size size = window_.window().size();
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
        io.DeltaTime = static_cast<float>(std::clamp(now - std::exchange(drawnAt_, now), 1e-3, 0.1));
        input_.feed();
        mapping_.takeClick();
        thumbnails_.update();
        ImGui_ImplOpenGL3_NewFrame();
        otherScripts_.beginFrame();
        ImGui::NewFrame();
        // ImGui aborts if a frame ends with something still open.
        if (!attempt(parts_.log, "the panel failed: ", [this] { layOut(); })) ImGui::ErrorCheckEndFrameRecover(nullptr);
        ImGui::Render();
        attempt(parts_.log, "", [this] { names_.finishFrame(); });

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
    EngineClient engine_;
    PanelWindow window_;
    ImGuiSession imGui_;
    OtherScripts otherScripts_;
    WidgetNames names_;
    ui::Helpers helpers_{.scripts = otherScripts_, .names = names_};
    ImGuiInput input_;
    Thumbnails thumbnails_;
    PaletteMaker palettes_;
    TextFields fields_;
    MappingMode mapping_;
    ParameterWidgets widgets_;
    FontPicker fonts_;
    Places places_;
    MediaBrowser media_;
    MissingFiles missing_;
    FileDialog files_;
    UnsavedDialog unsaved_;
    ShaderGallery gallery_;
    LookGallery looks_;
    Pages pages_;
    Page page_;
    std::set<std::string> keysPassedOn_;
    ScreenBox blackoutButton_;
    ImVec2 pointer_;
    bool wantsSave_ = false, wantsQuit_ = false;
    std::shared_ptr<const ShowView> view_;
    bool awaitsView_ = false;
    double askedAt_ = 0, drawnAt_ = 0;
    double drawSeconds_ = 0;  ///< That the last draw took, with its swap.
};

Panel::Panel(const Parts& parts, FirstPage page) : contents_(std::make_unique<Contents>(parts, page)) {}

Panel::~Panel() = default;

std::vector<WindowEvent> Panel::takeInput(double now) {
    return contents_->takeInput(now);
}

std::optional<double> Panel::drawIfDue(double now) {
    return contents_->drawIfDue(now);
}

bool Panel::isInView() const {
    return contents_->window().isInView();
}

void Panel::save() {
    contents_->save();
}

bool Panel::askToQuit() {
    return contents_->askToQuit();
}

void Panel::takeContextBack() {
    contents_->window().window().makeCurrent();
}

void Panel::close() {
    contents_->window().close();
}

void Panel::reopen() {
    contents_->window().reopen();
}

}  // namespace pvj
