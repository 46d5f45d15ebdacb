/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Streaks the picture outwards from a point, as at great speed",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1},
        {"NAME": "shine", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ],
    "PASSES": [{"TARGET": "fine"}, {}]
}*/

const int TAPS = 6;

// Samples along the line to the centre. Each round takes steps as long as all of the round before.
vec4 streaked(sampler2D image, float reach) {
    vec4 sum = vec4(0.0);
    vec3 brightest = vec3(0.0);
    for (int tap = 0; tap < TAPS; ++tap) {
        float nearer = exp(-reach * float(tap) / float(TAPS));
        vec4 color = IMG_NORM_PIXEL(image, center + (isf_FragNormCoord - center) * nearer);
        sum += vec4(color.rgb * color.a, color.a);
        brightest = max(brightest, color.rgb * color.a);
    }
    vec3 mean = sum.rgb / max(sum.a, 1e-4);
    return vec4(mix(mean, max(brightest, mean), shine * 0.6), sum.a / float(TAPS));
}

// So two passes of six samples do the work of 36.
void main() {
    if (PASSINDEX == 0) {
        gl_FragColor = streaked(inputImage, 0.7 * amount / float(TAPS));
    } else {
        gl_FragColor = streaked(fine, 0.7 * amount);
    }
}
