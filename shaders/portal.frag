// One portal, premultiplied. Every layer parameter is available as layer_<name>.
//
// It is compiled in variants, and each tile gets the cheapest that gives the same pixels:
//   HAS_PICTURE, HAS_FOG   0 where the tile has none of that; with both, the tile lies on the rim
//   PICTURES               1, or 4 during a crossfade
//   EXACT_NOISE            computed, not looked up, for edges sharp enough to show the difference
// portal_shape.cpp chooses them from bounds on the formulas below. Change the two together.
#include "noise.glsl"

uniform sampler2D uNoise;
uniform sampler2D uPicture0, uPicture1, uPicture2, uPicture3;
uniform vec4 uCover[4];  // xy: plane to texture; z: mipmap level; w: share of the mix
uniform vec4 uBox;       // xy: half size less the radius; z: radius; w: -1 when inverted
uniform vec4 uRamps;     // the picture's edge (xy) and the fog's outer edge (zw), each as slope and offset
uniform vec2 uBorder;    // 1 / half size of the plane

in vec2 vPlane;
in vec2 vWobble;
in vec2 vFog;
out vec4 fragment;

float ease(float t) {
    t = clamp(t, 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

float noiseAt(vec2 periods) {
#if EXACT_NOISE
    return repeatingNoise(periods * NOISE_PERIOD);
#else
    return textureLod(uNoise, periods, 0.0).r;
#endif
}

// Negative inside the window.
float windowDistance() {
    vec2 past = abs(vPlane) - uBox.xy;
    return uBox.w * (length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - uBox.z);
}

vec4 covering(sampler2D picture, vec4 cover) {
    return textureLod(picture, vPlane * cover.xy + 0.5, cover.z);
}

vec4 pictureTexel() {
#if PICTURES == 1
    return covering(uPicture0, uCover[0]);
#else
    return covering(uPicture0, uCover[0]) * uCover[0].w + covering(uPicture1, uCover[1]) * uCover[1].w
         + covering(uPicture2, uCover[2]) * uCover[2].w + covering(uPicture3, uCover[3]) * uCover[3].w;
#endif
}

void main() {
    float outside = float(1 - HAS_PICTURE);
    float fog = 0.0;
#if HAS_FOG
    float edge = windowDistance();
    float ripple = noiseAt(vFog);
    fog = (1.0 - ease((edge + (ripple - 0.5) * 0.3) * uRamps.z + uRamps.w)) * (0.6 + 0.4 * ripple) * layer_fog_density;
#if HAS_PICTURE
    float torn = edge + (noiseAt(vWobble) - 0.5) * layer_wobble;
    outside = ease(torn * uRamps.x + uRamps.y);
    fog *= ease((torn + 0.3) / 0.38);
#endif
    fog = min(fog, 1.0);
#endif

    vec2 toBorder = abs(vPlane) * uBorder;
    float alpha = max(1.0 - outside, fog) * ease((1.0 - max(toBorder.x, toBorder.y)) / 0.15);
    // Fog ends at an alpha of 0.02. A short ramp around that value keeps the end from showing as a line.
    alpha *= clamp(alpha * 50.0 - 0.5, 0.0, 1.0);

    vec4 color = vec4(layer_fog_color.rgb, 1.0);
#if HAS_PICTURE
    color = mix(pictureTexel(), color, min(fog + outside, 1.0));
#endif
    fragment = color * (alpha * layer_opacity);
}
