/*{
    "ISFVSN": "2",
    "DESCRIPTION": "The camera dives through the old picture, in a streak of light",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "depth", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1},
        {"NAME": "flare", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1}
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

// The picture enlarged by e to the power of `zoom`, and streaked over `blur` of that.
vec4 streaked(sampler2D image, float zoom, float blur) {
    // Each pixel starts at its own offset, which turns the steps between the samples into fine grain.
    float start = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    // Above full HD the grain is too fine to see, so each pixel takes fewer samples.
    float taps = RENDERSIZE.y > 1500.0 ? 2.0 : 8.0;
    vec2 offset = (isf_FragNormCoord - center) * exp(-zoom - blur * start / taps);
    float shrink = exp(-blur / taps);
    vec4 sum = vec4(0.0);
    for (float tap = 0.0; tap < taps; ++tap) {
        vec4 color = mirrored(image, center + offset);
        offset *= shrink;
        sum += vec4(color.rgb * color.a, color.a);
    }
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a / taps);
}

void main() {
    float eased = smoothstep(0.0, 1.0, progress);
    float speed = pow(4.0 * progress * (1.0 - progress), 2.0);

    // The middle changes first. A picture that has no share is not read.
    float radius = length(isf_FragNormCoord - center);
    float amount = smoothstep(0.3, 0.6, progress - 0.2 * min(radius, 1.0));
    vec4 old = vec4(0.0), next = vec4(0.0);
    if (amount < 1.0) old = streaked(startImage, 2.5 * depth * eased * eased, 0.6 * depth * speed);
    if (amount > 0.0) next = streaked(endImage, -1.6 * depth * (1.0 - eased) * (1.0 - eased), 0.6 * depth * speed);
    vec4 color = blend(old, next, amount);
    color.rgb = 1.0 - pow(1.0 - clamp(color.rgb, 0.0, 0.9999), vec3(1.0 + 4.0 * flare * speed * exp(-3.0 * radius)));
    gl_FragColor = color;
}
