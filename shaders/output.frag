// The last pass, for frames that portal.frag cannot finish by itself: a lower render scale, transparency,
// trails, or a master grade.
#include "dither.glsl"

uniform sampler2D uScene;
uniform mat3 uGrade;
uniform float uLevel;
uniform float uLeastAlpha;  // 1 unless the output keeps transparency
uniform vec2 uSceneExtent;  // the part of the texture that was drawn

in vec2 vUv;
out vec4 fragment;

void main() {
    vec2 lastTexel = uSceneExtent - 0.5 / vec2(textureSize(uScene, 0));
    vec4 color = textureLod(uScene, min(vUv * uSceneExtent, lastTexel), 0.0);
    fragment = vec4(clamp(uGrade * color.rgb, 0.0, 1.0) * uLevel + dither(), max(color.a, uLeastAlpha));
}
