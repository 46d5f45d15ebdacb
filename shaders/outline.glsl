// The distance from a point of the picture's plane to the window's outline, negative inside. window_outline.cpp sets
// the uniforms, and gives bounds on the same formulas.
uniform sampler2D uMask;

// uBox is the half size less the radius (xy), and the radius (z).
float toBox(vec2 point) {
    vec2 past = abs(point) - uBox.xy;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - uBox.z;
}

vec2 reflectedBehind(vec2 point, vec2 normal) {
    return point - 2.0 * max(dot(point, normal), 0.0) * normal;
}

// A star or a polygon is the same in each of its wedges. Mirrors fold the point into the first wedge, each halving
// the angle that is left, which is cheaper than an arc tangent. There the outline is one line, from the top corner.
// uBox is that line's direction (xy) and length (z).
float toStar(vec2 point) {
    point.x = abs(point.x);
    point = reflectedBehind(point, uMirrors0.xy);
    point = reflectedBehind(point, uMirrors0.zw);
    point = reflectedBehind(point, uMirrors1.xy);
    point = reflectedBehind(point, uMirrors1.zw);
    point = reflectedBehind(point, uMirrors2.xy);
    point.y -= layer_size;
    float across = point.y * uBox.x - point.x * uBox.y;
    float size = length(point - uBox.xy * clamp(dot(point, uBox.xy), 0.0, uBox.z));
    return across < 0.0 ? -size : size;
}

// uBox is the field's half size (xy) and its margin (z). uMaskMap takes the plane to the texture (xy), and the field's
// lengths to the plane's (z). mask_outline.cpp explains the distance beyond the field.
float toMask(vec2 point) {
    vec2 within = clamp(point, -uBox.xy, uBox.xy);
    vec2 past = abs(point - within);
    float sampled = textureLod(uMask, within * uMaskMap.xy + 0.5, 0.0).r * uMaskMap.z;
    float size = sqrt(sampled * sampled + dot(past, past + 2.0 * uBox.z));
    return sampled < 0.0 ? -size : size;
}

// uBox.w is -1 for an inverted window, and uMaskMap.w is the portal's own OUTLINE.
float windowDistance(vec2 point) {
#if OUTLINE == 0
    return uBox.w * toBox(point);
#elif OUTLINE == 1
    return uBox.w * toStar(point);
#elif OUTLINE == 2
    return uBox.w * toMask(point);
#else
    return uBox.w * (uMaskMap.w == 0.0 ? toBox(point) : uMaskMap.w == 1.0 ? toStar(point) : toMask(point));
#endif
}
