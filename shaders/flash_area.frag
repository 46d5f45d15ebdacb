// Counts the area that flashes, as WCAG 2.3.1 does, one STEP a pass.
//
// It follows 96 by 96 single pixels, scattered over the frame. They are not averaged, so a pattern cannot cancel itself.
// A pixel flashes while it has risen four times within a second, in luminance or in saturated red. A window is a third
// of the frame's width and height. The result is the highest of eight gains at which no window flashes on more than a
// fifth of its area. WCAG allows a quarter; the rest covers the gaps between pixels and between windows.
#include "light.glsl"

uniform sampler2D uInput;  // what the step before made
// Three panes side by side, with a texel a pixel in each. The first holds the last extreme of luminance, 1 while that
// rises, and the same two for red. The others hold the seconds since the last four rises of each, the newest first.
uniform sampler2D uState;
uniform sampler2D uGain;  // in w: the gain that the frame is shown at
uniform float uSeconds;

out vec4 fragment;

const int kPixels = 96;  // along each side
const int kBlocks = 24;
const int kWindowBlocks = 8;
const int kWindows = kBlocks - kWindowBlocks + 1;
const int kGains = 8;
const float kLargestShare = 0.2;
const float kSecond = 1.04;
// A little under the 10% of luminance and the 20 in 320 of red at which WCAG counts a change.
const vec2 kChange = vec2(0.09, 0.056);

// The lowest is below both thresholds, so that nothing can rise at it.
float gainAt(int index) {
    return index == 0 ? 1.0 : pow(0.65, float(index));
}

vec4 pane(int index, ivec2 pixel) {
    return texelFetch(uState, pixel + ivec2(index * kPixels, 0), 0);
}

// For luminance and for red: how far the level has moved on from its extreme, in the direction that it was going.
vec2 onward(vec4 turns, vec2 level) {
    return (level - turns.xz) * (turns.yw * 2.0 - 1.0);
}

bvec2 rises(vec4 turns, vec2 level) {
    return greaterThan((level - turns.xz) * (1.0 - turns.yw), kChange);
}

vec4 agesAfter(vec4 ages, bool hasRisen) {
    ages = min(ages + uSeconds, 10.0);
    return hasRisen ? vec4(0.0, ages.xyz) : ages;
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    fragment = vec4(0.0);
#if STEP == 0  // The luminance and the red of each pixel.
    vec2 scatter = fract(vec2(here.x * 37 + here.y * 101) * vec2(0.75487767, 0.56984029));
    vec2 place = (vec2(here) + scatter) / float(kPixels) * vec2(textureSize(uInput, 0));
    vec3 color = texelFetch(uInput, min(ivec2(place), textureSize(uInput, 0) - 1), 0).rgb;
    vec3 light = toLight(color);
    fragment.xy = vec2(luminance(light), max(light.r - light.g - light.b, 0.0));
#elif STEP == 1  // The share of each block that would flash. There is a pane for each four gains.
    const int kSide = kPixels / kBlocks;
    for (int index = 0; index < kSide * kSide; ++index) {
        ivec2 pixel = ivec2(here.x % kBlocks, here.y) * kSide + ivec2(index % kSide, index / kSide);
        vec2 level = texelFetch(uInput, pixel, 0).xy;
        vec4 turns = pane(0, pixel), lightAges = pane(1, pixel), redAges = pane(2, pixel);
        for (int gain = 0; gain < 4; ++gain) {
            bvec2 hasRisen = rises(turns, level * gainAt(here.x / kBlocks * 4 + gain));
            float fourthRise = min(agesAfter(lightAges, hasRisen.x).w, agesAfter(redAges, hasRisen.y).w);
            if (fourthRise < kSecond) fragment[gain] += 1.0 / float(kSide * kSide);
        }
    }
#elif STEP == 2  // The same for each window.
    ivec2 corner = ivec2(here.x / kWindows * kBlocks + here.x % kWindows, here.y);
    for (int index = 0; index < kWindowBlocks * kWindowBlocks; ++index) {
        fragment += texelFetch(uInput, corner + ivec2(index % kWindowBlocks, index / kWindowBlocks), 0);
    }
    fragment /= float(kWindowBlocks * kWindowBlocks);
#elif STEP == 3  // The highest gain that every window allows.
    vec4 worst[2] = vec4[2](vec4(0.0), vec4(0.0));
    for (int index = 0; index < kWindows * kWindows; ++index) {
        ivec2 window = ivec2(index % kWindows, index / kWindows);
        worst[0] = max(worst[0], texelFetch(uInput, window, 0));
        worst[1] = max(worst[1], texelFetch(uInput, window + ivec2(kWindows, 0), 0));
    }
    fragment.x = gainAt(kGains - 1);
    for (int gain = kGains - 1; gain >= 0; --gain) {
        if (worst[gain / 4][gain % 4] <= kLargestShare) fragment.x = gainAt(gain);
    }
#else  // The state, after the frame was shown.
    ivec2 pixel = ivec2(here.x % kPixels, here.y);
    int index = here.x / kPixels;
    vec2 level = texelFetch(uInput, pixel, 0).xy * texelFetch(uGain, ivec2(0), 0).w;
    vec4 turns = pane(0, pixel);
    if (index == 0) {
        vec2 moved = onward(turns, level);
        vec2 hasTurned = vec2(lessThan(moved, -kChange));
        fragment.xz = mix(turns.xz, level, max(hasTurned, step(0.0, moved)));
        fragment.yw = abs(turns.yw - hasTurned);
    } else {
        fragment = agesAfter(pane(index, pixel), rises(turns, level)[index - 1]);
    }
#endif
}
