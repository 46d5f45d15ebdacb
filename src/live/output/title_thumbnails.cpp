#include "live/output/title_thumbnails.hpp"

#include "live/output/patient_loader.hpp"
#include "show/titles/title_styles.hpp"

namespace pvj {
namespace {

/// It stands for the look. Both white letters and a dark plate can be seen on it.
constexpr Color kBehindTitles{0.17, 0.22, 0.33, 1};

}  // namespace

const TitleThumbnails::Made* TitleThumbnails::find(const TitleDescription& title) const {
    const auto found = std::ranges::find(made_, title, &Made::title);
    return found == made_.end() ? nullptr : &*found;
}

ShowView::PadPictures TitleThumbnails::of(const std::vector<TitleDescription>& titles) const {
    ShowView::PadPictures pictures;
    for (const TitleDescription& title : titles) {
        const Made* made = find(title);
        pictures.push_back(made != nullptr ? made->picture : nullptr);
    }
    return pictures;
}

void TitleThumbnails::want(const std::vector<TitleDescription>& titles, double aspect) {
    if (std::exchange(aspect_, aspect) != aspect) made_.clear();
    std::erase_if(made_, [&titles](const Made& made) { return std::ranges::find(titles, made.title) == titles.end(); });
    const auto lacking =
        std::ranges::find_if(titles, [this](const TitleDescription& title) { return find(title) == nullptr; });
    next_ = lacking == titles.end() ? std::nullopt : std::optional(*lacking);
}

void TitleThumbnails::askForPictures() {
    PatientLoader patient(textures_);
    portalsOfNext_ = next_ ? titlePortals(*next_, {}, aspect_, patient) : std::nullopt;
}

void TitleThumbnails::draw(Size canvas) {
    if (!next_ || !portalsOfNext_) return;
    FramePlan plan;
    plan.portals = *std::exchange(portalsOfNext_, std::nullopt);
    plan.background = kBehindTitles;
    plan.number = renderer_.freshNumber();
    made_.push_back({.title = *std::exchange(next_, std::nullopt),
                     .picture = renderer_.draw(textures_.prepareStill(plan), canvas)});
}

}  // namespace pvj
