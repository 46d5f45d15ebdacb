#pragma once

#include "session/remote_status.hpp"

namespace pvj {

/// A QR code as lines of text, two rows of squares to a line. The light squares are the ones that are drawn, which
/// suits a dark terminal. With `setsColors` the code is right on any.
std::string terminalCodeOf(const QrCode& code, bool setsColors);

}  // namespace pvj
