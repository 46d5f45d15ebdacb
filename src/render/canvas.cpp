#include "render/canvas.hpp"

#include <fmt/core.h>

#include "render/color_grade.hpp"

namespace pvj {
namespace {
constexpr int kBloomUnit = 1;
}

ProgramSpec Canvas::readerSpec(std::string fragment, bool withBloom, const std::string& defines) {
    return {.fragment = std::move(fragment),
            .defines = fmt::format("#define BLOOM {:d}\n{}", withBloom, defines),
            .samplers = {{"uBloom", kBloomUnit}}};
}

void Canvas::bindFor(const gl::Program& program) const {
    const double width = texture->size().width;
    const double height = texture->size().height;
    program.set("uSceneExtent",
                {used.width / width, used.height / height, (used.width - 0.5) / width, (used.height - 0.5) / height});
    program.setMat3("uGrade", gradeMatrix(grade));
    if (bloom != nullptr) bloom->bind(kBloomUnit);
    texture->bind(0);
}

}  // namespace pvj
