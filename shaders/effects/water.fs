/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Floods the lower part, and mirrors the rest in the ripples",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "horizon", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0.1, "MAX": 0.9},
        {"NAME": "ripple", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 2},
        {"NAME": "shine", "TYPE": "float", "DEFAULT": 0.75, "MIN": 0, "MAX": 1.5}
    ]
}*/

// The water is a plane that is seen from low above, so a pixel's distance is one over how far it lies below the
// horizon. The waves are sines on that plane, and their slope moves the place that is mirrored.
void main() {
    vec2 uv = isf_FragNormCoord;
    float below = horizon - uv.y;
    if (below <= 0.0) {
        gl_FragColor = IMG_THIS_PIXEL(inputImage);
        return;
    }
    float aspect = RENDERSIZE.x / RENDERSIZE.y;
    vec2 plane = vec2((uv.x - 0.5) * aspect, 1.0) / (below + 0.06);
    float swell = sin(plane.y * 5.0 + 1.3 * sin(plane.x * 1.7 + TIME * 0.5) + TIME * 1.1);
    float chop = sin(plane.y * 13.0 + 1.7 * sin(plane.x * 3.1 - TIME * 0.7) + 1.2 * swell + TIME * 1.9);

    // Far waves are too fine to draw, so they calm down towards the horizon.
    vec2 slope = ripple * below * vec2(0.05 * chop / aspect, 0.12 * swell + 0.07 * chop);
    vec4 color = IMG_NORM_PIXEL(inputImage, vec2(uv.x + slope.x, min(horizon + below * 1.15 + slope.y, 1.0)));
    float light = shine * (1.0 - 0.9 * below) * (1.0 + below * 0.5 * chop);
    gl_FragColor = vec4(color.rgb * light * vec3(0.88, 0.96, 1.0), color.a);
}
