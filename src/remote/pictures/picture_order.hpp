#pragma once

#include <variant>

#include "gl/fence.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

/// What a picture for the phones is made of: a texture of a view, or a file, text or shader of the set.
using PictureOrigin = std::variant<std::shared_ptr<const gl::FencedTexture>, SourceSpec>;

/// Turns pictures into JPEGs. No call waits. Each order that is not cancelled is answered some time later.
class PictureOrders {
public:
    virtual ~PictureOrders() = default;
    /// `name` comes back with the answer.
    virtual void order(const std::string& name, PictureOrigin origin) = 0;
    virtual void cancel(const std::string& name) = 0;
};

}  // namespace pvj
