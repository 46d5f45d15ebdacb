#pragma once

#include "gl/objects.hpp"

namespace pvj {

/// A copy of the largest of a picture's mipmaps that has at most so many pixels, with mipmaps of its own. The GPU makes
/// it. It binds the copy to unit 0.
gl::Texture smallerCopy(const gl::Texture& picture, std::size_t maxPixels);

}  // namespace pvj
