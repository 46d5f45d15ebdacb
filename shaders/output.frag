// The last pass, for frames that portal.frag cannot finish by itself: a lower render scale, or transparency.
#include "dither.glsl"

uniform sampler2D uScene;
uniform float uLevel;
uniform float uLeastAlpha;  // 1 unless the output keeps transparency
uniform vec2 uSceneExtent;  // the part of the texture that was drawn

in vec2 vUv;
out vec4 fragment;

void main() {
    vec2 lastTexel = uSceneExtent - 0.5 / vec2(textureSize(uScene, 0));
    vec4 color = textureLod(uScene, min(vUv * uSceneExtent, lastTexel), 0.0);
    fragment = vec4(color.rgb * uLevel + dither(), max(color.a, uLeastAlpha));
}
