// One portal, premultiplied. Every layer parameter is available as layer_<name>. portal_uniforms.hpp lists the other
// uniforms, and says what each holds.
//
// It is compiled in variants, and each tile gets the cheapest that gives the same pixels:
//   HAS_PICTURE, HAS_FOG   0 where the tile has none of that; with both, the tile lies on the rim
//   PICTURES               0: one; 1: one, with grade, haze, tint and its own edge; 2: that, and a crossfade
//   STYLED                 1 with glow, shadow or a clean edge, and for any outline but the box
//   OUTLINE                0: box or circle; 1: polygon or star; 2: mask; 3: any of them
//   EXACT_NOISE            computed, not looked up, while the table lacks a page
//   FOLDS                  1 where a picture is mirrored here, since a software sampler takes a slow path for that
//   BEHIND                 0: blended by the hardware; 1: over the background; 2: over what uScene holds
// portal_shape.cpp chooses them from bounds on the formulas below. Change the two together.
// The numbers that both need stand in portal_constants.hpp, and portal_uniforms.cpp folds them into slopes and offsets.
// reference.frag has the same formulas written out.
#include "dither.glsl"
#include "glow.glsl"
#include "noise.glsl"
#include "outline.glsl"

uniform sampler2D uNoise;
uniform sampler2D uPicture0, uPicture1, uPicture2, uPicture3;
uniform sampler2D uScene;

// Worked out for each pixel, since GPUs multiply faster than they interpolate.
vec2 plane;
#if STYLED
flat in vec3 glowColor;
#endif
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

// A fold can only flatten the slope, so at worst one line of pixels gets a sharper mipmap.
vec2 mirrored(vec2 straight) {
#if !FOLDS
    return straight;
#elif PICTURES == 0
    return 1.0 - abs(1.0 - abs(2.0 - abs(4.0 - abs(straight))));
#else
    return abs(2.0 * fract(0.5 * straight + 0.5) - 1.0);
#endif
}

vec4 fitted(sampler2D picture, vec4 crop, vec4 clip, vec4 tint) {
    vec4 sampled = texture(picture, mirrored(plane * crop.xy + crop.zw));
#if PICTURES > 0
    vec2 inside = clamp(clip.zw - abs(plane - clip.xy) * uBorder.z, 0.0, 1.0);
    sampled *= tint * (inside.x * inside.y);
#endif
    return sampled;
}

// `spilled` is the glow's light on it. That works on the picture before `brightness`, so a dimmed picture is bright
// near its edge.
vec4 pictureTexel(vec3 spilled) {
    vec4 texel = fitted(uPicture0, uCrop0, uClip0, uTint0);
#if PICTURES == 2
    texel += fitted(uPicture1, uCrop1, uClip1, uTint1) + fitted(uPicture2, uCrop2, uClip2, uTint2)
           + fitted(uPicture3, uCrop3, uClip3, uTint3);
#endif
#if PICTURES > 0
    vec3 graded = mat3(uGrade0.xyz, uGrade1.xyz, uGrade2.xyz) * texel.rgb;
    // The strongest channel darkens all three alike, which keeps the hue.
    float kept = mix(1.0, min(max(graded.r, max(graded.g, graded.b)) / (texel.a + 1e-5), 1.0), layer_deepen);
    texel.rgb = clamp(graded * (layer_brightness * kept * kept), 0.0, texel.a);
#if STYLED
    texel.rgb += clamp(graded * spilled, 0.0, 1.0) * (texel.a - texel.rgb);
#endif
    texel.rgb = texel.rgb * uHaze.a + uHaze.rgb * texel.a;
#endif
    return texel;
}

vec4 overBackground(vec4 front) {
    vec3 mixed = clamp(front.rgb * uBackKept.rgb + (uBackground.rgb - front.a * uBackCovered.rgb), 0.0, 1.0);
    return vec4(mixed * uFinish.x + dither() * uFinish.y, front.a * uFinish.z + uFinish.w);
}

// This always makes the finished pixel.
vec4 overScene(vec4 front, vec3 back) {
    vec3 mixed = clamp(front.rgb * uBlend.x + back * (1.0 - front.a * uBlend.y + front.rgb * uBlend.z), 0.0, 1.0);
    return vec4(mixed * uFinish.x + dither(), 1.0);
}

// The fog's alpha, from its outer edge alone.
float fogAt(float edge, float ripple) {
    return ease(edge * uFogFall.x + (ripple * uFogFall.y + uFogFall.z)) * (uFogGains.x + ripple * uFogGains.y);
}

float fogRiseAt(float torn) {
    return ease(torn * uRamps.z + uRamps.w);
}

// Fog ends at an alpha of 0.02. A short ramp around that value keeps the end from showing as a line.
float ended(float alpha) {
    return alpha * clamp(alpha * 50.0 - 0.5, 0.0, 1.0);
}

#if STYLED
// The two conditions only save work, where there is no glow or no fog. `border` ends the picture and the fog at `pad`.
// Glow and shadow go on past it, to the end of their own reach.
vec4 portalColor(float border) {
    float edge = windowDistance(plane);
    float ripple = noiseAt(uFogMap);
    float torn = edge + noiseAt(uWobbleMap) * layer_wobble;
    float rim = torn - uGlowShape.x;
    float outside = HAS_PICTURE == 1 ? ease(torn * uRamps.x + uRamps.y) : 1.0;

    Glow glow = Glow(vec3(0.0), vec3(0.0));
    if (layer_glow > 0.0 && rim * rim * uGlowShape.z < 1.0) glow = glowAt(rim, ripple, glowColor);
    vec4 fogColor = vec4(layer_fog_color.rgb, 1.0);
    vec4 color = fogColor;
#if HAS_PICTURE
    color = pictureTexel(glow.spilled);
#endif

    if (layer_fog_density > 0.0 || layer_clean_edge == 0.0) {
        float fog = clamp(fogAt(edge, ripple) * fogRiseAt(torn), 0.0, 1.0);
        // With a clean edge, the fog's colour has only the share that the fog itself has.
        float cleanShare = fog / max(fog + (1.0 - outside) * (1.0 - fog), 1e-4);
        color = mix(color, fogColor, layer_clean_edge > 0.0 ? cleanShare : clamp(fog + outside, 0.0, 1.0));
        color *= ended(max(1.0 - outside, fog) * border);
    } else {
        color *= ended((1.0 - outside) * border);
    }

    float shade = clamp(1.0 - rim * uShadow.y, 0.0, 1.0);
    color.a += uShadow.x * shade * shade * outside * (1.0 - color.a);
    // Light is screened over what lies behind. One alpha has to stand for three channels, so it lies between them.
    vec3 light = glow.emitted;
    float cover = mix(min(light.r, min(light.g, light.b)), max(light.r, max(light.g, light.b)), uShadow.z);
    return (color + vec4(light, cover) * (1.0 - color)) * layer_opacity;
}
#else
vec4 portalColor(float border) {
    float outside = float(1 - HAS_PICTURE);
    float fog = 0.0;
#if HAS_FOG
    float edge = windowDistance(plane);
    fog = fogAt(edge, noiseAt(uFogMap));
#if HAS_PICTURE
    float torn = edge + noiseAt(uWobbleMap) * layer_wobble;
    fog *= fogRiseAt(torn);
    outside = ease(torn * uRamps.x + uRamps.y);
#endif
    fog = clamp(fog, 0.0, 1.0);
#endif

    float alpha = ended(max(1.0 - outside, fog) * border) * layer_opacity;
#if !HAS_PICTURE
    return vec4(layer_fog_color.rgb, 1.0) * alpha;
#elif !HAS_FOG
    return pictureTexel(vec3(0.0)) * alpha;
#else
    float ofFog = alpha * clamp(fog + outside, 0.0, 1.0);
    return pictureTexel(vec3(0.0)) * (alpha - ofFog) + vec4(layer_fog_color.rgb, 1.0) * ofFog;
#endif
}
#endif

void main() {
    plane = uPlaneOrigin.xy + gl_FragCoord.x * uPlaneAxes.xy + gl_FragCoord.y * uPlaneAxes.zw;
    vec2 toBorder = abs(plane) * uBorder.xy;
    fragment = portalColor(ease(1.0 / BORDER_WIDTH - max(toBorder.x, toBorder.y)));
#if BEHIND == 1
    fragment = overBackground(fragment);
#elif BEHIND == 2
    fragment = overScene(fragment, texelFetch(uScene, ivec2(gl_FragCoord.xy), 0).rgb);
#endif
}
