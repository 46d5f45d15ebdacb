#include "formats/state/take_shaders.hpp"

#include <fstream>
#include <limits>

#include "base/text.hpp"
#include "formats/state/state_json.hpp"
#include "isf/shader_file.hpp"

namespace pvj {

// JSON escapes every tab, so tabs can separate the fields.
std::string takeLine(const ShaderSource& shader) {
    return "g " + quotedText(shader.file) + "\t" + quotedText(shader.text) + "\t" + quotedText(shader.vertexFile) +
           "\t" + quotedText(shader.vertexText) + "\n";
}

ShaderVersion readShaderLine(std::string_view content) {
    std::vector<std::string> fields = split(std::string(content), '\t');
    if (fields.size() != 4) throw Failure("this shader is damaged");
    for (std::string& field : fields) {
        field = readQuotedText(field);
        if (field.size() > kMaxShaderBytes) throw Failure("this shader is larger than a shader's file may be");
    }
    return std::make_shared<const ShaderSource>(
        ShaderSource{.file = fields[0], .text = fields[1], .vertexFile = fields[2], .vertexText = fields[3]});
}

std::vector<ShaderVersion> firstShaderVersions(const Path& take) {
    std::vector<ShaderVersion> versions;
    TakeShaders seen;
    std::ifstream stream(take, std::ios::binary);
    for (; stream.good(); stream.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
        if (stream.peek() != 'g') continue;
        std::string line;
        for (stream.ignore(2); stream.peek() > 0 && stream.peek() != '\n' && line.size() < kLongestShaderLine;)
            line += static_cast<char>(stream.get());
        try {
            const ShaderVersion version = readShaderLine(line);
            if (!seen.holds(version->file) && seen.update(version)) versions.push_back(version);
        } catch (const Failure&) {
            break;
        }
    }
    return versions;
}

// The recorder calls this in every frame, so the texts are compared only when the pointers differ.
bool TakeShaders::update(const ShaderVersion& version) {
    ShaderVersion& inForce = versions_[version->file];
    if (inForce == version) return false;
    const bool isNew = !inForce || *inForce != *version;
    inForce = version;
    return isNew;
}

}  // namespace pvj
