// One texel of the pictures' lights. The pictures of a crossfade are added up in it.
#include "picture_light.glsl"

uniform sampler2D uPicture;
uniform float uWeight;
out vec4 fragment;

void main() {
    fragment = vec4(lightOf(uPicture), 1.0) * uWeight;
}
