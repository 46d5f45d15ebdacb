/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Draws the picture's brightness as the height lines of a map, in its own colours",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "lines", "TYPE": "float", "DEFAULT": 14, "MIN": 2, "MAX": 40},
        {"NAME": "travel", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1},
        {"NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 4},
        {"NAME": "picture", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1}
    ],
    "PASSES": [
        {"TARGET": "small", "FLOAT": true, "WIDTH": "270 * $WIDTH / $HEIGHT", "HEIGHT": 270},
        {"TARGET": "wide", "FLOAT": true, "WIDTH": "270 * $WIDTH / $HEIGHT", "HEIGHT": 270},
        {"TARGET": "soft", "FLOAT": true, "WIDTH": "270 * $WIDTH / $HEIGHT", "HEIGHT": 270},
        {}
    ]
}*/

// The colour, and in alpha the height. A gentle hill is added, so that even a plain sky has lines.
vec4 shrunk() {
    vec2 uv = isf_FragNormCoord;
    vec3 color = vec3(0.0);
    for (int tap = 0; tap < 4; ++tap)
        color += IMG_NORM_PIXEL(inputImage, uv + (vec2(tap % 2, tap / 2) - 0.5) * 0.5 / RENDERSIZE).rgb / 4.0;
    vec2 at = (uv - 0.5) * RENDERSIZE / RENDERSIZE.y;
    float hill = 0.1 * sin(at.x * 4.0 + 1.5 * sin(at.y * 5.0 + TIME * 0.2));
    return vec4(color, 0.8 * sqrt(dot(color, vec3(0.3, 0.5, 0.2))) + hill + 0.1);
}

vec4 blurred(sampler2D image, vec2 stride) {
    vec4 sum = vec4(0.0);
    for (int tap = -6; tap <= 6; ++tap)
        sum += IMG_NORM_PIXEL(image, isf_FragNormCoord + 1.5 * float(tap) * stride) * exp(-float(tap * tap) / 13.0);
    return sum / 6.33;
}

// Three small passes smooth the picture. In the last, the distance to the nearest line is the height that is left
// to it, over the slope. So lines are equally wide on a cliff and on a plain. A `travel` of -1 is the same as 1.
void main() {
    if (PASSINDEX == 0) {
        gl_FragColor = shrunk();
    } else if (PASSINDEX == 1) {
        gl_FragColor = blurred(small, vec2(1.0 / RENDERSIZE.x, 0.0));
    } else if (PASSINDEX == 2) {
        gl_FragColor = blurred(wide, vec2(0.0, 1.0 / RENDERSIZE.y));
    } else {
        vec4 land = IMG_THIS_PIXEL(soft);
        vec2 stride = 1.0 / IMG_SIZE(soft);
        vec2 rise = vec2(IMG_NORM_PIXEL(soft, isf_FragNormCoord + vec2(stride.x, 0.0)).a,
                         IMG_NORM_PIXEL(soft, isf_FragNormCoord + vec2(0.0, stride.y)).a) - land.a;
        float slope = length(rise) * lines * 270.0 + 1.0;
        float away = abs(fract(land.a * lines - travel) - 0.5) / slope;
        float width = max(0.0014, 0.7 / RENDERSIZE.y);
        float line = width * width / (away * away + width * width);

        vec3 own = land.rgb + 0.01;
        vec3 vivid = pow(own / max(own.r, max(own.g, own.b)), vec3(3.0));
        vec3 light = 1.0 - exp(-2.4 * glow * line * (vivid + 0.1 * line) * land.a / (1.0 + slope * 0.01));
        vec4 under = IMG_THIS_PIXEL(inputImage);
        gl_FragColor = vec4(light + under.rgb * picture * (1.0 - light), under.a);
    }
}
