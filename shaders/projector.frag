// One output's part of the finished canvas, blended with its neighbours.
#include "dither.glsl"
#include "light.glsl"
#include "projection.glsl"
#include "tone.glsl"

uniform sampler2D uCanvas;
uniform float uMipmap;
uniform float uLevel;     // the master's, which the canvas has in it already
uniform bool uAdjusts;    // whether the output has a tone or soft edges
uniform bool uLimitsFlashes;   // whether uFlashGain counts
uniform sampler2D uFlashGain;  // in the first texel's w: how far the flash limiter dims this output's tone
uniform int uParts;       // of the blend. The first is this output's own
uniform vec4 uEdges[8];   // of each part's crop: left, right, top, bottom
uniform vec4 uSlopes[8];  // 1 / how far it fades in from each of those
uniform vec4 uBlend;      // the projectors' gamma; 1 / that; the light that one leaks at black; the most that light one place
uniform vec3 uMark;       // this output's colour on the test card

in vec4 vPlace;  // xy: in the pinned quadrilateral; zw: in the crop
in vec2 vAt;     // on the canvas
out vec4 fragment;

float least(vec4 numbers) {
    return min(min(numbers.x, numbers.y), min(numbers.z, numbers.w));
}

vec4 fromEdgesOf(int part, vec2 at) {
    return (at.xxyy - uEdges[part]) * vec4(1.0, -1.0, 1.0, -1.0);
}

// A part's claim to the light at a place: two parabolas that meet half way up each ramp. The claims of two facing ramps
// sum to one. It is never quite 0, so that it can be divided by.
float claim(int part, vec2 at) {
    vec4 past = clamp(fromEdgesOf(part, at) * uSlopes[part], 1e-3, 1.0) - 0.5;
    vec4 rise = 0.5 + 2.0 * past * (1.0 - abs(past));
    return rise.x * rise.y * rise.z * rise.w;
}

// x: this output's share of the light. Dividing by all the claims makes the shares sum to one however the crops lie.
// y: how many outputs light the place. Most pixels are lit by one, and the branches spare them the sums.
vec2 shareOfLight(vec2 at) {
    vec2 others = vec2(0.0);
    for (int part = 1; part < uParts; ++part) {
        if (least(fromEdgesOf(part, at)) >= 0.0) others += vec2(claim(part, at), 1.0);
    }
    if (others.y == 0.0) return vec2(1.0);
    float own = claim(0, at);
    return vec2(own / (own + others.x), others.y + 1.0);
}

// The overlap's outline and crosses in rings, which both neighbours draw at full strength, one in magenta and one in
// green. Where the two lie on each other they are white.
float overlapMarks(vec2 at) {
    vec2 cells = (at - 0.5) * vec2(uAspect, 1.0) * 8.0;
    vec2 fromCrossing = abs(fract(cells + 0.5) - 0.5);
    float pixel = max(fwidth(cells.y), 1e-7);
    float fromMark = min(min(fromCrossing.x, fromCrossing.y), abs(length(fromCrossing) - 0.25));
    for (int part = 0; part < uParts; ++part) {
        vec4 fromEdges = fromEdgesOf(part, at) * vec2(uAspect, 1.0).xxyy * 8.0;
        fromMark = min(fromMark, abs(min(min(fromEdges.x, fromEdges.y), min(fromEdges.z, fromEdges.w))) - pixel);
    }
    return clamp(1.2 - fromMark / pixel, 0.0, 1.0);
}

void main() {
    vec2 at = vAt;
    // The picture ends where the quadrilateral or the crop does, over one pixel.
    float fromEdge = least(min(vPlace, 1.0 - vPlace));
    float covered = 1.0;
    vec4 pixel = fwidth(vPlace);
    if (fromEdge < 0.05) covered = clamp(least(min(vPlace, 1.0 - vPlace) / max(pixel, 1e-7)) + 0.5, 0.0, 1.0);

#if TEST_CARD
    vec3 color = testCard(at) * uLevel;
#else
    vec3 color = textureLod(uCanvas, vec2(at.x, 1.0 - at.y), uMipmap).rgb;
#endif
    if (uAdjusts) {
        color = tonedAtLevel(color, uLevel);
        float gain = uLimitsFlashes ? texelFetch(uFlashGain, ivec2(0), 0).w : 1.0;
        if (gain < 1.0) color = fromLight(toLight(color) * gain);
        color *= softEdges(vPlace.xy);
    }

#if BLENDED
    vec2 share = shareOfLight(at);
    if (share.y > 1.0) color *= pow(share.x, uBlend.y);
    // Where fewer projectors leak light than in the fullest overlap, the signal makes up the difference.
    float missing = uBlend.z * (uBlend.w - share.y);
    if (missing > 0.0) color = pow(mix(pow(color, uBlend.xxx), vec3(1.0), min(missing / share.y, 1.0)), uBlend.yyy);
#if TEST_CARD
    color = mix(color, uMark * uLevel, overlapMarks(at) * step(1.5, share.y));
#endif
#endif
    fragment = vec4(color * covered + dither(), 1.0);
}
