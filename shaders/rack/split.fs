/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Knocks red and blue apart on the beat",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "rate", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 8},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.035, "MIN": 0, "MAX": 0.2},
        {"NAME": "kick", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1}
    ]
}*/

// In the rack, TIME is half the count of beats. `rate` is cycles a beat. It goes to the nearest power of two, so a
// knob cannot take the effect off the beat. The small addition keeps a frame that falls on a beat from rounding back.
float phaseOfCycle() {
    return fract(2.0 * TIME * exp2(floor(log2(rate) + 0.5)) + 0.001);
}

// `kick` is the share of the distance that comes with each cycle and then falls away.
void main() {
    vec2 uv = isf_FragNormCoord;
    float apart = amount * mix(1.0, pow(1.0 - phaseOfCycle(), 3.0), kick);
    vec2 shift = apart * (vec2(1.0, 0.0) + (uv - 0.5));
    vec4 red = IMG_NORM_PIXEL(inputImage, uv - shift);
    vec4 green = IMG_NORM_PIXEL(inputImage, uv);
    vec4 blue = IMG_NORM_PIXEL(inputImage, uv + shift);
    float alpha = max(red.a, max(green.a, blue.a));
    gl_FragColor = vec4(vec3(red.r * red.a, green.g * green.a, blue.b * blue.a) / max(alpha, 1e-4), alpha);
}
