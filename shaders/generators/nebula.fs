/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Slow clouds of glowing gas, with dark dust before them",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "scale", "TYPE": "float", "DEFAULT": 1.8, "MIN": 0.5, "MAX": 6},
        {"NAME": "swirl", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2.5},
        {"NAME": "brightness", "TYPE": "float", "DEFAULT": 1, "MIN": 0.2, "MAX": 3},
        {"NAME": "outer", "TYPE": "color", "DEFAULT": [0.08, 0.2, 0.85, 1]},
        {"NAME": "inner", "TYPE": "color", "DEFAULT": [1, 0.18, 0.5, 1]},
        {"NAME": "core", "TYPE": "color", "DEFAULT": [1, 0.75, 0.4, 1]}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

float noise(vec2 at) {
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    at = floor(at);
    return mix(mix(random(at), random(at + vec2(1, 0)), blend.x),
               mix(random(at + vec2(0, 1)), random(at + vec2(1, 1)), blend.x), blend.y);
}

// Each layer of noise is twice as fine and half as strong as the one before, and turned to hide the grid.
float cloud(vec2 at) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
        sum += weight * noise(at);
        at = mat2(1.6, 1.2, -1.2, 1.6) * at + 7.0;
    }
    return sum;
}

void main() {
    vec2 at = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y * scale;
    float time = TIME * 0.03;

    // Coarse noise says where to look in the cloud, which draws the gas out into threads.
    vec2 current = 0.65 * vec2(noise(at + vec2(time, 3.0)), noise(at + vec2(11.0, -time))) - 0.5;
    current += 0.35 * vec2(noise(at * 2.7 - time), noise(at.yx * 2.7 + 5.0));
    float gas = cloud(at * 1.3 + swirl * 2.5 * current + vec2(-time, time));
    float dust = smoothstep(0.42, 0.72, cloud(at * 2.1 - swirl * 1.6 * current + 23.0 + time));

    vec3 light = outer.rgb * smoothstep(0.2, 0.75, gas) * 0.9;
    light += inner.rgb * smoothstep(0.38, 0.8, gas) * smoothstep(-0.2, 0.2, current.x) * 1.7;
    light += core.rgb * pow(smoothstep(0.5, 0.9, gas), 2.0) * 3.0;
    light *= 1.0 - 0.9 * dust;

    // A few far stars, where the dust lets them through.
    vec2 sky = gl_FragCoord.xy / RENDERSIZE.y * 70.0;
    float star = pow(random(sky), 70.0) * (1.0 - smoothstep(0.0, 0.22, length(fract(sky) - 0.5)));
    gl_FragColor = vec4(1.0 - exp(-1.5 * brightness * (light + 2.0 * star * (1.0 - dust))), 1.0);
}
