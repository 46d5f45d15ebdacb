#include "gl/program.hpp"

#include <array>

#include "base/text.hpp"

namespace pvj::gl {
namespace {

using InfoLog = std::array<char, 32768>;

void attach(GLuint program, GLenum stage, const ShaderText& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    InfoLog log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lives on for as long as the program does.
    if (compiled == 0) throw CompileFailure(source.file, std::string(trim(log.data())));
}

}  // namespace

Program::Program(const ShaderText& vertex, const ShaderText& fragment) {
    attach(object_.name(), GL_VERTEX_SHADER, vertex);
    attach(object_.name(), GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(object_.name());
    GLint linked = 0;
    InfoLog log{};
    glGetProgramiv(object_.name(), GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(object_.name(), static_cast<GLsizei>(log.size()), nullptr, log.data());
    if (linked == 0) throw CompileFailure(fragment.file, std::string(trim(log.data())));
}

GLint Program::location(std::string_view name) const {
    const auto known = locations_.find(name);
    if (known != locations_.end()) return known->second;
    const std::string text(name);
    return locations_[text] = glGetUniformLocation(object_.name(), text.c_str());
}

void Program::set(std::string_view name, std::initializer_list<double> values) const {
    std::array<float, 4> floats{};
    std::ranges::transform(values, floats.begin(), [](double value) { return static_cast<float>(value); });
    const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    setters.at(values.size() - 1)(location(name), 1, floats.data());
}

void Program::setInt(std::string_view name, int value) const {
    glUniform1i(location(name), value);
}

void Program::setInts(std::string_view name, int x, int y) const {
    glUniform2i(location(name), x, y);
}

void Program::setVec4s(std::string_view name, std::span<const float> values) const {
    glUniform4fv(location(name), static_cast<GLsizei>(values.size() / 4), values.data());
}

void Program::setMat3(std::string_view name, std::span<const float, 9> values) const {
    glUniformMatrix3fv(location(name), 1, GL_FALSE, values.data());
}

}  // namespace pvj::gl
