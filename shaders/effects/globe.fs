/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Wraps the picture round a ball that is lit from one side",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "turn", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1},
        {"NAME": "sun", "TYPE": "float", "DEFAULT": 50, "MIN": -180, "MAX": 180, "LABEL": "angle of the sun"},
        {"NAME": "night", "TYPE": "float", "DEFAULT": 0.05, "MIN": 0, "MAX": 1}
    ]
}*/

const float HALF_TURN = 3.14159265;

// The ball fills the picture's shorter side, so a round window on a layer of aspect 1 fits it. One half has the
// picture and the other its mirror image, so there is no seam, and a `turn` of -1 is the same as 1.
void main() {
    vec2 at = (2.0 * isf_FragNormCoord - 1.0) * RENDERSIZE / min(RENDERSIZE.x, RENDERSIZE.y);
    at /= max(length(at), 1.0);
    vec3 normal = vec3(at, sqrt(max(1.0 - dot(at, at), 0.0)));
    float around = atan(normal.x, normal.z + 1e-6) / HALF_TURN + 0.5 - turn;
    vec4 color = IMG_NORM_PIXEL(inputImage, vec2(1.0 - abs(1.0 - mod(around, 2.0)), 0.5 + 0.49 * normal.y));

    vec3 toSun = normalize(vec3(-sin(radians(sun)), 0.45, cos(radians(sun))));
    float day = smoothstep(-0.15, 0.85, dot(normal, toSun));
    gl_FragColor = vec4(color.rgb * mix(night, 1.15, day), color.a);
}
