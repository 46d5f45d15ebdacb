/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A honeycomb of tiles turns over, from the middle outwards",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "rows", "TYPE": "float", "DEFAULT": 7, "MIN": 2, "MAX": 30},
        {"NAME": "scatter", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [0.3, 0.85, 1, 1]}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

// A honeycomb is two grids of rectangles, one shifted by half a cell. The nearer middle wins.
vec2 fromMiddleOfTile(vec2 at) {
    const vec2 CELL = vec2(1.0, 1.7320508);
    vec2 first = mod(at, CELL) - CELL / 2.0;
    vec2 second = mod(at + CELL / 2.0, CELL) - CELL / 2.0;
    return dot(first, first) < dot(second, second) ? first : second;
}

void main() {
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 at = (isf_FragNormCoord - 0.5) * shape * rows;
    vec2 offset = fromMiddleOfTile(at);
    vec2 middle = at - offset;
    float outwards = min(length(middle) / (0.5 * length(shape) * rows), 1.0);
    float moment = 0.6 * mix(outwards, random(middle * vec2(2.0, 1.1547) + 0.5), scatter);
    float turned = clamp((progress - moment) / 0.4, 0.0, 1.0);

    // A tile that turns looks narrower, so its picture is read further out.
    float width = max(abs(cos(smoothstep(0.0, 1.0, turned) * 3.1415927)), 1e-3);
    offset.x /= width;
    vec2 uv = (middle + offset) / (shape * rows) + 0.5;
    vec4 tile = turned < 0.5 ? IMG_NORM_PIXEL(startImage, uv) : IMG_NORM_PIXEL(endImage, uv);

    float fromEdge = 0.5 - max(abs(offset.x), dot(abs(offset), vec2(0.5, 0.8660254)));
    float stir = smoothstep(0.0, 0.2, turned) * (1.0 - smoothstep(0.8, 1.0, turned));
    vec3 lit = mix(tile.rgb * (0.4 + 0.6 * width), color.rgb, stir * color.a * exp(-max(fromEdge, 0.0) * 22.0));
    float isOnTile = mix(1.0, smoothstep(0.0, 1.5 * rows / RENDERSIZE.y / width, fromEdge), min(stir * 20.0, 1.0));
    gl_FragColor = vec4(lit * isOnTile, tile.a);
}
