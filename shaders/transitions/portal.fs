/*{
    "ISFVSN": "2",
    "DESCRIPTION": "The next picture opens through a torn, burning hole",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "tear", "TYPE": "float", "DEFAULT": 0.55, "MIN": 0, "MAX": 1.2},
        {"NAME": "burn", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 3},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [1, 0.36, 0.08, 1]}
    ]
}*/

// From 0 to 1. The four corners of a cell get random values, all at once, and the noise blends between them. Whole
// numbers give the same result on every driver, and after any length of time.
float noise(vec2 at) {
    uvec2 cell = uvec2(ivec2(floor(at)));
    uvec4 mixed = ((cell.x + uvec4(0, 1, 0, 1)) * 1597334673u ^ (cell.y + uvec4(0, 0, 1, 1)) * 3812015801u) * 1597334673u;
    vec4 corners = vec4((mixed ^ (mixed >> 15u)) * 2246822519u);
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    vec2 rows = mix(corners.xz, corners.yw, blend.x);
    return mix(rows.x, rows.y, blend.y) / 4294967296.0;
}

// Each layer of noise is twice as fine and half as strong as the one before, and turned to hide the grid.
vec2 finer(vec2 at) {
    return mat2(1.6, 1.2, -1.2, 1.6) * at + 7.0;
}

// Colours have straight alpha, so each counts by its own.
vec4 blend(vec4 from, vec4 to, float amount) {
    float alpha = mix(from.a, to.a, amount);
    return vec4(mix(from.rgb, to.rgb, amount * to.a / max(alpha, 1e-4)), alpha);
}

// A transition must show the first picture at progress 0 and the second at 1. So the edge, with all its light, starts
// inside the centre and ends beyond the furthest corner.
void main() {
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 at = (isf_FragNormCoord - center) * shape;
    float furthest = length(max(center, 1.0 - center) * shape);
    float opening = mix(-0.1 * tear - 0.02, furthest + 0.3 * tear, mix(progress, progress * progress, 0.35));
    float ends = smoothstep(0.0, 0.08, progress) * (1.0 - smoothstep(0.92, 1.0, progress));

    // The distance from the edge: below 0 in the hole. The noise grows with the hole, as if it came nearer.
    vec2 place = at * 3.2 / (0.75 + 0.6 * progress);
    float reach = tear * min(0.45 + 2.0 * length(at), 1.0);
    vec2 second = finer(place + 40.0);
    float edge = length(at) - opening + reach * (0.5 * noise(place + 40.0) + 0.25 * noise(second) - 0.39);

    // Fine tears and embers show only near the edge, and most pixels are spared them.
    float nearness = 1.0 - smoothstep(0.02 + 0.12 * reach, 0.06 + 0.2 * reach, abs(edge));
    float embers = 0.25;
    if (nearness > 0.0) {
        vec2 third = finer(second), fourth = finer(third);
        edge += nearness * reach * (0.125 * noise(third) + 0.0625 * noise(fourth) + 0.03125 * noise(finer(fourth)) - 0.11);
        embers = mix(embers, noise(place * 7.0 + TIME * 2.0) * noise(place * 2.5 - TIME), nearness);
    }
    float inside = mix(step(0.5, progress), 1.0 - smoothstep(-0.003, 0.003, edge), ends);

    // The old picture chars before it goes, and the new one comes up from further away.
    vec4 old = IMG_THIS_PIXEL(startImage);
    old.rgb *= 1.0 - 0.92 * ends * (1.0 - smoothstep(0.015, 0.13, edge));
    vec4 next = IMG_NORM_PIXEL(endImage, mix(center, isf_FragNormCoord, 0.86 + 0.14 * smoothstep(0.0, 1.0, progress)));
    next.rgb *= 1.0 - 0.55 * ends * smoothstep(-0.16, 0.0, edge);
    vec4 picture = blend(old, next, inside);

    float heat = (0.9 + 9.0 * embers) * exp(-abs(edge) * 110.0) + (0.25 + 1.3 * embers) * exp(-abs(edge) * 20.0);
    vec3 light = 1.0 - exp(-1.6 * burn * ends * heat * color.rgb);
    float alpha = max(picture.a, max(light.r, max(light.g, light.b)));
    gl_FragColor = vec4((light + picture.rgb * picture.a * (1.0 - light)) / max(alpha, 1e-4), alpha);
}
