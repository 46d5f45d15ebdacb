// The portal effect with no shortcuts. Tests hold portal.frag against it, and the benchmark times it as a baseline.
#include "reference_cloud.glsl"

uniform sampler2D picture;
uniform float pictureAspect, time;
uniform float size, radius, wobble, noise_scale, inner_fade, outer_fade, outer_edge, fog_density;
uniform float pad, aspect, opacity, shape, invert, fit;
uniform vec3 fog_color;
in vec2 plane;
out vec4 result;

void main() {
    vec2 point = plane * (1.0 + pad) * vec2(aspect, 1.0);
    vec2 fromCorner = (point + vec2(aspect, 1.0)) / 2.0;
    float tear = cloud(fromCorner * 4.0 * noise_scale + time * vec2(0.18, -0.12));
    float ripple = cloud(fromCorner * 7.0 * noise_scale - time * vec2(0.10, 0.22));

    vec2 excess = abs(point) - size * vec2(aspect, 1.0) + radius;
    float toBox = length(max(excess, 0.0)) + min(max(excess.x, excess.y), 0.0) - radius;
    float edge = (shape > 0.5 ? length(point) - size : toBox) * (invert > 0.5 ? -1.0 : 1.0);
    float torn = edge + (tear - 0.5) * wobble;

    float mask = 1.0 - rise(inner_fade, outer_fade, torn);
    float thinning = rise(min(0.05, outer_edge - 0.002), outer_edge, edge + (ripple - 0.5) * 0.3);
    float fog = min(rise(-0.3, 0.08, torn) * (1.0 - thinning) * (0.6 + 0.4 * ripple) * fog_density, 1.0);
    float alpha = max(mask, fog) * rise(0.0, 0.15, 1.0 - max(abs(plane.x), abs(plane.y)));

    vec2 covered = vec2(pictureAspect, -1.0) * (fit > 0.5 ? min(1.0, aspect / pictureAspect) : max(1.0, aspect / pictureAspect));
    vec2 straight = point / covered / 2.0 + 0.5;
    vec4 texel = textureGrad(picture, 1.0 - abs(mod(straight, 2.0) - 1.0), dFdx(straight), dFdy(straight));
    vec2 inside = clamp((abs(covered) - abs(point)) / length(dFdx(point)) + 0.5, 0.0, 1.0);
    if (fit > 0.5) texel *= inside.x * inside.y;
    result = mix(texel, vec4(fog_color, 1.0), min(fog + 1.0 - mask, 1.0)) * (alpha < 0.02 ? 0.0 : alpha) * opacity;
}
