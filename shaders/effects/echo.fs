/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Feeds the picture back into itself, growing, turning and changing colour",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "seconds", "TYPE": "float", "DEFAULT": 1.2, "MIN": 0.05, "MAX": 6},
        {"NAME": "grow", "TYPE": "float", "DEFAULT": 0.35, "MIN": -1.5, "MAX": 1.5},
        {"NAME": "turn", "TYPE": "float", "DEFAULT": 12, "MIN": -120, "MAX": 120},
        {"NAME": "hue", "TYPE": "float", "DEFAULT": 60, "MIN": -360, "MAX": 360},
        {"NAME": "clear", "TYPE": "event"}
    ],
    "PASSES": [{"TARGET": "memory", "PERSISTENT": true, "FLOAT": true}]
}*/

// A PERSISTENT buffer still holds what the last frame drew into it. Every change is a rate times TIMEDELTA, so the
// echo looks the same at any frame rate.
void main() {
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    float angle = radians(turn) * TIMEDELTA;
    mat2 back = exp(-grow * TIMEDELTA) * mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
    vec2 source = back * ((isf_FragNormCoord - 0.5) * shape) / shape;
    vec4 before = IMG_NORM_PIXEL(memory, source + 0.5);

    // Turning the hue is turning the colour about the grey axis.
    const vec3 GREY = vec3(0.57735);
    float hueAngle = radians(hue) * TIMEDELTA;
    vec3 grey = GREY * dot(GREY, before.rgb);
    before.rgb = max(grey + (before.rgb - grey) * cos(hueAngle) + cross(GREY, before.rgb) * sin(hueAngle), 0.0);

    bool isKept = !clear && max(abs(source.x), abs(source.y)) < 0.5;
    float kept = isKept ? before.a * exp(-TIMEDELTA / seconds) : 0.0;
    vec4 now = IMG_THIS_PIXEL(inputImage);
    float alpha = max(now.a, kept);
    gl_FragColor = vec4(max(now.rgb * now.a, min(before.rgb, 1.0) * kept) / max(alpha, 1e-4), alpha);
}
