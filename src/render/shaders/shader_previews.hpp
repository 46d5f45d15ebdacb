#pragma once

#include "render/shaders/drawn_picture.hpp"
#include "render/shaders/shader_cache.hpp"
#include "render/shaders/shader_instance.hpp"
#include "render/textures/picture_cache.hpp"

namespace pvj {

/// Small pictures of shaders at their defaults, in the GL context of the client that shows them. Effects and
/// transitions work on two shipped pictures. Asking for a preview is what keeps it.
class ShaderPreviews {
public:
    static constexpr Size kSize{240, 135};

    ShaderPreviews(const SourceProvider& provider, PictureCache& pictures, const ShaderCache::Live& live);

    /// Before each of the client's frames. It draws a few of those that the last one asked for.
    void update();
    /// Null until it has been drawn. Its bottom row is first. It stands still unless it is asked to move.
    const gl::Texture* find(const std::string& file, bool moves);
    /// Empty unless the shader has failed.
    std::string problemOf(const std::string& file) const;
    const std::array<std::string, 2>& samples() const { return samples_; }

private:
    struct Preview {
        std::unique_ptr<DrawnPicture> picture{};
        std::optional<ShaderInstance> instance{};
        double time = 0;
        bool isWanted = true, moves = false;
    };

    /// Returns false while a picture that it needs is loading.
    bool findImages(const ShaderFile& file, ShaderCall& call);
    /// Returns whether it drew.
    bool draw(const std::string& file, Preview& preview);

    Log quiet_{Log::Output::None};  ///< The show reports the problems of the shaders that it uses.
    PictureCache& pictures_;
    std::array<std::string, 2> samples_;
    ShaderCache cache_;
    ShaderTools tools_;
    std::map<std::string, Preview> previews_;
};

}  // namespace pvj
