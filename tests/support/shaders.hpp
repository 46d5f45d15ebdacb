#pragma once

#include "support/rig.hpp"

namespace pvj::test {

inline constexpr const char* kPictureInput = R"({"NAME": "inputImage", "TYPE": "image"})";

/// `inputs` and `more` are JSON: entries of INPUTS, and further keys of the header. `body` is that of main.
inline std::string isfText(const std::string& inputs, const std::string& body, const std::string& more = "") {
    return "/*{\"INPUTS\": [" + inputs + "],\n" + more + "}*/\nvoid main() {\n" + body + "\n}\n";
}

inline std::string effectText(const std::string& inputs, const std::string& body, const std::string& more = "") {
    return isfText(kPictureInput + (inputs.empty() ? "" : ", " + inputs), body, more);
}

/// The next picture comes in from the left.
inline constexpr const char* kWipeText = R"(uniform float edge; // = 0.0
vec4 transition(vec2 uv) { return uv.x < progress + edge ? getToColor(uv) : getFromColor(uv); })";

}  // namespace pvj::test
