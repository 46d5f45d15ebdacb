#include "panel/takes/takes_page.hpp"

#include <fmt/format.h>
#include "panel/perform/menu_rows.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

using ui::em;

struct ClipShape {
    const char* name = nullptr;
    Size size;  ///< At full quality.
    Size preview;
};
constexpr std::array<ClipShape, 3> kClipShapes{
    {{"wide", {1920, 1080}, {640, 360}}, {"square", {1080, 1080}, {432, 432}}, {"upright", {1080, 1920}, {270, 480}}}};

struct ClipQuality {
    const char* name = nullptr;
    int thirds = 3;  ///< Of the full size.
    int framesASecond = 30;
};
constexpr std::array<ClipQuality, 4> kClipQualities{
    {{"1080p, 30 fps", 3, 30}, {"1080p, 60 fps", 3, 60}, {"720p, 30 fps", 2, 30}, {"360p, a quick try", 1, 30}}};

std::vector<Path> ownTakes() {
    std::vector<Path> takes;
    for (const Path path : entriesOf(ownFolder())) {
        if (path.extension() == ".take") takes.insert(takes.begin(), path);
    }
    return takes;
}

/// "90", or "1:30".
std::optional<double> parseClock(const std::string& text) {
    double seconds = 0;
    for (const std::string& part : split(text, ':')) {
        const std::optional<double> number = parseNumber(trim(part));
        if (!number || !Range{0, 10'000}.contains(*number)) return std::nullopt;
        seconds = seconds * 60 + *number;
    }
    return seconds;
}

}  // namespace

void TakesPage::choose(const Path& take) {
    chosen_ = take;
    reader_.postLatest("take", [this, take] {
        try {
            read_.post({.file = take, .index = TakeIndex::of(take)}, 0);
        } catch (const Failure& failure) {
            read_.post({.file = take, .problem = failure.what()}, 0);
        }
    });
}

// The take that is being recorded grows, so it is read again whenever the page comes into view and when it ends.
void TakesPage::follow(const PanelFrame& frame) {
    if (export_) export_->poll();
    const bool wasShown = std::exchange(isShown_, frame.page == Page::Takes);
    if (!isShown_) preview_.reset();
    const Path recording = frame.show.recording;
    const Path before = std::exchange(lastRecording_, recording);
    if (!before.empty() && recording != before) chosen_ = before;
    if (!isShown_ || (wasShown && recording == before)) return;

    reader_.postLatest("list", [this] { takes_.set(ownTakes()); });
    if (!recording.empty() && chosen_.empty()) chosen_ = recording;
    if (!chosen_.empty()) choose(chosen_);
}

void TakesPage::takeWhatWasRead() {
    for (Read& read : read_.collect().items) {
        if (read.file != chosen_) continue;
        const bool hasNewMarks = read.index->marks.size() != take_.index->marks.size();
        if (read.file != take_.file || hasNewMarks || timeline_.part().high >= take_.index->seconds)
            timeline_.start(*read.index);
        take_ = std::move(read);
        preview_.reset();
    }
}

std::optional<double> TakesPage::progress() const {
    return export_ && export_->state() == ClipExport::State::Running ? std::optional(export_->progress())
                                                                     : std::nullopt;
}

void TakesPage::drawList(const PanelFrame& frame) {
    std::vector<Path> takes = takes_.get();
    for (const Path& other : {chosen_, frame.show.recording}) {
        if (!other.empty() && std::ranges::count(takes, other) == 0) takes.insert(takes.begin(), other);
    }
    if (chosen_.empty() && !takes.empty()) choose(takes.front());

    ui::partTitle("Takes");
    ui::alignRight({"Another file"});
    if (ui::button("Another file"))
        frame.files.show(FileDialog::Wanted::Take, "Choose a take", frame.show,
                         [this](const Path& take) { choose(take); });
    ImGui::BeginChild("list");
    for (const Path& take : takes) {
        const std::string title =
            printable(wordsForTimestamp(take.stem())) + (take == frame.show.recording ? ", running" : "");
        ImGui::PushID(take.c_str());
        if (ImGui::Selectable(ui::drawable(title).c_str(), take == chosen_)) choose(take);
        ui::name("take " + take.stem().string());
        ImGui::PopID();
    }
    ImGui::EndChild();
}

void TakesPage::drawPreview() {
    const Size size = kClipShapes.at(shape_).preview;
    if (!preview_ || preview_->size() != size) preview_.emplace(take_.file, size);
    preview_->show(timeline_.moment());

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room{ImGui::GetContentRegionAvail().x,
                      std::max(ImGui::GetContentRegionAvail().y - TakeTimeline::height(), em(4))};
    const ImVec2 fitted = ui::fitted(static_cast<float>(size.aspect()), room);
    const ImVec2 low{corner.x + (room.x - fitted.x) / 2, corner.y + (room.y - fitted.y) / 2};
    const ImVec2 high{low.x + fitted.x, low.y + fitted.y};
    const gl::Texture* texture = preview_->texture();
    ui::picture(texture != nullptr ? texture->name() : 0, size.aspect(), low, fitted);
    ImGui::GetWindowDrawList()->AddRect(low, high, ImGui::GetColorU32(ImGuiCol_Button));
    const std::string problem = preview_->problem();
    if (texture == nullptr || !problem.empty())
        ui::centredText(problem.empty() ? "Drawing, with what the show leaves over\u2026" : problem, corner,
                        {corner.x + room.x, corner.y + room.y}, ui::kLive);
    ImGui::Dummy(room);
    ui::name(preview_->isShowing(timeline_.moment()) ? "take preview" : "take preview, drawing");
}

Size TakesPage::sizeOfClip() const {
    const Size full = kClipShapes.at(shape_).size;
    const int thirds = kClipQualities.at(quality_).thirds;
    return {full.width * thirds / 3, full.height * thirds / 3};
}

void TakesPage::drawWishes(const PanelFrame& frame) {
    ui::heading("Shape");
    const float third = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    for (std::size_t shape = 0; shape < kClipShapes.size(); ++shape) {
        if (shape > 0) ImGui::SameLine();
        if (ui::lamp(kClipShapes.at(shape).name, shape == shape_, ui::kAccent, {third, em(2)})) shape_ = shape;
    }
    std::vector<std::string> qualities;
    std::ranges::transform(kClipQualities, std::back_inserter(qualities), &ClipQuality::name);
    ImGui::SetNextItemWidth(-1);
    quality_ = ui::combo("quality", qualities[quality_], qualities).value_or(quality_);

    ui::heading("Song");
    const std::string name = song_.empty() ? "Choose a song" : printable(song_.filename().string());
    if (ImGui::Button((ui::drawable(name) + "###song").c_str(), {song_.empty() ? -1 : -em(2.2F), 0}))
        frame.files.show(FileDialog::Wanted::Song, "Choose a song", frame.show,
                         [this](const Path& song) { song_ = song; });
    ui::name("song");
    if (song_.empty()) return ui::wrapped("A take holds no sound, so without a song the clip is silent.");
    ImGui::SameLine();
    if (ui::button("\u00d7", {-1, 0})) song_.clear();
    const std::string start = fmt::format("{:.0f}:{:04.1f}", std::floor(songStart_ / 60), std::fmod(songStart_, 60));
    if (const auto typed = frame.fields.text("song start", start, ParameterWidgets::caption("song from")))
        songStart_ = parseClock(*typed).value_or(songStart_);
    ui::help("The moment of the song at which the clip starts, such as 1:30");
}

void TakesPage::drawExport() {
    using State = ClipExport::State;
    const Range part = timeline_.part();
    ImGui::Dummy({0, em(0.6F)});
    if (export_ && export_->state() == State::Running) {
        const std::optional<double> left = export_->secondsLeft();
        const std::string words = export_->progress() == 0
                                      ? "Starting\u2026"
                                      : fmt::format("{:.0f}%{}", 100 * export_->progress(),
                                                    left ? ", " + ui::clockText(*left) + " left" : "");
        ui::meter(words, export_->progress(), ui::kAccent);
        ui::name(export_->progress() == 0 ? "export starting" : "export progress");
        if (ui::button("Cancel", {-1, 0})) export_->cancel();
        return ui::wrapped("It uses only what the show leaves over, and goes on if you quit.");
    }

    const bool hasTake = take_.index->seconds > 0;
    const std::string label = hasTake ? fmt::format("Export {:.0f} s", part.high - part.low) : "Export";
    ImGui::BeginDisabled(!hasTake);
    if (ui::lamp((label + "###export").c_str(), true, ui::kGood, {-1, em(2.4F)})) {
        const std::string name = take_.file.stem().string() + " " + kClipShapes.at(shape_).name;
        export_.emplace(ClipExport::Wish{.take = take_.file,
                                         .part = part,
                                         .size = sizeOfClip(),
                                         .framesASecond = kClipQualities.at(quality_).framesASecond,
                                         .song = song_,
                                         .songStart = songStart_,
                                         .name = name});
    }
    ui::name("Export");
    ImGui::EndDisabled();
    if (!export_ || export_->state() == State::Running) return;
    const State state = export_->state();
    if (state == State::Done) ui::wrapped("Saved as " + printable(shortPath(export_->file())), ui::kGood);
    if (state != State::Done)
        ui::wrapped(state == State::Cancelled ? "Cancelled." : "Not exported: " + export_->problem(), ui::kLive);
    ui::name(state == State::Done ? "exported" : "not exported");
}

void TakesPage::draw(const PanelFrame& frame) {
    takeWhatWasRead();
    ImGui::BeginChild("takes", {em(14), 0});
    drawList(frame);
    ImGui::EndChild();

    ImGui::SameLine(0, em(1));
    ImGui::BeginChild("take", {-em(18), 0}, false, ImGuiWindowFlags_NoScrollbar);
    if (chosen_.empty()) {
        ui::wrapped(
            "No takes yet. \"Record\", at the top, keeps all that you play. \"Mark\", or F11, marks a good moment. "
            "Come back here afterwards to make a clip of it.");
    } else if (take_.file != chosen_ || take_.index->seconds <= 0) {
        ui::wrapped(take_.file != chosen_   ? "Reading\u2026"
                    : take_.problem.empty() ? "This take holds no frame."
                                            : printable(take_.problem),
                    ui::kLive);
    } else {
        drawPreview();
        timeline_.draw(*take_.index);
    }
    ImGui::EndChild();

    ImGui::SameLine(0, em(1));
    ImGui::BeginChild("clip");
    drawWishes(frame);
    drawExport();
    ImGui::EndChild();
}

}  // namespace pvj
