/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Rings spread as from a drop, and leave the next picture behind them",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "strength", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "rings", "TYPE": "float", "DEFAULT": 7, "MIN": 2, "MAX": 20}
    ]
}*/

// Beyond its edges the picture goes on in mirrors.
vec4 mirrored(sampler2D image, vec2 uv) {
    return IMG_NORM_PIXEL(image, 1.0 - abs(1.0 - mod(uv, 2.0)));
}

// Colours have straight alpha, so each counts by its own.
vec4 blend(vec4 from, vec4 to, float amount) {
    float alpha = mix(from.a, to.a, amount);
    return vec4(mix(from.rgb, to.rgb, amount * to.a / max(alpha, 1e-4)), alpha);
}

void main() {
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 at = (isf_FragNormCoord - center) * shape;
    float radius = length(at) / length(max(center, 1.0 - center) * shape);

    // 0 until the first ring comes, and 1 when the last has gone.
    const float BAND = 0.8;
    float passed = clamp((progress * (1.0 + BAND) - radius) / BAND, 0.0, 1.0);
    float swell = 4.0 * passed * (1.0 - passed);
    float phase = passed * rings * 6.2831853;
    vec2 outwards = at / (length(at) + 0.03);
    vec2 uv = isf_FragNormCoord + outwards / shape * sin(phase) * swell * swell * strength * 0.05;

    vec4 color = blend(mirrored(startImage, uv), mirrored(endImage, uv), smoothstep(0.25, 0.7, passed));
    // The slopes that face the top left catch the light.
    color.rgb *= 1.0 + cos(phase) * dot(outwards, vec2(-0.6, 0.8)) * swell * strength * 0.7;
    gl_FragColor = color;
}
