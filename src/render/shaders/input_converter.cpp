#include "render/shaders/input_converter.hpp"

namespace pvj {

InputConverter::InputConverter(ProgramCache& programs) : program_(programs.add({.fragment = "shader_input.frag"})) {}

void InputConverter::convert(const PictureTexture& picture, const PictureFitting& fitting, GLuint framebuffer) const {
    const double toFillWidth = fitting.aspect / picture.aspect;
    const double height = fitting.isContained ? std::min(1.0, toFillWidth) : std::max(1.0, toFillWidth);
    const Point scale{toFillWidth / height, (picture.isBottomUp ? 1 : -1) / height};
    const Color& tint = fitting.tint;
    if (picture.texture.size().height > height * fitting.size.height) picture.updateMipmaps();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, fitting.size.width, fitting.size.height);
    glBindVertexArray(noAttributes_.name());
    picture.texture.bind(0);
    program_->use();
    program_->set("uMap", {scale.x, scale.y, 0.5 - scale.x / 2, 0.5 - scale.y / 2});
    program_->set("uTint", {tint.r * tint.a, tint.g * tint.a, tint.b * tint.a, tint.a});
    program_->set("uLast", {1, 1});
    program_->setInt("uIsOpaque", 0);
    program_.drawFullscreen();
}

void InputConverter::convert(const Canvas& canvas, bool isOpaque, const gl::RenderTarget& target) const {
    const double width = canvas.texture->size().width;
    const double height = canvas.texture->size().height;
    target.bind();
    glBindVertexArray(noAttributes_.name());
    canvas.texture->bind(0);
    program_->use();
    program_->set("uMap", {canvas.used.width / width, canvas.used.height / height, 0, 0});
    program_->set("uTint", {1, 1, 1, 1});
    program_->set("uLast", {(canvas.used.width - 0.5) / width, (canvas.used.height - 0.5) / height});
    program_->setInt("uIsOpaque", isOpaque ? 1 : 0);
    program_.drawFullscreen();
}

}  // namespace pvj
