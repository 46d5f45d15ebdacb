/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Punches into the picture on the beat",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "rate", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 8},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 2},
        {"NAME": "kick", "TYPE": "float", "DEFAULT": 0.7, "MIN": 0, "MAX": 1}
    ]
}*/

// In the rack, TIME is half the count of beats. `rate` is cycles a beat. It goes to the nearest power of two, so a
// knob cannot take the effect off the beat. The small addition keeps a frame that falls on a beat from rounding back.
float phaseOfCycle() {
    return fract(2.0 * TIME * exp2(floor(log2(rate) + 0.5)) + 0.001);
}

// `kick` is the share of the zoom that comes with each cycle and then falls away. While it falls quickly, four samples
// along the way smear the picture as a camera would.
void main() {
    float punch = pow(1.0 - phaseOfCycle(), 3.0);
    float zoom = 1.0 + amount * mix(1.0, punch, kick);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; ++tap) {
        float smear = 1.0 + 0.012 * amount * kick * punch * float(tap);
        sum += IMG_NORM_PIXEL(inputImage, (isf_FragNormCoord - 0.5) / (zoom * smear) + 0.5);
    }
    gl_FragColor = sum / 4.0;
}
