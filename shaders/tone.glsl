// An output's gamma and black level.
uniform vec2 uTone;  // 1 / gamma, black level

vec3 toned(vec3 color) {
    return max(mix(vec3(uTone.y), vec3(1.0), pow(color, vec3(uTone.x))), 0.0);
}

// For a colour that has the master's level in it already. The tone is set for the picture at full level, so that a
// blackout is black whatever the black level.
vec3 tonedAtLevel(vec3 color, float level) {
    if (uTone == vec2(1.0, 0.0)) return color;
    return toned(min(color / max(level, 1e-4), 1.0)) * level;
}
