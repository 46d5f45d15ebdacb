// A decoded frame to an upright, premultiplied sRGB picture.
//
// It is compiled in variants:
//   TAPS       samples a side for each pixel; more than 1 where the picture is smaller than the frame
//   IN_LIGHT   1 where the colours have to pass through linear light: HDR, and gamuts wider than sRGB
#include "light.glsl"

uniform sampler2D uPlane0, uPlane1, uPlane2, uAlphaPlane;
uniform int uLayout;  // VideoFrame::Layout
uniform bool uHasChromaPairs, uHasAlphaPlane, uIsPremultiplied;
uniform vec4 uTurn;       // picture to frame, about the centre
uniform vec2 uOrigin;     // where the frame starts in a plane
uniform vec2 uExtent;     // the share of a plane that the frame fills
uniform vec2 uFootprint;  // how far the taps spread, in the picture
uniform vec4 uGain, uOffset;  // stored Y, U, V and alpha to their own ranges
uniform mat3 uMatrix;         // from there to RGB
uniform int uTransfer;        // ColorCoding::Transfer
uniform bool uConstantLuminance;
uniform mat3 uGamut;  // linear light, to the primaries of sRGB

in vec2 vUv;
out vec4 fragment;

const int YUV = 1, SCALED_YCOCG = 2, GRAY = 3;
const int LINEAR = 1, HLG = 2, PQ = 3;
const vec3 BT2020_LUMA = vec3(0.2627, 0.678, 0.0593);
// Nits. ITU-R BT.2408 puts white paper and titles here.
const float WHITE = 203.0;

// Hap Q keeps Co, Cg, their scale and Y in the four channels. Whole steps are what FFmpeg computes with.
vec3 fromScaledYCoCg(vec4 texel) {
    vec4 steps = floor(texel * 255.0 + 0.5);
    vec2 chroma = trunc((steps.xy - 128.0) / (floor(steps.z / 8.0) + 1.0) * 1.0001);
    return (steps.w + vec3(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y)) / 255.0;
}

vec4 codedColor(vec2 at) {
    vec2 uv = uOrigin + (mat2(uTurn) * (at - 0.5) + 0.5) * uExtent;
    vec4 color = texture(uPlane0, uv);
    if (uLayout == YUV) {
        vec3 yuv = vec3(color.r, texture(uPlane1, uv).rg);
        if (!uHasChromaPairs) yuv.z = texture(uPlane2, uv).r;
        color.rgb = uMatrix * (yuv * uGain.xyz + uOffset.xyz);
    } else if (uLayout == SCALED_YCOCG) {
        color = vec4(fromScaledYCoCg(color), 1.0);
    } else if (uLayout == GRAY) {
        color.rgb = color.rrr;
    }
    if (uHasAlphaPlane) color.a = texture(uAlphaPlane, uv).r * uGain.w;
    return color;
}

#if IN_LIGHT
// In BT.2020's constant luminance, green is found in linear light, on the camera's own curve.
vec3 fromConstantLuminance(vec3 yuv) {
    vec2 redBlue = yuv.x + yuv.zy * mix(vec2(1.7184, 1.9404), vec2(0.9936, 1.5816), step(0.0, yuv.zy));
    vec3 coded = clamp(vec3(redBlue.x, yuv.x, redBlue.y), 0.0, 1.0);
    vec3 light = mix(coded / 4.5, pow((coded + 0.0993) / 1.0993, vec3(1.0 / 0.45)), step(0.0812, coded));
    float green = max(light.y - dot(light.xz, BT2020_LUMA.xz), 0.0) / BT2020_LUMA.y;
    return vec3(coded.x, green < 0.0181 ? 4.5 * green : 1.0993 * pow(green, 0.45) - 0.0993, coded.z);
}

// The curves of ITU-R BT.2100. HLG is shown as on a display of 1,000 nits. Its gamma of 1.2 acts on each channel and
// not on luminance, as in FFmpeg's zscale, so that a clip looks as its converted copy does.
vec3 hlgNits(vec3 coded) {
    vec3 scene = mix(coded * coded / 3.0, (exp((coded - 0.55991073) / 0.17883277) + 0.28466892) / 12.0, step(0.5, coded));
    return 1000.0 * pow(scene, vec3(1.2));
}

vec3 pqNits(vec3 coded) {
    vec3 root = pow(coded, vec3(1.0 / 78.84375));
    return 10000.0 * pow(max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root), vec3(1.0 / 0.1593017578125));
}

// Light up to the knee stays as it is. All that is brighter shares the rest, and keeps its hue.
vec3 rolledOff(vec3 light) {
    const float KNEE = 0.9;
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float over = (peak - KNEE) / (1.0 - KNEE);
    return light * (KNEE + (1.0 - KNEE) * over / (1.0 + over)) / peak;
}

vec3 shownColor(vec3 coded) {
    coded = clamp(uConstantLuminance ? fromConstantLuminance(coded) : coded, 0.0, 1.0);
    vec3 light = uTransfer == LINEAR ? coded : toLight(coded);
    if (uTransfer == HLG) light = hlgNits(coded) / WHITE;
    if (uTransfer == PQ) light = pqNits(coded) / WHITE;
    light = max(uGamut * light, 0.0);
    return fromLight(uTransfer >= HLG ? rolledOff(light) : min(light, 1.0));
}
#else
vec3 shownColor(vec3 coded) {
    return clamp(coded, 0.0, 1.0);
}
#endif

void main() {
    fragment = vec4(0.0);
    for (int tap = 0; tap < TAPS * TAPS; ++tap) {
        vec2 offset = (vec2(tap % TAPS, tap / TAPS) + 0.5) / float(TAPS) - 0.5;
        vec4 color = codedColor(vUv + offset * uFootprint);
        float alpha = clamp(color.a, 0.0, 1.0);
        vec3 shown = shownColor(color.rgb);
        fragment += vec4(uIsPremultiplied ? min(shown, alpha) : shown * alpha, alpha) / float(TAPS * TAPS);
    }
}
