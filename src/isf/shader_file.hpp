#pragma once

#include <array>
#include <optional>

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "params/shader_values.hpp"
#include "picture/shader_source.hpp"

namespace pvj {

inline constexpr std::size_t kMaxShaderBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxShaderHeaderBytes = std::size_t{64} << 10U;
inline constexpr std::size_t kMaxShaderInputs = 128;
inline constexpr std::size_t kMaxShaderPasses = 32;
/// Image inputs, imported pictures and buffers together. OpenGL promises 16 texture units, and the host needs one.
inline constexpr std::size_t kMaxShaderPictures = 15;
inline constexpr int kMaxBufferSide = 8192;
/// All the buffers of one running shader.
inline constexpr std::size_t kMaxBufferBytes = std::size_t{768} << 20U;

enum class ShaderDialect { Isf, GlTransition, Shadertoy };

enum class InputType { Float, Int, Bool, Event, Point, IntPoint, Rgb, Color, Image, Wave, Spectrum };

/// One uniform that a performer or the show sets.
struct ShaderInput {
    std::string name;
    InputType type = InputType::Float;
    std::string label{};
    std::array<double, 4> start{};  ///< As many numbers count as the type has.
    /// Of a number or, for a point, of x and y. Unset where the file gives none.
    std::array<std::optional<Range>, 2> ranges{};
    std::vector<std::string> menuLabels{};  ///< Of an Int that is a menu. They differ in more than letter case.
    std::vector<double> menuValues{};       ///< One for each label.
    bool isInPixels = false;                ///< For a point without a range: the shader divides it by its size.
    int columns = 0;                        ///< Of a wave or a spectrum. 0 leaves that to the host.
    bool isDeclaredInCode = false;          ///< Otherwise the host declares the uniform.

    bool isSound() const { return type == InputType::Wave || type == InputType::Spectrum; }
    bool isSampler() const { return type == InputType::Image || isSound(); }
    bool isPoint() const { return type == InputType::Point || type == InputType::IntPoint; }
};

/// A picture that passes draw into and read.
struct ShaderBuffer {
    std::string name;
    bool isPersistent = false;
    bool isFloat = false;
    std::string width{}, height{};  ///< Formulas. Empty for the size of the output.
};

struct ShaderImport {
    std::string name;
    Path file;
    Position position{};  ///< In the shader.
};

/// GLSL as its author wrote it. Every line and column is where it is in the file.
struct ShaderStage {
    Path file;
    std::string text;  ///< With its comments. An ISF header, and all that stands before it, is blanked.
    std::string code;  ///< The same with the comments blanked.
};

/// A performer's shader, in any of the dialects, as plain data.
struct ShaderFile {
    ShaderDialect dialect = ShaderDialect::Isf;
    ShaderKind kind = ShaderKind::Generator;
    std::string description{};
    bool isSolid = false;  ///< A generator of one opaque colour, which needs only a single pixel.
    std::vector<ShaderInput> inputs{};
    std::vector<ShaderImport> imports{};
    std::vector<ShaderBuffer> buffers{};
    /// The buffer that each pass draws into, by index. There is at least one pass, and the last gives the picture.
    std::vector<std::optional<std::size_t>> passes{std::nullopt};
    ShaderStage fragment{};
    std::optional<ShaderStage> vertex{};
    ShaderVersion source{};  ///< What `loadShader` made this from.

    // The names of the inputs that the show fills. Empty where it has no such input.
    std::string pictureInput{};  ///< The picture under an effect, or the one that a transition leaves.
    std::string nextPictureInput{};
    std::string progressInput{};

    const Path& path() const { return fragment.file; }
    /// In any letter case. An exact spelling wins. Null if there is none.
    const ShaderInput* findInput(const std::string& name) const;
    bool listens() const;
    /// Whether a frame depends on those before it.
    bool remembers() const;
};

/// Reads a shader and its vertex shader. It needs no GL. Nothing if it has errors.
std::optional<ShaderFile> loadShader(const Path& file, Diagnostics& diagnostics);
/// The same for a version that was read earlier. It reads no file.
std::optional<ShaderFile> loadShader(const ShaderVersion& source, Diagnostics& diagnostics);
/// The same for the bytes of a fragment shader alone. It reads no file.
std::optional<ShaderFile> parseShader(const Path& file, std::string bytes, Diagnostics& diagnostics);

/// The files that are its vertex shader if they are there. The first wins.
std::array<Path, 2> vertexShaderFiles(const Path& fragment);

}  // namespace pvj
