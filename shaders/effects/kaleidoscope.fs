/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Repeats one wedge of the picture round the middle",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "sides", "TYPE": "long", "DEFAULT": 6, "MIN": 2, "MAX": 24},
        {"NAME": "angle", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180},
        {"NAME": "zoom", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 4},
        {"NAME": "wander", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "middle", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ]
}*/

// Beyond its edges the picture goes on in mirrors.
vec4 mirrored(sampler2D image, vec2 uv) {
    return IMG_NORM_PIXEL(image, 1.0 - abs(1.0 - mod(uv, 2.0)));
}

const float TURN = 6.2831853;

// To keep circles round, measure in heights of the picture. Then fold the angle into one wedge.
void main() {
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 at = (isf_FragNormCoord - middle) * shape;
    float wedge = TURN / float(sides);
    float folded = abs(mod(atan(at.x, at.y) + wedge / 2.0, wedge) - wedge / 2.0);

    // TIME goes into sines that an input only scales, so moving that input makes nothing jump.
    float direction = folded + radians(angle) + 1.0 + wander * 2.0 * sin(TIME * 0.11);
    vec2 source = center + wander * 0.2 * vec2(sin(TIME * 0.13), sin(TIME * 0.17));
    gl_FragColor = mirrored(inputImage, source + length(at) / zoom * vec2(cos(direction), sin(direction)) / shape);
}
