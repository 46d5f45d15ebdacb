#include "panel/panel.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>

#include "base/text.hpp"
#include "gl/objects.hpp"
#include "input/keys.hpp"
#include "panel/views.hpp"

namespace pvj {
namespace {

using ui::em;
constexpr double kFrameSeconds = 1.0 / 36;
/// Fits a 1366x768 screen with a title bar and a task bar.
constexpr Size kPanelSize{1280, 690};

float scaleFor(const Desktop& desktop, Size screen) {
    const double wanted = std::max(desktop.textScale(), screen.height >= 2000 ? 2.0 : 1.0);
    return static_cast<float>(
        std::max(std::min({wanted, 1.0 * screen.width / kPanelSize.width, screen.height / 768.0}), 0.6));
}

}  // namespace

struct Panel::State {
    State(Desktop& desktopIn, Desk& deskIn, Log& logIn) : desktop(desktopIn), desk(deskIn), log(logIn) {}

    Desktop& desktop;
    Desk& desk;
    Log& log;
    Monitor monitor = panelMonitor(desktop.monitors(), desk.status().outputMonitor);
    float scale = scaleFor(desktop, monitor.rect.size);
    GlWindow window{desktop, "portalvj panel", place(), false};
    ParameterWidgets widgets{desk};
    FileBrowser browser{desk, log};
    VenueTab venueTab;
    std::vector<std::string> keys = keyNames();
    std::deque<WindowEvent> queued;
    std::string outputMonitor;
    bool closed = false, viewable = true;
    double drawnAt = 0, checkedAt = 0, cost = 0, wallCost = 0;

    ScreenRect place() const {
        const auto fit = [this](int wanted, int room) {
            return std::min(static_cast<int>(wanted * double{scale}), room);
        };
        const Size room = monitor.rect.size;
        return {
            monitor.rect.x, monitor.rect.y, {fit(kPanelSize.width, room.width), fit(kPanelSize.height, room.height)}};
    }

    /// Moves only when the output does, so that it stays where the performer has put it.
    void makeWayForTheOutput() {
        const std::string output = desk.status().outputMonitor;
        if (std::exchange(outputMonitor, output) == output || desktop.monitors().empty()) return;
        const Monitor& next = panelMonitor(desktop.monitors(), output);
        const bool moves = next.name != monitor.name;
        monitor = next;
        if (moves && !closed) desktop.show(window.id(), place(), false);
    }

    int keyCode(std::string_view name) const { return static_cast<int>(std::ranges::find(keys, name) - keys.begin()); }

    /// ImGui sees one state a frame, so a move, a press and its release have to reach it in different frames.
    void feedInput() {
        ImGuiIO& io = ImGui::GetIO();
        bool changed = false;
        bool moved = false;
        for (; !queued.empty(); queued.pop_front()) {
            const WindowEvent& event = queued.front();
            const bool isEdge = event.type == WindowEvent::Type::Button ||
                                (event.type == WindowEvent::Type::Key && event.key.name.size() > 1) || event.withCtrl;
            if (changed && event.type != WindowEvent::Type::Text) return;
            if (isEdge && (moved || !io.InputQueueCharacters.empty())) return;
            moved = moved || event.type == WindowEvent::Type::PointerMoved;
            changed = changed || isEdge;
            switch (event.type) {
                case WindowEvent::Type::PointerMoved:
                    io.MousePos = {static_cast<float>(event.x), static_cast<float>(event.y)};
                    break;
                case WindowEvent::Type::PointerLeft:
                    if (!io.MouseDown[0]) io.MousePos = {-FLT_MAX, -FLT_MAX};
                    break;
                case WindowEvent::Type::Button: io.MouseDown[std::min(event.code, 4U)] = event.down; break;
                case WindowEvent::Type::Wheel: io.MouseWheel += static_cast<float>(event.y); break;
                case WindowEvent::Type::Text: io.AddInputCharacter(event.code); break;
                case WindowEvent::Type::Key:
                    io.KeysDown[keyCode(event.key.name)] = event.key.action != KeyEvent::Action::Release;
                    io.KeyCtrl = io.KeysDown[keyCode("ctrl")];
                    io.KeyShift = io.KeysDown[keyCode("shift")];
                    break;
                default: break;
            }
        }
    }

    bool keepsKey(const KeyEvent& key) const {
        const bool isArrow = key.name == "left" || key.name == "right" || key.name == "up" || key.name == "down";
        return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ||
               (isArrow && venueTab.takesArrows());
    }

    void drawTabs(const View& view) {
        const auto tab = [](const char* label, const auto& draw) {
            ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(1), em(0.35F)});
            ImGui::SetNextItemWidth(em(6));
            const bool chosen = ImGui::BeginTabItem(label);
            ImGui::PopStyleVar();
            if (!chosen) return;
            ImGui::BeginChild("page");
            draw();
            ImGui::EndChild();
            ImGui::EndTabItem();
        };
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(1), em(0.35F)});
        const bool open = ImGui::BeginTabBar("tabs");
        ImGui::PopStyleVar();
        if (!open) return;
        tab("Layer", [&] { drawLayerTab(view); });
        tab("Pictures", [&] { drawPicturesTab(view); });
        tab("Master", [&] { drawMasterTab(view); });
        tab("Scenes", [&] { drawScenesTab(view); });
        tab("Motion", [&] { drawMotionTab(view); });
        tab("Devices", [&] { drawDevicesTab(view, log.warnings()); });
        tab("Venue", [&] { venueTab.draw(view); });
        ImGui::EndTabBar();
    }

    void drawStatusLine(const DeskStatus& status) {
        ImGui::AlignTextToFramePadding();
        if (const std::string learning = desk.controller().learningFor(); !learning.empty()) {
            ui::text("Move a control or press a key for " + learning, ui::kLive);
            ImGui::SameLine();
            if (ImGui::Button("Cancel")) desk.learn("");
            return;
        }
        ui::text(printable(status.setPath.filename().string()));
        const Log::Line last = log.lastLine();
        ImGui::SameLine(0, em(1.5F));
        ui::text(last.text, last.isWarning ? ui::kLive : ui::kQuiet);
    }

    void layOut() {
        const DeskStatus status = desk.status();
        const View view{desk, status, widgets, browser};
        widgets.beginFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("panel", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
        drawTopBar(view);
        ImGui::Spacing();
        const float footer = -ImGui::GetFrameHeightWithSpacing();
        ImGui::BeginChild("left", {std::clamp(ImGui::GetContentRegionAvail().x - em(51.5F), em(18), em(40)), footer});
        drawPreview(view);
        drawLayerList(view);
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild("right", {0, footer});
        drawTabs(view);
        ImGui::EndChild();
        drawStatusLine(status);
        browser.draw();
        ImGui::End();
    }
};

Panel::Panel(Desktop& desktop, Desk& desk, Log& log) : state_(std::make_unique<State>(desktop, desk, log)) {
    state_->window.setVsync(false);
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // In the order of ImGuiKey.
    int key = 0;
    for (const std::string& name : split("tab left right up down page_up page_down home end insert delete backspace "
                                         "space enter escape pause a c v x y z",
                                         ' ')) {
        io.KeyMap[key++] = state_->keyCode(name);
    }
    ui::applyStyle(state_->scale);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Panel::~Panel() {
    state_->window.makeCurrent();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

std::vector<WindowEvent> Panel::takeInput(double now) {
    std::vector<WindowEvent> shortcuts;
    for (const WindowEvent& event : state_->window.events(now)) {
        if (event.type == WindowEvent::Type::Close) {
            state_->closed = true;
            state_->desktop.hide(state_->window.id());
            state_->log.printOnly(
                "The panel is closed and the show goes on. Ctrl+P in the output window brings it back.");
        }
        if (event.type == WindowEvent::Type::Key) {
            // A release always goes through, or a key that was down when typing began would stay held.
            const bool kept = state_->keepsKey(event.key);
            if (isShortcut(event)) {
                if (!kept || event.key.name == "q") shortcuts.push_back(event);
            } else if (event.key.action == KeyEvent::Action::Release || (!kept && !event.withCtrl)) {
                state_->desk.press(event.key);
            }
        }
        if (!state_->closed) state_->queued.push_back(event);
    }
    return shortcuts;
}

bool Panel::isDue(double now) {
    if (now - state_->checkedAt > 0.25) {
        state_->checkedAt = now;
        state_->makeWayForTheOutput();
        state_->viewable = state_->desktop.placeOf(state_->window.id()).has_value();
    }
    // Where drawing it is slow, as without a graphics card, it takes a fixed share of the time and no more.
    const double rest = state_->wallCost * (state_->queued.empty() ? 8 : 3);
    return !state_->closed && state_->viewable && now - state_->drawnAt >= std::clamp(rest, kFrameSeconds, 0.25);
}

void Panel::reopen() {
    state_->closed = false;
    if (!state_->desktop.monitors().empty())
        state_->monitor = panelMonitor(state_->desktop.monitors(), state_->outputMonitor);
    state_->desktop.show(state_->window.id(), state_->place(), false);
    state_->desktop.activate(state_->window.id());
}

double Panel::lastCost() const {
    return state_->cost;
}

void Panel::draw(double now) {
    state_->window.makeCurrent();
    const double start = threadSeconds();
    const double wallStart = steadySeconds();
    const Size size = state_->window.size();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = static_cast<float>(std::clamp(now - std::exchange(state_->drawnAt, now), 1e-3, 0.1));
    state_->feedInput();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    state_->layOut();
    ImGui::Render();

    const ImVec4 back = ImGui::GetStyle().Colors[ImGuiCol_WindowBg];
    glClearColor(back.x, back.y, back.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    state_->cost = threadSeconds() - start;
    state_->window.present();
    state_->wallCost = steadySeconds() - wallStart;
}

}  // namespace pvj
