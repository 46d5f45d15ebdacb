/*{
    "ISFVSN": "2",
    "DESCRIPTION": "The bright parts of the next picture come first, with a flare",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "softness", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0.02, "MAX": 1},
        {"NAME": "flare", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 2}
    ]
}*/

// Colours have straight alpha, so each counts by its own.
vec4 blend(vec4 from, vec4 to, float amount) {
    float alpha = mix(from.a, to.a, amount);
    return vec4(mix(from.rgb, to.rgb, amount * to.a / max(alpha, 1e-4)), alpha);
}

void main() {
    vec4 old = IMG_THIS_PIXEL(startImage);
    vec4 next = IMG_THIS_PIXEL(endImage);
    // Here the pictures themselves say when a pixel changes.
    const vec3 WEIGHTS = vec3(0.2126, 0.7152, 0.0722);
    float moment = 0.7 * (1.0 - sqrt(dot(next.rgb, WEIGHTS) * next.a)) + 0.3 * dot(old.rgb, WEIGHTS) * old.a;
    float amount = smoothstep(0.0, softness, progress * (1.0 + softness) - moment);
    vec4 color = blend(old, next, amount);
    color.rgb += flare * 4.0 * amount * (1.0 - amount) * sqrt(next.rgb) * (1.0 - color.rgb);
    gl_FragColor = color;
}
