#include "remote/phones/phone.hpp"

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "remote/web/json_text.hpp"
#include "show/clips/clip_names.hpp"

namespace pvj {
namespace {

/// The engine words its reasons for the log.
std::string asSentence(std::string reason) {
    if (!reason.empty()) reason.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(reason.front())));
    return reason + ".";
}

/// Whether it changes the show. Letting go does too, but is right however late it comes.
bool isTouch(const PhoneMessage::Body& body) {
    if (const auto* hold = std::get_if<phone::Hold>(&body)) return hold->isDown;
    return holdsOneOf<phone::LaunchClip, PhoneControl, request::Warp, request::UndoWarp, request::CloseCueWithoutWork,
                      request::ShowTestCard>(body);
}

}  // namespace

Phone::Phone(const Parts& parts, WebRequest socket, double now)
    : parts_(parts),
      socket_(std::move(socket)),
      requests_(parts.engine, parts.load),
      openedAt_(now),
      heardAt_(now),
      spokeAt_(now) {
    requests_.chooseDeck(Side::Live);
    say("", now);
}

Phone::~Phone() {
    letGo();
    if (clipsAtHand_) requests_.postAtOnce(request::KeepClipsAtHand{});
}

void Phone::take(const PhoneMessage& message, double now) {
    heardAt_ = now;
    if (isTouch(message.body) && now - openedAt_ - message.seen > kStaleSeconds)
        return notify("A touch came too late, and was left out.", now);
    const Overloaded handlers{
        [](const phone::Hello&) {},
        [](const phone::Alive&) {},
        [&](const phone::Watch& watch) {
            watch_ = watch;
            pictures_.watch(watch.moving);
        },
        [&](const phone::WantPictures& wanted) { pictures_.want(wanted.names); },
        [&](const phone::GotPicture& got) { pictures_.noteArrival(got.name); },
        [&](const phone::Hold& button) { hold(button); },
        [&](const phone::LaunchClip& clip) { launch(clip, now); },
        [&](const PhoneControl& control) {
            control.isMove ? move(control.request, control.request.address) : press(control.request, now);
        },
        [&](const request::Warp& change) { warp(change, now); },
        [&](const request::UndoWarp& undo) { press(undo, now); },
        [&](const request::CloseCueWithoutWork& close) { press(close, now); },
        [&](const request::ShowTestCard& card) { press(card, now); },
    };
    std::visit(handlers, message.body);
}

void Phone::press(RequestBody request, double now) {
    if (!requests_.addPress(std::move(request), now)) throw Failure("it presses faster than the limit");
}

void Phone::move(RequestBody request, const std::string& control) {
    if (!requests_.addMove(std::move(request), control)) throw Failure("too many of its moves are waiting");
}

// A hold and its release both go past the queue. So neither is ever dropped, and they keep their order.
void Phone::hold(const phone::Hold& button) {
    if (button.isDown == held_.contains(button.address)) return;
    if (!button.isDown) return release(button.address);
    if (held_.size() == kMostHeld || !requests_.admitsPress(heardAt_)) throw Failure("it holds more than the limit");
    held_.insert(button.address);
    ++parts_.held[button.address];
    requests_.postAtOnce(request::SetValue{.address = button.address, .value = 1.0});
}

void Phone::release(const std::string& address) {
    if (--parts_.held[address] == 0) {
        parts_.held.erase(address);
        requests_.postAtOnce(request::SetValue{.address = address, .value = 0.0});
    }
    held_.erase(address);
}

void Phone::letGo() {
    requests_.clear();
    for (const std::string& address : std::set(held_)) release(address);
}

void Phone::launch(const phone::LaunchClip& clip, double now) {
    const bool isOnPage = state_ && state_->pictures.contains(clip.picture);
    const auto* source = isOnPage ? std::get_if<SourceSpec>(&state_->pictures.at(clip.picture)) : nullptr;
    if (source == nullptr) return notify("That clip is no longer in this act.", now);
    // The cue has no full screen, so that goes to the wall whichever deck is played.
    const std::string address = clip.isFull ? std::string(GlobalKey("/clip/full").name())
                                            : addressOn(clip.deck, std::string(GlobalKey("/clip/launch").name()));
    press(request::SetValue{.address = address, .value = clipNameOf(*source, *view_->set)}, now);
}

void Phone::warp(request::Warp change, double now) {
    if (!view_) return;
    change.sizes = view_->sizesOf(change.output);
    // The panel's gestures have positive numbers, and each phone counts its own from 0.
    constexpr double kGesturesOfPhone = 1e9;
    change.gesture = -static_cast<double>(socket_.connection) * kGesturesOfPhone - change.gesture.value_or(0);
    const auto* handle = std::get_if<MoveHandle>(&change.change);
    // The start of a drag is a step for Undo, so it counts as a press.
    const bool startsDrag = drags_.insert(change.gesture.value()).second;
    if (drags_.size() > kMostHeld) drags_.erase(std::prev(drags_.end()));
    if (handle == nullptr || !handle->to || startsDrag) return press(change, now);
    move(change,
         fmt::format("{} {} {} {}", static_cast<int>(handle->kind), handle->part, handle->index, change.output));
}

std::set<std::string> Phone::watchedOutputs() const {
    std::set<std::string> names;
    if (!view_) return names;
    for (const auto& [name, output] : view_->outputs) {
        if (std::ranges::count(watch_.moving, pictureNameOfOutput(name)) > 0) names.insert(name);
    }
    return names;
}

void Phone::keepClipsAtHand() {
    const auto wanted = watch_.firstClip ? std::optional(std::pair(view_->side, *watch_.firstClip)) : std::nullopt;
    if (std::exchange(clipsAtHand_, wanted) == wanted) return;
    requests_.chooseDeck(view_->side);
    requests_.postAtOnce(
        request::KeepClipsAtHand{.first = watch_.firstClip.value_or(0), .count = wanted ? PhoneState::kClipsAPage : 0});
    requests_.chooseDeck(Side::Live);
}

void Phone::show(std::shared_ptr<const ShowView> view, std::shared_ptr<const PhoneState> state, double now) {
    // A phone that is behind gets no state until it has caught up, and then only the newest.
    constexpr std::size_t kMostBytesBehind = 256U << 10U;
    view_ = std::move(view);
    state_ = std::move(state);
    keepClipsAtHand();
    if (isSilent(now) || parts_.web.waitingBytes(socket_.connection).value_or(0) > kMostBytesBehind) return;
    std::vector<std::string> changed;
    for (const auto& [name, text] : state_->sections) {
        if (std::exchange(sentSections_[name], text) != text) changed.push_back(fmt::format(R"("{}":{})", name, text));
    }
    if (!changed.empty()) say(R"(,"state":{)" + join(changed, ",") + "}", now);
}

void Phone::tick(double now) {
    if (isSilent(now)) letGo();
    const std::vector<std::string> refusals = requests_.flush();
    if (!refusals.empty()) notify(asSentence(refusals.back()), now);
    if (now - spokeAt_ >= kBeatSeconds) say("", now);
}

void Phone::sendPictures(PictureStock& stock, double now) {
    if (!state_ || isSilent(now)) return;
    for (const Shared<std::string>& picture : pictures_.takeDue(state_->pictures, stock))
        parts_.web.send(socket_.connection, {.bytes = picture, .isBinary = true});
}

void Phone::say(const std::string& fields, double now) {
    spokeAt_ = now;
    parts_.web.send(socket_.connection, {.bytes = fmt::format(R"({{"time":{:.3f}{}}})", now - openedAt_, fields)});
}

void Phone::notify(const std::string& words, double now) {
    say(R"(,"notice":)" + jsonText(words), now);
}

}  // namespace pvj
