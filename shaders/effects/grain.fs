/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Film: grain, a little flicker, and dark corners",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.22, "MIN": 0, "MAX": 1},
        {"NAME": "size", "TYPE": "float", "DEFAULT": 1.5, "MIN": 1, "MAX": 5},
        {"NAME": "flicker", "TYPE": "float", "DEFAULT": 0.15, "MIN": 0, "MAX": 1},
        {"NAME": "vignette", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

float noise(vec2 at) {
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    at = floor(at);
    return mix(mix(random(at), random(at + vec2(1, 0)), blend.x),
               mix(random(at + vec2(0, 1)), random(at + vec2(1, 1)), blend.x), blend.y);
}

void main() {
    vec4 color = IMG_THIS_PIXEL(inputImage);
    // New grain 24 times a second, and as large at any resolution.
    float frame = floor(TIME * 24.0);
    vec2 jump = 900.0 * vec2(random(vec2(frame, 1.0)), random(vec2(frame, 2.0)));
    vec2 at = gl_FragCoord.xy * min(1080.0 / RENDERSIZE.y, 1.5) / size + jump;
    float grain = noise(at) + noise(at.yx * 1.37) - 1.0;

    // Film shows its grain in the middle tones, and black stays black on the projector.
    float light = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));
    color.rgb += amount * grain * 1.2 * sqrt(light) * (1.05 - light);
    color.rgb *= 1.0 + flicker * 0.15 * (random(vec2(frame, 3.0)) - 0.5);
    color.rgb *= 1.0 - vignette * smoothstep(0.25, 0.8, length(isf_FragNormCoord - 0.5));
    gl_FragColor = color;
}
