#pragma once

#include "render/outputs/finished_canvas.hpp"
#include "render/outputs/mask_texture.hpp"
#include "render/outputs/mesh_texture.hpp"
#include "venue/edge_blend.hpp"

namespace pvj {

/// Takes the finished canvas to each output of a venue, slice by slice: crop, fit, tone, blend, mesh, corner pin and
/// masks. `draw` works in every context that shares with the one that made this, and all else only in that one.
class ProjectorPass {
public:
    explicit ProjectorPass(ProgramCache& programs);

    /// Before the draws of each frame. `windows` has a size for each of `outputsOf(venue)`.
    void useVenue(const Venue& venue, const std::vector<Size>& windows, Size canvas);
    /// For the test card, which names each slice. The first is for before the cache's update, and the second for after.
    static void requestNames(const Venue& venue, PictureLoader& loader);
    void takeNames(const PictureCache& pictures);
    std::optional<std::size_t> outputNamed(const std::string& name) const;
    /// Whether that output shrinks the canvas so far that fine lines would shimmer.
    bool needsMipmaps(std::size_t output) const;

    /// Once a frame, after the canvas is drawn. A crop, a slice or a tone can make a flash of what was harmless on the
    /// canvas. So each output is measured again as it is shown, and `draw` dims it by what is found.
    void measureFlashes(const FinishedCanvas& canvas, const FinishedCanvas::Format& format);
    /// Over all of the bound framebuffer, which has that size. It needs any vertex array bound.
    void draw(const FinishedCanvas& canvas, std::size_t output, Size size, bool testCard) const;

private:
    /// What the shaders are told of one slice.
    struct DrawnSlice {
        std::string name;
        Crop crop;
        Projection projection;  ///< With the output's tone, and the crop as its canvas.
        Size size;              ///< On the window, in pixels.
        double mipmap = 0;
        bool isPixelForPixel = false;
        bool fillsWholePixels = false;
        const PictureTexture* namePicture = nullptr;
    };
    struct DrawnOutput {
        std::string name{};
        Size window{};
        EdgeBlend blend{};
        std::vector<DrawnSlice> slices{};
        std::vector<MeshTexture> meshes{};  ///< One for each slice.
        MaskTexture masks;
        std::unique_ptr<FlashLimiter> limiter{};
    };
    /// How one drawing of an output differs from another.
    struct View {
        Size size;
        Crop part{};  ///< Of the output.
        bool testCard = false;
        bool isMeasured = false;  ///< By the flash limiter, which must see single pixels, and see them undimmed.
    };

    static DrawnSlice drawnSliceOf(const VenueOutput& output, const Slice& slice, OutputSizes sizes);
    static Crop litPartOf(const DrawnOutput& output);
    /// Whether that view shows the canvas's own colours, in boxes of whole pixels.
    static bool isPlainCopy(const DrawnOutput& output, const View& view);
    static bool slicesTileWindow(const DrawnOutput& output);
    void copySlices(const FinishedCanvas& canvas, const DrawnOutput& output) const;
    void drawView(const FinishedCanvas& canvas, const DrawnOutput& output, const View& view) const;

    ProgramCache& programs_;
    const CachedProgram &plain_, &blended_, &plainCard_, &blendedCard_, &copy_;
    gl::Sampler unfiltered_;
    std::vector<DrawnOutput> outputs_;
    std::unique_ptr<gl::RenderTarget> measured_;
    gl::VertexArray noAttributes_;
};

}  // namespace pvj
