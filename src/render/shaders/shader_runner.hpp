#pragma once

#include "render/shaders/drawn_picture.hpp"
#include "render/shaders/input_converter.hpp"
#include "render/shaders/shader_host.hpp"
#include "render/shaders/shader_instance.hpp"
#include "render/textures/picture_cache.hpp"

namespace pvj {

/// The pictures and buffers of all the running shaders of one look.
inline constexpr std::size_t kMaxShaderMemory = std::size_t{2} << 30U;

/// Runs the shaders of one look, and keeps their instances and pictures from frame to frame. Each is known by a key,
/// and goes when no frame asks for it any more.
class ShaderRunner {
public:
    /// One run of a shader of the plan.
    struct Job {
        const ShaderRun& run;
        std::string key;
        Size size;
        bool isGenerator = false;
        // What the show itself gives an effect or a transition.
        const gl::Texture* picture = nullptr;
        const gl::Texture* nextPicture = nullptr;
        double progress = 0;
    };

    explicit ShaderRunner(ProgramCache& programs) : converter_(programs) {}

    /// Once a frame, before the others.
    void beginFrame();
    /// Returns whether it has drawn. A shader that fails is bypassed from then on. Throws Failure if there is no room
    /// for a new one.
    bool run(const TexturedPlan& frame, const Job& job, const ShaderFinish& finish);
    /// The picture that is kept under that key. Throws Failure if there is no room.
    DrawnPicture& pictureFor(const std::string& key, Size size);
    /// The picture as a shader reads it. It is converted again only when it has changed.
    const gl::Texture& asInput(const std::string& key, const PictureTexture& picture, const PictureFitting& fitting);
    /// For a Shadertoy: brings the mipmaps of a picture that is kept here up to date. Returns false for any other.
    bool updateMipmapsOf(const gl::Texture& texture);
    const InputConverter& converter() const { return converter_; }

private:
    /// What a converted picture was made from.
    struct Original {
        std::uint64_t serial = 0;
        PictureFitting fitting;
        bool operator==(const Original&) const = default;
    };
    struct KeptPicture {
        DrawnPicture drawn;
        std::optional<Original> original{};
        int idleFrames = 0;
    };
    struct KeptInstance {
        ShaderInstance instance;
        bool isUsed = true;  ///< In this frame.
        std::unique_ptr<gl::RenderTarget> mipmappedInput{};
    };

    std::size_t bytes() const;
    void requireRoom();
    KeptPicture& keptPicture(const std::string& key, Size size);
    void giveMipmaps(ShaderCall& call, const Job& job, KeptInstance& kept, const ShaderTools& tools);
    ShaderCall callFor(const TexturedPlan& frame, const Job& job, const ShaderFile& file);

    InputConverter converter_;
    std::map<std::string, KeptPicture> pictures_;
    std::map<std::string, KeptInstance> instances_;
};

}  // namespace pvj
