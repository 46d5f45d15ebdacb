// The last pass, for frames that portal.frag cannot finish by itself: a lower render scale, transparency, trails, a
// master grade, bloom, a palette, or a venue's projection. Positions count from the top left.
#include "palette.glsl"
#include "canvas.glsl"
#include "dither.glsl"
#include "projection.glsl"
#include "tone.glsl"

uniform vec2 uPixel;
uniform float uLevel;
uniform float uLeastAlpha;  // 1 unless the output keeps transparency
uniform mat3 uToQuad;       // the output to the pinned quadrilateral
uniform mat3 uToCanvas;     // and that to the canvas

out vec4 fragment;

// 1 inside the unit square, falling to 0 over one pixel at its edge.
float inside(vec2 at) {
    vec2 pixels = min(at, 1.0 - at) / max(fwidth(at), 1e-7);
    return clamp(min(pixels.x, pixels.y) + 0.5, 0.0, 1.0);
}

void main() {
    vec2 uv = gl_FragCoord.xy * uPixel;
#if PROJECTED
    vec3 pinned = uToQuad * vec3(uv.x, 1.0 - uv.y, 1.0);
    vec2 quad = pinned.xy / max(pinned.z, 1e-6);
    vec2 at = (uToCanvas * vec3(quad, 1.0)).xy;
    uv = vec2(at.x, 1.0 - at.y);
#endif

#if TEST_CARD
    vec4 color = vec4(testCard(at), 1.0);
#else
    vec4 color = canvasAt(uv);
#endif

#if PROJECTED
    color.rgb = toned(color.rgb);
    color *= softEdges(quad) * inside(quad) * inside(at);
#endif
    fragment = vec4(color.rgb * uLevel + dither(), max(color.a, uLeastAlpha));
}
