// What output.frag and projector.frag share. Positions count from the top left. `quad` is a place in the output's
// pinned quadrilateral, and `at` one on the canvas.
uniform vec4 uSoftEdges;  // left, right, top, bottom
uniform float uAspect;    // of the canvas

float softEdges(vec2 quad) {
    vec4 fromEdges = vec4(quad.x, 1.0 - quad.x, quad.y, 1.0 - quad.y);
    vec4 edges = smoothstep(0.0, 1.0, fromEdges / max(uSoftEdges, 1e-5) + step(uSoftEdges, vec4(0.0)) * 1e4);
    return edges.x * edges.y * edges.z * edges.w;
}

float line(float offset, float pixels) {
    return clamp(pixels - abs(offset) / max(fwidth(offset), 1e-7), 0.0, 1.0);
}

// A grid and a circle for geometry, steps of grey for gamma and black level, and a colour in each corner for which
// way is up.
vec3 testCard(vec2 at) {
    vec2 centred = (at - 0.5) * vec2(uAspect, 1.0);
    vec3 color = vec3(mod(floor(centred.x * 8.0) + floor(centred.y * 8.0), 2.0) * 0.05 + 0.12);
    vec2 grid = abs(fract(centred * 8.0 + 0.5) - 0.5) / (8.0 * max(fwidth(centred), 1e-7));
    color = mix(color, vec3(0.55), clamp(1.0 - min(grid.x, grid.y), 0.0, 1.0));
    if (abs(centred.x) < 0.375 && abs(abs(centred.y) - 0.1875) < 0.0625) {
        float shade = floor((centred.x + 0.375) * 16.0) / 11.0;
        color = vec3(centred.y < 0.0 ? shade : shade * 0.11);
    }
    vec2 corner = min(at, 1.0 - at) * vec2(uAspect, 1.0);
    if (corner.x + corner.y < 0.125) {
        color = at.y < 0.5 ? (at.x < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0)) : (at.x < 0.5 ? vec3(1, 1, 0) : vec3(0, 0, 1));
    }
    float marks = max(line(length(centred) - 0.46, 1.5), max(line(centred.x, 1.2), line(centred.y, 1.2)));
    return mix(color, vec3(1.0), max(marks, step(min(corner.x, corner.y), 0.004)));
}
