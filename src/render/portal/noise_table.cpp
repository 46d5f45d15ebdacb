#include "render/portal/noise_table.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

constexpr int kPageCount = noise::kPages.width * noise::kPages.height;
constexpr std::size_t kMaxPagesInFlight = 48;

int pageLeft(int page) {
    return page % noise::kPages.width * noise::kPageTexels;
}
int pageBottom(int page) {
    return page / noise::kPages.width * noise::kPageTexels;
}

/// The first page under a span of texels, and how many there are, before wrapping.
std::pair<std::int64_t, std::int64_t> pagesUnder(double centre, double half, int pagesInPeriod) {
    const std::int64_t first = floorToInt((centre - half - 1) / noise::kPageTexels);
    const std::int64_t last = floorToInt((centre + half + 1) / noise::kPageTexels);
    return {first, std::min<std::int64_t>(last - first + 1, pagesInPeriod)};
}

}  // namespace

NoiseTable::NoiseTable(ProgramCache& programs)
    : sample_(programs.add({.fragment = "noise_sample.frag", .defines = defines()})),
      sharpen_(programs.add({.fragment = "noise_sharpen.frag"})),
      table_(noise::kTexels, GL_R16, GL_REPEAT),
      samples_({noise::kPageTexels + 2, noise::kPageTexels + 2}, GL_R16),
      filled_(kPageCount),
      readback_(kMaxPagesInFlight) {}

std::string NoiseTable::defines() {
    return fmt::format(
        "#define NOISE_ORIGIN vec2({}, {})\n#define NOISE_PERIOD vec2({}, {})\n#define NOISE_TEXELS_PER_UNIT {}.0\n",
        noise::kOriginX, noise::kOriginY, noise::kPeriod.width, noise::kPeriod.height, noise::kTexelsPerUnit);
}

bool NoiseTable::require(const Box& box) {
    if (firstUnfilled_ == kPageCount) return true;
    const auto [left, columns] = pagesUnder(box.x, box.halfWidth, noise::kPages.width);
    const auto [bottom, rows] = pagesUnder(box.y, box.halfHeight, noise::kPages.height);
    for (std::int64_t y = bottom; y < bottom + rows; ++y) {
        for (std::int64_t x = left; x < left + columns; ++x) {
            const std::int64_t page =
                wrapIndex(y, noise::kPages.height) * noise::kPages.width + wrapIndex(x, noise::kPages.width);
            if (!fill(static_cast<int>(page))) return false;
        }
    }
    return true;
}

void NoiseTable::fillAll() {
    for (; firstUnfilled_ < kPageCount; ++firstUnfilled_) fill(firstUnfilled_);
    while (!unread_.empty() || readback_.isReading()) {
        glFinish();
        collectBounds();
    }
}

void NoiseTable::forgetPagesIfEdited() {
    const int revisions = sample_.revision + sharpen_.revision;
    if (std::exchange(programRevisions_, revisions) == revisions) return;
    filled_.assign(kPageCount, false);
    firstUnfilled_ = 0;
    unread_.clear();
    readback_.clear();
    bounds_ = {};
}

void NoiseTable::workAhead(int pageAllowance) {
    forgetPagesIfEdited();
    allowance_ = pageAllowance + 1;
    while (firstUnfilled_ < kPageCount && filled_[firstUnfilled_]) ++firstUnfilled_;
    if (firstUnfilled_ < kPageCount) fill(firstUnfilled_);
}

// A page is sampled with a border of one texel, and then sharpened into the table, to make up for the blur of the
// bilinear lookup. Returns false if the page is missing and the allowance is used up.
bool NoiseTable::fill(int page) {
    if (filled_[page]) return true;
    if (allowance_ == 0) return false;
    --allowance_;
    filled_[page] = true;
    unread_.push_back(page);
    const double left = pageLeft(page);
    const double bottom = pageBottom(page);

    samples_.bind();
    sample_->use();
    sample_->set("uFirstTexel", {left, bottom});
    sample_.drawFullscreen();

    table_.bind();
    glViewport(pageLeft(page), pageBottom(page), noise::kPageTexels, noise::kPageTexels);
    samples_.texture().bind(0);
    sharpen_->use();
    sharpen_->set("uFirstTexel", {left, bottom});
    sharpen_.drawFullscreen();
    return true;
}

void NoiseTable::collectBounds() {
    for (const auto& [page, texels] : readback_.collect())
        bounds_.learnPage(page.x / noise::kPageTexels, page.y / noise::kPageTexels, texels.get());
    if (unread_.empty() && !readback_.isReading()) readback_.clear();
    for (; !unread_.empty() && readback_.hasFreeBuffer(); unread_.pop_front()) {
        table_.bind();
        readback_.start({.x = pageLeft(unread_.front()),
                         .y = pageBottom(unread_.front()),
                         .size = {noise::kPageTexels, noise::kPageTexels},
                         .format = GL_RED,
                         .type = GL_UNSIGNED_SHORT,
                         .bytesPerPixel = 2});
    }
}

}  // namespace pvj
