#include "render/shader_library.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

const std::string& fileNamed(const ShaderFiles& files, const std::string& name) {
    const auto found = files.find(name);
    if (found == files.end()) throw Failure("there is no shader file " + name);
    return found->second;
}

}  // namespace

// #line keeps the compiler's line numbers true. It calls the file itself 0 and an included one 1.
gl::ShaderText assembleShader(const ShaderFiles& files, const std::string& name, const std::string& defines) {
    constexpr std::string_view kInclude = "#include \"";
    gl::ShaderText shader{name, "#version 330 core\n" + defines + "#line 1 0\n"};
    int lineNumber = 0;
    for (const std::string& line : split(fileNamed(files, name), '\n')) {
        ++lineNumber;
        if (line.starts_with(kInclude)) {
            const std::string included = line.substr(kInclude.size(), line.rfind('"') - kInclude.size());
            shader.text += fmt::format("#line 1 1\n{}\n#line {} 0\n", fileNamed(files, included), lineNumber + 1);
            shader.file += fmt::format(" (source 1 is {})", included);
        } else {
            shader.text += line + '\n';
        }
    }
    return shader;
}

ShaderFiles builtInShaders() {
    return {
#include "built_in_shaders.inc"
    };
}

}  // namespace pvj
