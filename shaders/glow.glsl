// The light of a torn edge. `rim` is the distance from the middle of the picture's fade. edge_light.cpp explains the
// uniforms.
struct Glow {
    vec3 emitted;  // to be screened over the portal
    vec3 spilled;  // the light that falls on the picture
};

// A thin line with a white core, inside a halo that falls with the distance and ends at the glow's reach. The fog's
// noise fans it, so some stretches blaze while others almost go out. Each channel then rolls off towards 1, which
// turns the hottest parts white and clips nowhere.
Glow glowAt(float rim, float ripple, vec3 color) {
    float fanned = clamp(ripple * 2.2 - 0.5, 0.0, 1.0);
    float near = clamp(1.0 - rim * rim * uGlowShape.z, 0.0, 1.0);
    near *= near;
    float halo = inversesqrt(1.0 + rim * rim * uGlowShape.y);
    float line = halo * halo;
    line *= line;

    float thirdOfHeat = (0.35 / 3.0 + 0.6 * fanned * fanned * fanned) * near;
    float colored = (uGlowGains.x * line + uGlowGains.y * halo * near) * thirdOfHeat;
    float white = uGlowGains.z * line * line * thirdOfHeat;
    vec3 unlit = clamp((1.0 - white) - color * colored, 0.0, 1.0);
    return Glow(1.0 - unlit * unlit * unlit, color * (uGlowGains.w * near * (0.5 * near + halo) * (0.7 + ripple)));
}
