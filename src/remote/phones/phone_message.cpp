#include "remote/phones/phone_message.hpp"

#include "remote/web/json_text.hpp"

namespace pvj {
namespace {

using nlohmann::json;

std::size_t countIn(const json& node, std::size_t most) {
    if (!node.is_number_unsigned() || node.get<std::size_t>() > most) throw Failure("a count is out of its range");
    return node.get<std::size_t>();
}

Point pointIn(const json& node) {
    return {node.at("x").get<double>(), node.at("y").get<double>()};
}

Side deckIn(const json& message) {
    return message.at("deck") == "cue" ? Side::Cue : Side::Live;
}

std::vector<std::string> namesIn(const json& node, std::size_t most) {
    if (node.size() > most) throw Failure("a list is too long");
    return node.get<std::vector<std::string>>();
}

phone::Watch watchIn(const json& message) {
    constexpr std::size_t kMostMoving = 2, kLastClip = 1'000'000;
    const json& firstClip = message.at("firstClip");
    return {.deck = deckIn(message),
            .moving = namesIn(message.at("moving"), kMostMoving),
            .firstClip = firstClip.is_null() ? std::nullopt : std::optional(countIn(firstClip, kLastClip)),
            .showsOutputs = message.at("showsOutputs").get<bool>()};
}

PhoneControl controlIn(const json& message) {
    const json& given = message.at("value");
    Value value = given.is_string() ? Value(given.get<std::string>()) : Value(given.get<double>());
    const std::optional<PhoneControl> control =
        phoneControl(message.at("address").get<std::string>(), std::move(value), deckIn(message));
    if (!control) throw Failure("a phone may not set that address");
    return *control;
}

phone::Hold holdIn(const json& message) {
    std::string address = message.at("address").get<std::string>();
    if (!isPhoneHold(address)) throw Failure("a phone may not hold that address");
    return {.address = std::move(address), .isDown = message.at("isDown").get<bool>()};
}

/// Which slice or mask. Without one it is the first.
std::size_t partIn(const json& change) {
    return change.contains("part") ? countIn(change.at("part"), kMaxSlices) : 0;
}

MoveHandle moveIn(const json& change) {
    constexpr std::size_t kSide = Mesh::kMostPointsASide;
    // In the order of MoveHandle::Kind.
    constexpr std::array kKinds{"cropCorner", "corner", "meshPoint", "maskPoint"};
    const auto* kind = std::ranges::find(kKinds, change.at("kind").get<std::string>());
    if (kind == kKinds.end()) throw Failure("a warp is of no known kind");
    return {.kind = static_cast<MoveHandle::Kind>(kind - kKinds.begin()),
            .part = partIn(change),
            .index = countIn(change.at("index"), kSide * kSide),
            .movesAll = change.value("movesAll", false),
            .to = change.contains("to") ? std::optional(pointIn(change.at("to"))) : std::nullopt,
            .by = change.contains("by") ? pointIn(change.at("by")) : Point{},
            .snapReach = saturate(change.value("snapReach", 0.0))};
}

AddMask maskIn(const json& points) {
    if (points.size() > Masks::kMostPoints) throw Failure("a list is too long");
    AddMask mask;
    for (const json& point : points) mask.points.push_back(pointIn(point));
    return mask;
}

WarpChange warpChangeIn(const json& change) {
    constexpr std::size_t kSide = Mesh::kMostPointsASide;
    const json& kind = change.at("kind");
    const std::size_t part = partIn(change);
    if (kind == "resetCorners") return ResetCorners{part};
    if (kind == "resizeMesh")
        return ResizeMesh{.slice = part,
                          .columns = static_cast<int>(countIn(change.at("columns"), kSide)),
                          .rows = static_cast<int>(countIn(change.at("rows"), kSide))};
    if (kind == "addSlice") return AddSlice{};
    if (kind == "removeSlice") return RemoveSlice{part};
    if (kind == "addMask") return maskIn(change.at("points"));
    if (kind == "removeMask") return RemoveMask{part};
    if (kind == "addMaskPoint")
        return AddMaskPoint{.mask = part, .after = countIn(change.at("index"), Masks::kMostPoints)};
    if (kind == "removeMaskPoint")
        return RemoveMaskPoint{.mask = part, .index = countIn(change.at("index"), Masks::kMostPoints)};
    return moveIn(change);
}

PhoneMessage::Body bodyOf(const json& message) {
    constexpr std::size_t kMostWanted = 64, kLastGesture = 1'000'000'000;
    const json& type = message.at("type");
    if (type == "hello") return phone::Hello{message.at("key").get<std::string>()};
    if (type == "alive") return phone::Alive{};
    if (type == "watch") return watchIn(message);
    if (type == "want") return phone::WantPictures{namesIn(message.at("pictures"), kMostWanted)};
    if (type == "got") return phone::GotPicture{message.at("picture").get<std::string>()};
    if (type == "set") return controlIn(message);
    if (type == "hold") return holdIn(message);
    if (type == "clip")
        return phone::LaunchClip{.picture = message.at("picture").get<std::string>(),
                                 .deck = deckIn(message),
                                 .isFull = message.at("isFull").get<bool>()};
    if (type == "warp")
        return request::Warp{.output = message.at("output").get<std::string>(),
                             .change = warpChangeIn(message.at("change")),
                             .gesture = static_cast<double>(countIn(message.at("gesture"), kLastGesture))};
    if (type == "closeCue") return request::CloseCueWithoutWork{};
    if (type == "undoWarp") return request::UndoWarp{};
    if (type == "testCard") return request::ShowTestCard{message.at("isOn").get<bool>()};
    throw Failure("a message is of no known type");
}

}  // namespace

PhoneMessage readPhoneMessage(std::string_view text) try {
    const json message = parseShallowJson(text);
    return {.body = bodyOf(message), .seen = message.value("seen", 0.0)};
} catch (const json::exception&) {
    throw Failure("a message is not as the remote's page sends it");
}

}  // namespace pvj
