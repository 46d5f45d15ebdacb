// One portal, premultiplied. Every layer parameter is available as layer_<name>.
//
// It is compiled in variants, and each tile gets the cheapest that gives the same pixels:
//   HAS_PICTURE, HAS_FOG   0 where the tile has none of that; with both, the tile lies on the rim
//   PICTURES               0: one; 1: one, with hue, saturation, brightness and `fit`; 2: that, and a crossfade
//   EXACT_NOISE            computed, not looked up, for edges sharp enough to show the difference
//   BEHIND                 0: blended by the hardware; 1: over the background; 2: over what uScene holds
// portal_shape.cpp chooses them from bounds on the formulas below. Change the two together.
// The numbers that both need, such as FOG_RIPPLE, stand in portal_constants.hpp. A larger one written here would cut
// the fog off at the edges of tiles.
#include "dither.glsl"
#include "noise.glsl"

uniform sampler2D uNoise;
uniform sampler2D uPicture0, uPicture1, uPicture2, uPicture3;
uniform vec4 uCrop[4];  // xy: plane to texture; z: share of the mix; w: pixels in one unit of the plane
uniform mat3 uGrade;     // layer_fog_color has been through it already
uniform vec4 uBox;       // xy: half size less the radius; z: radius; w: -1 when inverted
uniform vec4 uRamps;     // the picture's edge (xy) and the fog's outer edge (zw), each as slope and offset
uniform vec2 uBorder;    // 1 / half size of the plane
uniform sampler2D uScene;
uniform vec4 uBackground;
uniform vec3 uBlend;     // the blend mode, as the weights in `over`
uniform vec2 uFinish;    // x: the master level; y: 1 when this makes the finished pixel

uniform vec4 uPlaneAxes;  // pixels to the picture's plane, in which the picture is 2 high
uniform vec2 uPlaneOrigin;
uniform vec4 uWobbleMap;  // plane to noise: xy scales, zw shifts
uniform vec4 uFogMap;

// Worked out for each pixel, since GPUs multiply faster than they interpolate.
vec2 plane;
out vec4 fragment;

float ease(float t) {
    t = clamp(t, 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

float noiseAt(vec4 map) {
    vec2 periods = plane * map.xy + map.zw;
#if EXACT_NOISE
    return repeatingNoise(periods * NOISE_PERIOD);
#else
    return texture(uNoise, periods).r;
#endif
}

// Negative inside the window.
float windowDistance() {
    vec2 past = abs(plane) - uBox.xy;
    return uBox.w * (length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - uBox.z);
}

// Mirrored here rather than by the sampler, which takes a slower path for it in software. A fold can only flatten
// the slope, so at worst one line of pixels gets a sharper mipmap.
vec4 fitted(sampler2D picture, vec4 crop) {
    vec2 straight = plane * crop.xy + 0.5;
    vec4 sampled = texture(picture, 1.0 - abs(1.0 - abs(2.0 - abs(4.0 - abs(straight)))));
#if PICTURES > 0
    // A contained picture is clear beyond its edge, which is one pixel soft.
    vec2 inside = clamp((0.5 / abs(crop.xy) - abs(plane)) * crop.w + 0.5, 1.0 - layer_fit, 1.0);
    sampled *= inside.x * inside.y;
#endif
    return sampled;
}

vec4 pictureTexel() {
    vec4 texel = fitted(uPicture0, uCrop[0]);
#if PICTURES == 2
    texel = texel * uCrop[0].z + fitted(uPicture1, uCrop[1]) * uCrop[1].z
          + fitted(uPicture2, uCrop[2]) * uCrop[2].z + fitted(uPicture3, uCrop[3]) * uCrop[3].z;
#endif
#if PICTURES > 0
    texel.rgb = clamp(uGrade * texel.rgb, 0.0, texel.a);
#endif
    return texel;
}

vec4 over(vec4 front, vec4 back) {
    vec3 mixed = min(front.rgb * uBlend.x + back.rgb * (1.0 - front.a * uBlend.y + front.rgb * uBlend.z), 1.0);
    return vec4(mixed * uFinish.x + dither() * uFinish.y, max(front.a + back.a * (1.0 - front.a), uFinish.y));
}

void main() {
    plane = uPlaneOrigin + gl_FragCoord.x * uPlaneAxes.xy + gl_FragCoord.y * uPlaneAxes.zw;
    float outside = float(1 - HAS_PICTURE);
    float fog = 0.0;
#if HAS_FOG
    float edge = windowDistance();
    float ripple = noiseAt(uFogMap);
    fog = (1.0 - ease((edge + (ripple - 0.5) * FOG_RIPPLE) * uRamps.z + uRamps.w)) * (0.6 + 0.4 * ripple) * layer_fog_density;
#if HAS_PICTURE
    float torn = edge + (noiseAt(uWobbleMap) - 0.5) * layer_wobble;
    outside = ease(torn * uRamps.x + uRamps.y);
    fog *= ease((torn - FOG_RISE_START) / FOG_RISE_WIDTH);
#endif
    fog = min(fog, 1.0);
#endif

    vec2 toBorder = abs(plane) * uBorder;
    float alpha = max(1.0 - outside, fog) * ease((1.0 - max(toBorder.x, toBorder.y)) / BORDER_WIDTH);
    // Fog ends at an alpha of 0.02. A short ramp around that value keeps the end from showing as a line.
    alpha *= clamp(alpha * 50.0 - 0.5, 0.0, 1.0);

    vec4 color = vec4(layer_fog_color.rgb, 1.0);
#if HAS_PICTURE
    color = mix(pictureTexel(), color, min(fog + outside, 1.0));
#endif
    fragment = color * (alpha * layer_opacity);
#if BEHIND == 1
    fragment = over(fragment, uBackground);
#elif BEHIND == 2
    fragment = over(fragment, texelFetch(uScene, ivec2(gl_FragCoord.xy), 0));
#endif
}
