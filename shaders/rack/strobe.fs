/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Chops the picture on the beat",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "rate", "TYPE": "float", "DEFAULT": 2, "MIN": 0.25, "MAX": 8},
        {"NAME": "width", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0.05, "MAX": 0.95},
        {"NAME": "boost", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [0, 0, 0, 1]}
    ]
}*/

// In the rack, TIME is half the count of beats. `rate` is cycles a beat. It goes to the nearest power of two, so a
// knob cannot take the effect off the beat. The small addition keeps a frame that falls on a beat from rounding back.
float phaseOfCycle() {
    return fract(2.0 * TIME * exp2(floor(log2(rate) + 0.5)) + 0.001);
}

// Each cycle starts with the picture, made brighter, and ends on the colour.
void main() {
    vec4 picture = IMG_THIS_PIXEL(inputImage);
    vec4 lit = vec4(1.0 - pow(1.0 - picture.rgb, vec3(1.0 + 3.0 * boost)), picture.a);
    gl_FragColor = phaseOfCycle() < width ? lit : color;
}
