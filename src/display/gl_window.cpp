#include "display/gl_window.hpp"

#include "gl/objects.hpp"

#include <SFML/System/Err.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Context.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/Window.hpp>

#include "input/keys.hpp"

namespace pvj {

namespace {

sf::ContextSettings coreContext() {
    return sf::ContextSettings(0, 0, 0, 3, 3, sf::ContextSettings::Core);
}

// keyNames() is in the order of SFML's key codes. These hold it to that, a group at a time.
static_assert(sf::Keyboard::A == 0 && sf::Keyboard::Num0 == 26 && sf::Keyboard::Escape == 36);
static_assert(sf::Keyboard::LBracket == 46 && sf::Keyboard::Space == 57 && sf::Keyboard::Left == 71);
static_assert(sf::Keyboard::Numpad0 == 75 && sf::Keyboard::F1 == 85 && sf::Keyboard::Pause == 100);

}  // namespace

std::string clipboardText() {
    const std::basic_string<sf::Uint8> bytes = sf::Clipboard::getString().toUtf8();
    return {bytes.begin(), bytes.end()};
}

void setClipboardText(const std::string& text) {
    sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

GlWindow::GlWindow(Desktop& desktop, const std::string& title, ScreenRect rect, Desktop::Style style)
    : desktop_(desktop), id_(desktop.createWindow(title, rect, style)), keyNames_(keyNames()) {
    sf::err().rdbuf(nullptr);  // It would warn of missing vsync, which the frame cap covers.
    window_ = std::make_unique<sf::Window>(id_, coreContext());
    binding_ = GlBinding::current();
    desktop_.reclaim(id_);
    gl::load(sf::Context::getFunction);
}

GlWindow::~GlWindow() {
    window_.reset();
    desktop_.destroyWindow(id_);
}

std::vector<WindowEvent> GlWindow::events(double now) {
    using Type = WindowEvent::Type;
    std::vector<WindowEvent> events;
    if (desktop_.takeCloseRequest(id_)) events.push_back({Type::Close});
    for (sf::Event event{}; window_->pollEvent(event);) {
        switch (event.type) {
            case sf::Event::KeyPressed:
            case sf::Event::KeyReleased: {
                if (event.key.code < 0 || static_cast<std::size_t>(event.key.code) >= keyNames_.size()) break;
                KeyEvent key{keyNames_[static_cast<std::size_t>(event.key.code)], KeyEvent::Action::Release, now};
                if (event.type == sf::Event::KeyPressed) {
                    key.action = keysDown_.insert(key.name).second ? KeyEvent::Action::Press : KeyEvent::Action::Repeat;
                } else {
                    keysDown_.erase(key.name);
                }
                events.push_back(
                    {.type = Type::Key, .key = key, .withCtrl = event.key.control, .withShift = event.key.shift});
                break;
            }
            case sf::Event::LostFocus:
                for (const std::string& name : std::exchange(keysDown_, {}))
                    events.push_back({Type::Key, {name, KeyEvent::Action::Release, now}});
                // Whoever has taken the focus may get the mouse button's release too.
                events.push_back({.type = Type::Button, .code = 0, .down = false});
                break;
            case sf::Event::TextEntered: events.push_back({.type = Type::Text, .code = event.text.unicode}); break;
            case sf::Event::MouseMoved:
                events.push_back({.type = Type::PointerMoved,
                                  .x = static_cast<double>(event.mouseMove.x),
                                  .y = static_cast<double>(event.mouseMove.y)});
                break;
            case sf::Event::MouseLeft: events.push_back({Type::PointerLeft}); break;
            case sf::Event::MouseButtonPressed:
            case sf::Event::MouseButtonReleased:
                events.push_back({.type = Type::Button,
                                  .code = static_cast<unsigned>(event.mouseButton.button),
                                  .down = event.type == sf::Event::MouseButtonPressed});
                break;
            case sf::Event::MouseWheelScrolled:
                if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
                    events.push_back({.type = Type::Wheel, .y = event.mouseWheelScroll.delta});
                break;
            default: break;
        }
    }
    return events;
}

void GlWindow::makeCurrent() {
    window_->setActive(true);
}

void GlWindow::releaseContext() {
    window_->setActive(false);
}

void GlWindow::setVsync(bool on) {
    window_->setVerticalSyncEnabled(on);
}

void GlWindow::setCursorVisible(bool visible) {
    window_->setMouseCursorVisible(visible);
}

void GlWindow::present() {
    window_->display();
}

Size GlWindow::size() const {
    return {std::max(static_cast<int>(window_->getSize().x), 1), std::max(static_cast<int>(window_->getSize().y), 1)};
}

}  // namespace pvj
