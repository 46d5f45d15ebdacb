#include "render/canvas.hpp"

#include <fmt/core.h>

#include "render/color_grade.hpp"

namespace pvj {
namespace {
constexpr int kBloomUnit = 1;
constexpr int kPaletteUnit = 2;
}  // namespace

CanvasReader::CanvasReader(ProgramCache& programs, const std::string& fragment, const std::string& defines) {
    for (std::size_t index = 0; index < programs_.size(); ++index) {
        programs_.at(index) = &programs.add(
            {.fragment = fragment,
             .defines = fmt::format("#define BLOOM {}\n#define PALETTE {}\n{}", index % 2, index / 2, defines),
             .samplers = {{"uBloom", kBloomUnit}, {"uPalette", kPaletteUnit}}});
    }
}

void Canvas::bindFor(const gl::Program& program) const {
    const double width = texture->size().width;
    const double height = texture->size().height;
    program.set("uSceneExtent",
                {used.width / width, used.height / height, (used.width - 0.5) / width, (used.height - 0.5) / height});
    program.setMat3("uGrade", gradeMatrix(grade));
    const bool keepsLeft = mirror == Mirror::Left || mirror == Mirror::TopLeft;
    const bool keepsTop = mirror == Mirror::Top || mirror == Mirror::TopLeft;
    program.set("uMirror", {keepsLeft ? 1.0 : 1e6, keepsTop ? 1.0 : -1e6});
    if (bloom != nullptr) bloom->bind(kBloomUnit);
    if (palette) {
        program.set("uPaletteShares", {saturate(palette->weight), palette->natural});
        program.set("uPaletteDarkest", {palette->darkest.r, palette->darkest.g, palette->darkest.b});
        palette->texture->bind(kPaletteUnit);
    }
    texture->bind(0);
}

}  // namespace pvj
