// reference.frag with every further term of a portal, again with no shortcuts: all shapes, grade, zoom and pan, text,
// haze, focus, glow and shadow. It borrows from the real renderer only the colour that a picture gives its glow.
#include "picture_light.glsl"
#include "reference_cloud.glsl"

uniform sampler2D picture, field;
uniform float pictureAspect, time, isText, gain, haze, blur, backgroundAlpha;
uniform vec4 fieldFacts;  // half width, half height, margin, and the mask's aspect, which is 0 without a mask
uniform float size, radius, wobble, noise_scale, inner_fade, outer_fade, outer_edge, fog_density;
uniform float pad, aspect, opacity, shape, invert, fit, sides, star_waist, clean_edge;
uniform float glow, glow_width, glow_auto, shadow, shadow_width, zoom, pan_x, pan_y, hue, saturation, brightness, deepen;
uniform vec3 fog_color, glow_color, text_color, hazeColor;
in vec2 plane;
out vec4 result;

const float pi = 3.14159265;
const float circle = 1.0, polygon = 2.0, star = 3.0, masked = 4.0, none = 5.0;

// Every side is measured, and a ray to the right counts how many it crosses.
float toPolygon(vec2 point) {
    float inner = size * cos(pi / sides) * (shape == star ? star_waist : 1.0);
    float nearest = 1e9;
    bool isInside = false;
    vec2 from = vec2(0.0, size);
    for (int corner = 1; corner <= 2 * int(sides); ++corner) {
        float angle = float(corner % (2 * int(sides))) * pi / sides;
        vec2 to = (corner % 2 == 0 ? size : inner) * vec2(sin(angle), cos(angle));
        vec2 side = to - from;
        nearest = min(nearest, distance(point, from + side * clamp(dot(point - from, side) / max(dot(side, side), 1e-12), 0.0, 1.0)));
        if ((from.y > point.y) != (to.y > point.y) && point.x < from.x + side.x * (point.y - from.y) / side.y) isInside = !isInside;
        from = to;
    }
    return isInside ? -nearest : nearest;
}

float toField(vec2 point) {
    float scale = max(size * min(1.0, aspect / fieldFacts.w), 1e-6);
    vec2 at = point / scale;
    vec2 texels = vec2(textureSize(field, 0));
    vec2 share = clamp(at / fieldFacts.xy * vec2(0.5, -0.5) + 0.5, 0.0, 1.0);
    float sampled = textureLod(field, (share * (texels - 1.0) + 0.5) / texels, 0.0).r;
    vec2 past = max(abs(at) - fieldFacts.xy, 0.0);
    if (past == vec2(0.0)) return sampled * scale;
    return sqrt(sampled * sampled + 2.0 * fieldFacts.z * (past.x + past.y) + dot(past, past)) * scale;
}

float toWindow(vec2 point) {
    if (shape == circle) return length(point) - size;
    if (shape == polygon || shape == star) return toPolygon(point);
    if (shape == masked && fieldFacts.w > 0.0) return toField(point);
    vec2 excess = abs(point) - size * vec2(aspect, 1.0) + radius;
    return length(max(excess, 0.0)) + min(max(excess.x, excess.y), 0.0) - radius;
}

// Turned about the grey axis, and then moved towards its own grey.
vec3 tinted(vec3 color) {
    vec3 axis = vec3(inversesqrt(3.0));
    float angle = radians(hue);
    color = color * cos(angle) + cross(axis, color) * sin(angle) + axis * dot(axis, color) * (1.0 - cos(angle));
    return mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation);
}

// Out of focus, it is a true Gaussian mean.
vec4 pictureAt(vec2 point, float pixel) {
    bool isContained = fit > 0.5 || isText > 0.5;
    vec2 halfSize = vec2(pictureAspect, 1.0) * zoom * (isContained ? min(1.0, aspect / pictureAspect) : max(1.0, aspect / pictureAspect));
    vec2 centre = vec2(pan_x * aspect, pan_y);
    vec2 toTexture = vec2(0.5, -0.5) / halfSize;
    vec2 straight = (point - centre) * toTexture + 0.5;
    float coarser = max(1.0, 0.5 * blur / pixel);
    int reach = blur > 0.0 ? 5 : 0;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            vec2 offset = 0.5 * vec2(x, y);
            float weight = exp(-dot(offset, offset) / 2.0);
            vec2 at = 1.0 - abs(mod(straight + offset * blur * toTexture, 2.0) - 1.0);
            sum += weight * textureGrad(picture, at, dFdx(straight) * coarser, dFdy(straight) * coarser);
            total += weight;
        }
    }
    vec4 texel = sum / total * vec4(isText > 0.5 ? text_color : vec3(gain), 1.0);
    if (!isContained && shape != none) return texel;
    vec2 toEdge = halfSize - abs(point - centre);
    if (shape == none) toEdge = min(toEdge, vec2(aspect, 1.0) - abs(point));
    vec2 inside = clamp(toEdge / length(vec2(pixel, 3.0 * blur)) + 0.5, 0.0, 1.0);
    return texel * inside.x * inside.y;
}

float softRise(float from, float to, float softness, float at) {
    float halfWidth = length(vec2((to - from) / 2.0, softness));
    return smoothstep(-halfWidth, halfWidth, at - (from + to) / 2.0);
}

void main() {
    vec2 point = plane * (1.0 + pad) * vec2(aspect, 1.0);
    float pixel = length(dFdx(point));
    vec4 texel = pictureAt(point, pixel);
    vec3 unlit = tinted(texel.rgb);
    float peak = min(max(unlit.r, max(unlit.g, unlit.b)) / max(texel.a, 1e-5), 1.0);
    texel.rgb = clamp(unlit * brightness * pow(1.0 - deepen + deepen * max(peak, 0.0), 2.0), 0.0, texel.a);
    if (shape == none) {
        result = vec4(mix(texel.rgb, hazeColor * texel.a, haze), texel.a) * opacity;
        return;
    }

    vec2 fromCorner = (point + vec2(aspect, 1.0)) / 2.0;
    float tear = cloud(fromCorner * 4.0 * noise_scale + time * vec2(0.18, -0.12));
    float ripple = cloud(fromCorner * 7.0 * noise_scale - time * vec2(0.10, 0.22));
    float edge = toWindow(point) * (invert > 0.5 ? -1.0 : 1.0);
    float torn = edge + (tear - 0.5) * wobble;

    bool isSmoothed = glow > 0.0 || shadow > 0.0 || clean_edge > 0.5 || shape == polygon || shape == star || fieldFacts.w > 0.0;
    float tornPixel = pixel * length(vec2(1.0, wobble * noise_scale));
    float from = min(inner_fade, outer_fade);
    float to = max(max(inner_fade, outer_fade), from + (isSmoothed ? 0.0 : 0.002));
    float mask = 1.0 - softRise(from, to, length(vec2(isSmoothed ? tornPixel : 0.0, 2.2 * blur)), torn);
    float thinning = softRise(min(0.05, outer_edge - 0.002), outer_edge, 2.2 * blur, edge + (ripple - 0.5) * 0.3);
    float fog = min(rise(-0.3, 0.08, torn) * (1.0 - thinning) * (0.6 + 0.4 * ripple) * fog_density, 1.0);
    float border = rise(0.0, 0.15, 1.0 - max(abs(plane.x), abs(plane.y)));
    float alpha = max(mask, fog) * border;

    float rim = torn - (from + to) / 2.0;
    float softness = 1.5 * length(vec2(tornPixel, blur));
    float width = length(vec2(glow_width, softness));
    float near = pow(max(1.0 - pow(abs(rim) / (30.0 * glow_width + 3.0 * softness), 2.0), 0.0), 2.0);
    float falloff = 1.0 + rim * rim / (width * width);
    float fanned = clamp(2.2 * ripple - 0.5, 0.0, 1.0);
    vec3 lamp = mix(clamp(tinted(glow_color), 0.0, 1.0), glow_auto > 0.0 ? max(tinted(lightOf(picture)), 0.0) : vec3(0.0), glow_auto);
    vec3 light = lamp * (2.6 / pow(falloff, 2.0) + near / sqrt(falloff)) + 0.7 * sqrt(glow_width / width) / pow(falloff, 4.0);
    light *= glow * sqrt((1.0 - haze) * glow_width / width) * near * (0.35 + 1.8 * pow(fanned, 3.0));
    light = (1.0 - pow(max(1.0 - light / 3.0, 0.0), vec3(3.0)));
    vec3 spill = lamp * 0.75 * glow * near * (0.5 * near + 1.0 / sqrt(falloff)) * (0.7 + ripple);
    texel.rgb = mix(texel.rgb, vec3(texel.a), clamp(unlit * spill, 0.0, 1.0));

    float fogShare = clean_edge > 0.5 ? fog / max(fog + mask * (1.0 - fog), 1e-4) : min(fog + 1.0 - mask, 1.0);
    vec4 body = mix(texel, vec4(clamp(tinted(fog_color) * brightness, 0.0, 1.0), 1.0), fogShare);
    body = vec4(mix(body.rgb, hazeColor * body.a, haze), body.a) * (alpha < 0.02 ? 0.0 : alpha);
    float shade = shadow * (1.0 - haze) * pow(clamp(1.0 - rim / (shadow_width + softness), 0.0, 1.0), 2.0);
    body.a = mix(body.a, 1.0, shade * (1.0 - mask));
    float cover = mix(max(light.r, max(light.g, light.b)), min(light.r, min(light.g, light.b)), backgroundAlpha / 2.0);
    result = mix(body, vec4(1.0), vec4(light, cover)) * opacity;
}
