// The last pass: master level, then dither down to the output's 8 bits.
uniform sampler2D uScene;
uniform float uLevel;
uniform float uLeastAlpha;  // 1 unless the output keeps transparency
uniform vec2 uSceneExtent;  // the part of the texture that was drawn, when the render scale is below 1

in vec2 vUv;
out vec4 fragment;

// An even, fine pattern. It stays under half a step, so a flat colour comes out exact and black stays black.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) - 0.5) * (0.74 / 255.0);
}

void main() {
#if RESAMPLE
    vec2 lastTexel = uSceneExtent - 0.5 / vec2(textureSize(uScene, 0));
    vec4 color = textureLod(uScene, min(vUv * uSceneExtent, lastTexel), 0.0);
#else
    vec4 color = texelFetch(uScene, ivec2(gl_FragCoord.xy), 0);
#endif
    fragment = vec4(color.rgb * uLevel + dither(), max(color.a, uLeastAlpha));
}
