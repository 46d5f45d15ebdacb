// One instance is one rectangle of tiles.
layout(location = 0) in vec4 aTiles;  // left, bottom, right, top
uniform vec2 uTileSize;               // in clip space

#if STYLED
uniform sampler2D uPictureLights;
flat out vec3 glowColor;
#endif

void main() {
#if STYLED
    vec3 fromPicture = texelFetch(uPictureLights, ivec2(uGlowColor.w, 0), 0).rgb;
    glowColor = uGlowColor.rgb + max(mat3(uGrade0.xyz, uGrade1.xyz, uGrade2.xyz) * fromPicture, 0.0) * uGlowShape.w;
#endif
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 position = min(mix(aTiles.xy, aTiles.zw, corner) * uTileSize - 1.0, 1.0);
#if BEHIND == 0
    // What is blended need not fill its tiles. For a small portal, that saves up to half of the pixels.
    position = clamp(position, uReach.xy, uReach.zw);
#endif
    gl_Position = vec4(position, 0.0, 1.0);
}
