/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A flight between a glowing floor and ceiling, towards the horizon",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "spacing", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0.15, "MAX": 1.5},
        {"NAME": "thickness", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1},
        {"NAME": "horizon", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0.1, "MAX": 0.9},
        {"NAME": "ceiling", "TYPE": "bool", "DEFAULT": true},
        {"NAME": "lines", "TYPE": "color", "DEFAULT": [0.1, 0.85, 1, 1]},
        {"NAME": "haze", "TYPE": "color", "DEFAULT": [1, 0.15, 0.6, 1]}
    ]
}*/

// Lines at the whole numbers. fwidth says how much of the grid one pixel covers. Where that is too much to draw, the
// lines fade into their mean instead of shimmering.
float linesAt(float place) {
    float pixel = fwidth(place);
    float away = abs(fract(place + 0.5) - 0.5);
    float width = 0.004 + 0.03 * thickness;
    float drawn = max(width, pixel);
    float line = (1.0 - smoothstep(0.0, drawn * 1.5, away)) * width / drawn + 0.22 * exp(-away / (5.0 * width));
    return mix(line, 3.7 * width, smoothstep(0.1, 0.5, pixel));
}

void main() {
    vec2 at = (gl_FragCoord.xy - vec2(0.5, horizon) * RENDERSIZE) / RENDERSIZE.y;
    // Where a ray through this pixel meets the floor or the ceiling.
    float depth = 0.6 / max(abs(at.y), 1e-4);
    vec2 onFloor = vec2(at.x * depth, depth) / spacing;
    float grid = linesAt(onFloor.x) + linesAt(onFloor.y + fract(TIME * 0.8));
    if (at.y > 0.0 && !ceiling) grid = 0.0;

    float clearness = exp(-depth * 0.16);
    vec3 light = mix(haze.rgb, lines.rgb, smoothstep(0.25, 0.7, clearness)) * grid * 3.5 * clearness;
    float glare = 0.55 * exp(-abs(at.y) * 9.0) + 1.6 * exp(-abs(at.y) * 55.0);
    light += (haze.rgb + 0.25 * exp(-abs(at.y) * 70.0)) * glare / (1.0 + 2.0 * at.x * at.x);
    gl_FragColor = vec4(1.0 - exp(-light), 1.0);
}
