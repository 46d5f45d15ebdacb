/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Tiles a floor and a ceiling with the picture, out to the horizon",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "travel", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1},
        {"NAME": "height", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0.1, "MAX": 2},
        {"NAME": "bank", "TYPE": "float", "DEFAULT": 0, "MIN": -90, "MAX": 90},
        {"NAME": "dawn", "TYPE": "float", "DEFAULT": 0.8, "MIN": 0, "MAX": 3, "LABEL": "light at the horizon"},
        {"NAME": "middle", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ],
    "PASSES": [{"TARGET": "tint", "WIDTH": 1, "HEIGHT": 1}, {}]
}*/

// The mean of the picture's colours, in which the strong ones count most.
vec3 leadingColor() {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 144; ++index) {
        vec3 color = IMG_NORM_PIXEL(inputImage, (vec2(index % 12, index / 12) + 0.5) / 12.0).rgb;
        float strength = max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b));
        sum += color * (strength * strength + 0.0005);
    }
    return pow(sum / (max(sum.r, max(sum.g, sum.b)) + 1e-6), vec3(2.0));
}

// A pixel's distance is one over how far it lies from the horizon. A tile is the square in the picture's middle. A
// `travel` of -1 is the same as 1, so a saw on it flies for ever.
void main() {
    if (PASSINDEX == 0) {
        gl_FragColor = vec4(leadingColor(), 1.0);
        return;
    }
    vec2 square = min(RENDERSIZE.x, RENDERSIZE.y) / RENDERSIZE;
    float tilt = radians(bank);
    vec2 at = mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt)) * ((isf_FragNormCoord - middle) / square);
    float away = abs(at.y) + 1e-4;
    vec2 plane = vec2(at.x, 0.6) * height / away + vec2(at.y > 0.0 ? 0.0 : 0.5, travel);
    vec2 tile = fract(plane) - 0.5;
    vec4 color = IMG_NORM_PIXEL(inputImage, 0.5 + vec2(tile.x, -sign(at.y) * tile.y) * square);

    // Far tiles are finer than a pixel, so they give way to the light.
    vec3 ground = color.rgb * smoothstep(0.06 * height, 0.55 * height, away);
    vec3 hue = IMG_NORM_PIXEL(tint, vec2(0.5)).rgb;
    vec3 light = dawn * (hue * 0.012 / (away + 0.008) + 0.6 * exp(-away * 260.0)) / (1.0 + 2.0 * at.x * at.x);
    gl_FragColor = vec4(1.0 - (1.0 - ground) * exp(-2.0 * light), color.a);
}
