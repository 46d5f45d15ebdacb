#include "panel/takes/take_timeline.hpp"

#include <fmt/format.h>
#include "panel/widgets/style.hpp"

namespace pvj {
namespace {

using ui::em;

constexpr double kUsualPartSeconds = 30, kShortestPartSeconds = 0.5;

float heightOfTakeBar() {
    return std::round(em(1.9F));
}

}  // namespace

float TakeTimeline::height() {
    return 2 * (heightOfTakeBar() + ImGui::GetStyle().ItemSpacing.y) + 2 * ImGui::GetFrameHeightWithSpacing();
}

void TakeTimeline::setPart(double start, double seconds, double length) {
    part_.low = std::clamp(start, 0.0, std::max(length - seconds, 0.0));
    part_.high = std::min(part_.low + seconds, length);
}

// A performer marks a moment once it has come, so the part starts before the mark.
void TakeTimeline::goToMark(double mark, double length) {
    const double seconds = part_.high - part_.low;
    moment_ = mark;
    setPart(mark - seconds / 3, seconds, length);
}

void TakeTimeline::start(const TakeIndex& index) {
    isPlaying_ = false;
    moment_ = 0;
    setPart(0, kUsualPartSeconds, index.seconds);
    if (!index.marks.empty()) goToMark(index.marks.front(), index.seconds);
}

bool TakeTimeline::drawBar(const char* name, Range stretch, const TakeIndex& index) {
    ImGui::InvisibleButton(name, {std::max(ImGui::GetContentRegionAvail().x, em(2)), heightOfTakeBar()});
    ui::name(name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float handle = em(0.5F);
    const double secondsAPixel = std::max(stretch.high - stretch.low, 1e-3) / (high.x - low.x - 2 * handle);
    const auto xOf = [&](double seconds) {
        return low.x + handle + static_cast<float>((seconds - stretch.low) / secondsAPixel);
    };

    // The handles stand outside the part, so that a click just inside it only moves the moment.
    const float pointer = ImGui::GetMousePos().x;
    if (ImGui::IsItemActivated()) {
        const bool isOnStart = pointer <= xOf(part_.low) && pointer >= xOf(part_.low) - handle;
        const bool isOnEnd = pointer >= xOf(part_.high) && pointer <= xOf(part_.high) + handle;
        grip_ = isOnStart ? Grip::Start : isOnEnd ? Grip::End : Grip::Moment;
    }
    if (ImGui::IsItemActive() && (grip_ == Grip::Moment || ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))) {
        isPlaying_ = false;
        moment_ =
            Range{0, index.seconds}.clamp(stretch.clamp(stretch.low + (pointer - low.x - handle) * secondsAPixel));
        if (grip_ == Grip::Start)
            moment_ = part_.low = std::max(std::min(moment_, part_.high - kShortestPartSeconds), 0.0);
        if (grip_ == Grip::End)
            moment_ = part_.high = std::min(std::max(moment_, part_.low + kShortestPartSeconds), index.seconds);
    }

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    draw.PushClipRect(low, high, true);
    draw.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    draw.AddRectFilled({xOf(part_.low), low.y}, {xOf(part_.high), high.y}, ImGui::GetColorU32(ImGuiCol_Header));
    draw.AddRectFilled({xOf(part_.low) - handle, low.y}, {xOf(part_.low), high.y}, ui::kAccent, rounding,
                       ImDrawFlags_RoundCornersLeft);
    draw.AddRectFilled({xOf(part_.high), low.y}, {xOf(part_.high) + handle, high.y}, ui::kAccent, rounding,
                       ImDrawFlags_RoundCornersRight);
    const std::string end = ui::clockText(stretch.high);
    ui::smallText(name, {low.x + em(0.7F), low.y + em(0.1F)}, em(12), ui::kQuiet);
    ui::smallText(ui::clockText(stretch.low), {low.x + em(0.7F), high.y - em(1)}, em(5), ui::kQuiet);
    ui::smallText(end, {high.x - ImGui::CalcTextSize(end.c_str()).x - em(0.5F), high.y - em(1)}, em(5), ui::kQuiet);
    for (std::size_t mark = 0; mark < index.marks.size(); ++mark) {
        const float x = xOf(index.marks[mark]);
        draw.AddRectFilled({x - 1, low.y}, {x + 1, high.y}, ui::kGood);
        ui::smallBadge(std::to_string(mark + 1), {x, low.y}, ui::kGood);
    }
    draw.AddRectFilled({xOf(moment_) - 1.5F, low.y}, {xOf(moment_) + 1.5F, high.y}, ui::kLive);
    draw.PopClipRect();
    return ImGui::IsItemActive();
}

void TakeTimeline::drawButtons(const TakeIndex& index) {
    constexpr double kSlack = 0.01;
    if (ui::lamp(isPlaying_ ? "Stop###play" : "Play###play", isPlaying_, ui::kGood, {em(3.6F), 0})) {
        isPlaying_ = !isPlaying_;
        if (isPlaying_ && (moment_ < part_.low || moment_ >= part_.high)) moment_ = part_.low;
    }
    ui::help("Plays the part, roughly and without sound");
    const auto offerMark = [&](const char* label, std::optional<double> mark) {
        ImGui::SameLine();
        ImGui::BeginDisabled(!mark);
        if (ui::button(label) && mark) goToMark(*mark, index.seconds);
        ImGui::EndDisabled();
    };
    const auto here = std::ranges::lower_bound(index.marks, moment_ - kSlack);
    const auto next = std::ranges::upper_bound(index.marks, moment_ + kSlack);
    offerMark("Mark before", here != index.marks.begin() ? std::optional(*std::prev(here)) : std::nullopt);
    offerMark("Next mark", next != index.marks.end() ? std::optional(*next) : std::nullopt);
    ImGui::SameLine();
    ui::text(fmt::format("{} of {}", ui::clockText(moment_), ui::clockText(index.seconds)));

    const double seconds = part_.high - part_.low;
    if (ui::button("Start here"))
        setPart(moment_,
                moment_ < part_.high - kShortestPartSeconds && part_.high - moment_ < 4 * kUsualPartSeconds
                    ? part_.high - moment_
                    : seconds,
                index.seconds);
    ImGui::SameLine();
    if (ui::button("End here"))
        part_ = {moment_ > part_.low + kShortestPartSeconds ? part_.low : std::max(moment_ - seconds, 0.0),
                 std::max(moment_, std::min(kShortestPartSeconds, index.seconds))};
    for (const int length : {5, 15, 30, 60}) {
        ImGui::SameLine();
        if (ui::lamp(fmt::format("{} s", length).c_str(), std::abs(seconds - length) < kSlack, ui::kAccent))
            setPart(part_.low, length, index.seconds);
    }
    ImGui::SameLine();
    ui::text(fmt::format("{} to {}", ui::clockText(part_.low), ui::clockText(part_.high)));
}

void TakeTimeline::draw(const TakeIndex& index) {
    if (isPlaying_) moment_ = std::min(moment_ + ImGui::GetIO().DeltaTime, part_.high);
    if (moment_ >= part_.high) isPlaying_ = false;
    drawBar("whole take", {0, index.seconds}, index);
    ui::help("The whole take. Drag to look through it.");
    if (!drawBar("close-up of the part", closeUp_, index)) {
        const double margin = (part_.high - part_.low) / 4;
        closeUp_ = {std::max(part_.low - margin, 0.0), std::min(part_.high + margin, index.seconds)};
    }
    ui::help("The part that becomes the clip. Drag its ends.");
    drawButtons(index);
}

}  // namespace pvj
