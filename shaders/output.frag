// The last pass, for frames that portal.frag cannot finish by itself: a lower render scale, transparency, trails, a
// master grade, bloom, or a venue's projection. Positions count from the top left.
#include "canvas.glsl"
#include "dither.glsl"

uniform vec2 uPixel;
uniform float uLevel;
uniform float uLeastAlpha;  // 1 unless the output keeps transparency
uniform mat3 uToQuad;       // the output to the pinned quadrilateral
uniform mat3 uToCanvas;     // and that to the canvas
uniform vec4 uSoftEdges;    // left, right, top, bottom
uniform vec2 uTone;         // 1 / gamma, black level
uniform float uAspect;      // of the canvas

out vec4 fragment;

// 1 inside the unit square, falling to 0 over one pixel at its edge.
float inside(vec2 at) {
    vec2 pixels = min(at, 1.0 - at) / max(fwidth(at), 1e-7);
    return clamp(min(pixels.x, pixels.y) + 0.5, 0.0, 1.0);
}

float line(float offset, float pixels) {
    return clamp(pixels - abs(offset) / max(fwidth(offset), 1e-7), 0.0, 1.0);
}

// A grid and a circle for geometry, steps of grey for gamma and black level, and a colour in each corner for which
// way is up.
vec3 testCard(vec2 at) {
    vec2 centred = (at - 0.5) * vec2(uAspect, 1.0);
    vec3 color = vec3(mod(floor(centred.x * 8.0) + floor(centred.y * 8.0), 2.0) * 0.05 + 0.12);
    vec2 grid = abs(fract(centred * 8.0 + 0.5) - 0.5) / (8.0 * max(fwidth(centred), 1e-7));
    color = mix(color, vec3(0.55), clamp(1.0 - min(grid.x, grid.y), 0.0, 1.0));
    if (abs(centred.x) < 0.375 && abs(abs(centred.y) - 0.1875) < 0.0625) {
        float shade = floor((centred.x + 0.375) * 16.0) / 11.0;
        color = vec3(centred.y < 0.0 ? shade : shade * 0.11);
    }
    vec2 corner = min(at, 1.0 - at) * vec2(uAspect, 1.0);
    if (corner.x + corner.y < 0.125) {
        color = at.y < 0.5 ? (at.x < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0)) : (at.x < 0.5 ? vec3(1, 1, 0) : vec3(0, 0, 1));
    }
    float marks = max(line(length(centred) - 0.46, 1.5), max(line(centred.x, 1.2), line(centred.y, 1.2)));
    return mix(color, vec3(1.0), max(marks, step(min(corner.x, corner.y), 0.004)));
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
    vec4 fromEdges = vec4(quad.x, 1.0 - quad.x, quad.y, 1.0 - quad.y);
    vec4 edges = smoothstep(0.0, 1.0, fromEdges / max(uSoftEdges, 1e-5) + step(uSoftEdges, vec4(0.0)) * 1e4);
    color.rgb = max(mix(vec3(uTone.y), vec3(1.0), pow(color.rgb, vec3(uTone.x))), 0.0);
    color *= edges.x * edges.y * edges.z * edges.w * inside(quad) * inside(at);
#endif
    fragment = vec4(color.rgb * uLevel + dither(), max(color.a, uLeastAlpha));
}
