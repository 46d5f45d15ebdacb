#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "gl/objects.hpp"

namespace pvj::gl {

struct ShaderText {
    std::string file;  ///< For error messages.
    std::string text;
    bool operator==(const ShaderText&) const = default;
};

struct CompileFailure : Failure {
    CompileFailure(const std::string& fileIn, const std::string& logIn)
        : Failure(fileIn + ": " + logIn), file(fileIn), log(logIn) {}
    std::string file;
    std::string log;  ///< The compiler's words.
};

/// Setting a uniform that the shader does not use does nothing. All setters need `use` first.
class Program {
public:
    /// Throws CompileFailure.
    Program(const ShaderText& vertex, const ShaderText& fragment);

    void use() const { glUseProgram(object_.name()); }
    /// A float, vec2, vec3 or vec4, by the number of values.
    void set(std::string_view name, std::initializer_list<double> values) const;
    void setInt(std::string_view name, int value) const;
    void setInts(std::string_view name, int x, int y) const;
    void setVec4s(std::string_view name, std::span<const float> values) const;
    /// Column by column.
    void setMat3(std::string_view name, std::span<const float, 9> values) const;

private:
    GLint location(std::string_view name) const;

    Object<ObjectKind::Program> object_;
    mutable std::map<std::string, GLint, std::less<>> locations_;
};

}  // namespace pvj::gl
