// One slice of the finished canvas on an output, blended with the neighbouring outputs, and masked. The result is
// premultiplied by how much of the pixel the slice covers.
#include "dither.glsl"
#include "light.glsl"
#include "projection.glsl"
#include "tone.glsl"

uniform sampler2D uCanvas;
uniform float uMipmap;
uniform bool uIsPixelForPixel;
uniform vec2 uCanvasEnd;  // the right and bottom edge of what there is to show
uniform bool uHasMasks;
uniform sampler2D uMasks;
uniform float uLevel;     // the master's, which the canvas has in it already
uniform bool uAdjusts;    // whether there is a tone, a soft edge or a flash limiter
uniform bool uLimitsFlashes;   // whether uFlashGain counts
uniform sampler2D uFlashGain;  // in the first texel's w: how far the flash limiter dims this output
uniform int uParts;       // of the blend. The first is this output's own
uniform vec4 uEdges[8];   // of each part's crop: left, right, top, bottom
uniform vec4 uSlopes[8];  // 1 / how far it fades in from each of those
uniform vec4 uBlend;      // the projectors' gamma; 1 / that; the light that one leaks at black; the most that light one place
uniform vec3 uMark;       // this output's colour on the test card
uniform vec4 uSliceColor;  // on the test card. Clear for an output without slices
uniform vec2 uSlicePixels;  // the slice's size, seen so that its picture is upright
uniform sampler2D uName;    // the slice's name, in white
uniform float uNameAspect;  // 0 while there is none

in vec4 vPlace;  // xy: in the pinned quadrilateral; zw: in the crop
in vec2 vAt;     // on the canvas
in vec3 vOnOutput;  // still to be divided by z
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

// A slice gets a tint, a line along its outermost pixels, and its name on a dark ground.
vec3 withSliceMarks(vec3 card) {
    vec2 fromMiddle = (vPlace.zw - 0.5) * uSlicePixels;
    vec2 fromEdges = uSlicePixels / 2.0 - abs(fromMiddle);
    float lineWidth = max(1.0, length(fwidth(fromMiddle)) * 0.7);
    vec3 color = mix(card, uSliceColor.rgb, min(fromEdges.x, fromEdges.y) < lineWidth ? 1.0 : 0.22);

    float height = min(uSlicePixels.y * 0.45, uSlicePixels.x * 0.85 / max(uNameAspect, 1e-3));
    vec2 inName = fromMiddle / (height * vec2(max(uNameAspect, 1e-3), 1.0)) + 0.5;
    float letters = texture(uName, inName).a;
    if (uNameAspect > 0.0 && least(vec4(inName, 1.0 - inName)) > 0.0) color = mix(color * 0.25, vec3(1.0), letters);
    return mix(card, color, uSliceColor.a);
}

vec3 canvasColor(vec2 at) {
    vec2 size = vec2(textureSize(uCanvas, 0));
    vec2 place = vec2(at.x, 1.0 - at.y);
    if (uIsPixelForPixel) return texelFetch(uCanvas, ivec2(clamp(place * size, vec2(0.0), size - 1.0)), 0).rgb;
    return textureLod(uCanvas, place, uMipmap).rgb;
}

void main() {
    vec2 at = vAt;
    // The picture ends where the quadrilateral or the crop does, over one pixel.
    float fromEdge = least(min(vPlace, 1.0 - vPlace));
    float covered = 1.0;
    vec4 pixel = fwidth(vPlace);
    if (fromEdge < 0.05) covered = clamp(least(min(vPlace, 1.0 - vPlace) / max(pixel, 1e-7)) + 0.5, 0.0, 1.0);
    // An edge that lies between two pixels is hard, whatever the rounding.
    if (abs(covered - 0.5) > 0.49) covered = round(covered);

#if TEST_CARD
    vec3 color = withSliceMarks(testCard(at)) * uLevel;
#else
    vec3 color = canvasColor(at);
#endif
    // A slice that is given in pixels may reach past the canvas.
    if (least(vec4(uCanvasEnd - at, 1.0, 1.0)) < 0.0) color = vec3(0.0);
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
    if (uHasMasks) color *= texture(uMasks, vec2(vOnOutput.x, vOnOutput.z - vOnOutput.y) / vOnOutput.z).r;
    fragment = vec4(color + dither(), 1.0) * covered;
}
