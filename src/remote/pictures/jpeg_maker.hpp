#pragma once

#include <map>

#include "picture/poster_provider.hpp"
#include "remote/pictures/picture_order.hpp"
#include "render/shaders/shader_previews.hpp"

namespace pvj {

/// Reads the views' small pictures back and loads posters of clips, in a GL context of its own, as the panel does. So
/// the engine does no more for a phone than for the panel. It lives on one thread, and may wait there.
class JpegMaker : public PictureOrders {
public:
    struct Parts {
        std::function<std::shared_ptr<void>()> lendContext;  ///< One that shares with the engine's.
        const SourceProvider& provider;
        FileWatcher& watcher;
    };
    /// The JPEG is empty for a picture that cannot be read.
    using Deliver = std::function<void(const std::string& name, std::string jpeg)>;

    /// Throws Failure if there is no context.
    JpegMaker(const Parts& parts, Deliver deliver);

    void order(const std::string& name, PictureOrigin origin) override { orders_[name] = std::move(origin); }
    void cancel(const std::string& name) override { orders_.erase(name); }
    /// Returns the seconds until the next call, or nothing while there are no orders.
    std::optional<double> tick(double now);

private:
    enum class Rows { TopFirst, BottomFirst };

    /// Nothing while the picture is not there yet.
    std::optional<std::string> jpegOf(const PictureOrigin& origin);
    std::optional<std::string> posterOf(const SourceSpec& source);
    std::string readBack(const gl::Texture& texture, Rows rows);

    std::shared_ptr<void> context_;  ///< First, so that it outlives every GL object here.
    Deliver deliver_;
    Log quiet_{Log::Output::None};  ///< The show reports a broken file when its turn comes.
    PosterProvider posters_;
    PictureCache pictures_;
    ShaderPreviews shaders_;
    gl::Framebuffer source_;
    std::unique_ptr<gl::RenderTarget> small_;
    std::map<std::string, PictureOrigin> orders_;
};

}  // namespace pvj
