/*{
    "ISFVSN": "2",
    "DESCRIPTION": "The sound's spectrum as a ring or a row of bars, round its wave",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "fft", "TYPE": "audioFFT"},
        {"NAME": "wave", "TYPE": "audio"},
        {"NAME": "style", "TYPE": "long", "LABELS": ["ring", "row"], "VALUES": [0, 1], "DEFAULT": 0},
        {"NAME": "bars", "TYPE": "long", "DEFAULT": 40, "MIN": 8, "MAX": 128},
        {"NAME": "gain", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
        {"NAME": "bass", "TYPE": "color", "DEFAULT": [1, 0.15, 0.45, 1]},
        {"NAME": "treble", "TYPE": "color", "DEFAULT": [0.15, 0.75, 1, 1]},
        {"NAME": "background", "TYPE": "color", "DEFAULT": [0, 0, 0.015, 1]}
    ]
}*/

const float TURN = 6.2831853;

// The picture of the spectrum has even steps in frequency, but the ear has even steps in octaves. `pitch` goes from
// 0 to 1 over eight of those. High sounds are weaker, so they are raised.
float levelAt(float pitch) {
    float frequency = 0.65 * exp2(8.0 * (pitch - 1.0));
    float level = 0.0;
    for (int tap = -1; tap <= 1; ++tap)
        level = max(level, IMG_NORM_PIXEL(fft, vec2(frequency * (1.0 + float(tap) * 1.8 / float(bars)), 0.5)).r);
    return min(level * gain * (0.8 + 1.4 * pitch), 1.3);
}

void main() {
    vec2 at = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y;
    float pixel = 1.0 / RENDERSIZE.y;
    // Both styles are the same bars: `along` runs past them, and `height` up each. The ring has every bar twice.
    bool isRing = style == 0;
    float along = isRing ? abs(atan(at.x, -at.y)) / (TURN / 2.0) : isf_FragNormCoord.x;
    float height = isRing ? length(at) - 0.19 : abs(at.y) - 0.03;
    float pitch = (floor(along * float(bars)) + 0.5) / float(bars);
    float width = (isRing ? length(at) * TURN / 2.0 : RENDERSIZE.x / RENDERSIZE.y) / float(bars);

    // The distance to a line with round ends.
    float top = levelAt(pitch) * (isRing ? 0.23 : 0.33);
    float away = length(vec2((along - pitch) * float(bars) * width, height - clamp(height, 0.0, top))) - 0.22 * width;
    vec3 tint = mix(bass.rgb, treble.rgb, along);
    vec3 light = tint * ((1.0 - smoothstep(-pixel, pixel, away)) * (1.6 + 9.0 * max(height, 0.0)));
    light += tint * 0.3 * exp(-abs(height) * 9.0) * (0.4 + levelAt(0.1));

    // A wave rests at 0.5. Near the top and the bottom of the ring it is held still, so that its halves meet.
    float swing = (IMG_NORM_PIXEL(wave, vec2(along, 0.5)).r - 0.5) * sin(along * TURN / 2.0);
    float fromWave = abs((isRing ? length(at) - 0.125 : at.y) - swing * (isRing ? 0.07 : 0.05));
    light += (tint + 0.6) * 1.5 * pow(0.002 / (fromWave + 0.002), 1.6);

    light = 1.0 - exp(-light);
    float alpha = max(background.a, max(light.r, max(light.g, light.b)));
    gl_FragColor = vec4((light + background.rgb * background.a * (1.0 - light)) / max(alpha, 1e-4), alpha);
}
