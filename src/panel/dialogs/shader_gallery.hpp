#pragma once

#include "isf/shader_catalog.hpp"
#include "panel/widgets/thumbnails.hpp"

namespace pvj {

/// The dialog that offers the shipped and the user's shaders of one kind, each with a preview.
class ShaderGallery {
public:
    /// It gets the shader's file, or nothing for a dissolve.
    using Choose = std::function<void(const std::string& file)>;

    ShaderGallery(Thumbnails& thumbnails, Log& log) : thumbnails_(thumbnails), reader_(log) {}

    /// The folders are read anew each time, on a worker.
    void show(ShaderKind kind, Choose choose);
    void draw();

private:
    struct Offer {
        std::string name, file, description;
    };
    std::vector<Offer> offers() const;
    /// Returns whether it was clicked.
    bool drawOffer(const Offer& offer, float width);
    void drawOffers();

    Thumbnails& thumbnails_;
    ShaderKind kind_ = ShaderKind::Effect;
    Choose choose_;
    bool opening_ = false;
    std::array<char, 64> search_{};
    std::vector<ListedShader> listed_;
    Mailbox<std::vector<ListedShader>> listings_{0};
    WorkerPool reader_;
};

}  // namespace pvj
