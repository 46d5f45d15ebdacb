#include "render/outputs/mesh_texture.hpp"

namespace pvj {
namespace {

/// Where the vertices lie along a side that has so many of the mesh's points. Each of those points is a vertex. One
/// more lies past each end, so that the shader can smooth the picture's edge.
std::vector<double> stopsFor(int points) {
    constexpr int kFewestCells = 48;
    constexpr double kMargin = 0.01;
    const int cells = points < 2 ? 1 : (kFewestCells + points - 2) / (points - 1) * (points - 1);
    std::vector<double> stops{-kMargin};
    for (int stop = 0; stop <= cells; ++stop) stops.push_back(1.0 * stop / cells);
    stops.push_back(1 + kMargin);
    return stops;
}

Size verticesOf(const Mesh& mesh) {
    return {static_cast<int>(stopsFor(mesh.columns).size()), static_cast<int>(stopsFor(mesh.rows).size())};
}

}  // namespace

MeshTexture::MeshTexture(const Mesh& mesh) : mesh_(mesh), texture_(verticesOf(mesh), GL_RGBA32F) {
    const std::vector<double> across = stopsFor(mesh.columns);
    std::vector<float> texels;
    for (const double y : stopsFor(mesh.rows)) {
        for (const double x : across) {
            const Point bent = mesh.bend({x, y});
            for (const double number : {bent.x, bent.y, x, y}) texels.push_back(static_cast<float>(number));
        }
    }
    const Size size = texture_.size();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, texels.data());
}

}  // namespace pvj
