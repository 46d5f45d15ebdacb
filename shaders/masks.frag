// One mask of an output: 0 inside the polygon, rising to 1 across the soft edge outside it. Positions count from the
// output's top left, in units of its height.
uniform vec4 uPoints[64];  // xy: a point; zw: the next one
uniform int uCount;
uniform float uHeight;  // of the output, in pixels
uniform float uSoftness;

out vec4 fragment;

void main() {
    vec2 place = vec2(gl_FragCoord.x, uHeight - gl_FragCoord.y) / uHeight;
    float nearest = 1e9;
    bool isInside = false;
    for (int index = 0; index < uCount; ++index) {
        vec2 from = uPoints[index].xy, to = uPoints[index].zw;
        vec2 side = to - from, offset = place - from;
        nearest = min(nearest, length(offset - side * clamp(dot(offset, side) / max(dot(side, side), 1e-12), 0.0, 1.0)));
        // A ray to the right crosses the outline an odd number of times from inside.
        if ((from.y > place.y) != (to.y > place.y) && offset.x < side.x * offset.y / side.y) isInside = !isInside;
    }
    fragment = vec4(isInside ? 0.0 : smoothstep(0.0, max(uSoftness, 0.5 / uHeight), nearest));
}
