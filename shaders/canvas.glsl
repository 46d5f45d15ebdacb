// A canvas as the audience is to see it: with its bloom, and under the master's grade. canvas.cpp sets the uniforms.
uniform sampler2D uScene, uBloom;
uniform vec4 uSceneExtent;  // xy: the part of the texture that was drawn; zw: the middle of its last texel
uniform mat3 uGrade;

vec4 canvasAt(vec2 uv) {
    vec4 color = textureLod(uScene, min(uv * uSceneExtent.xy, uSceneExtent.zw), 0.0);
#if BLOOM
    // Light is the square of a code value here and in bloom.frag. That is close to sRGB, and cheap for every pixel.
    vec3 light = color.rgb * color.rgb;
    vec3 lit = sqrt(light + textureLod(uBloom, uv, 0.0).rgb * (1.0 - light));
    color = vec4(lit, max(color.a, max(lit.r, max(lit.g, lit.b))));
#endif
    return vec4(clamp(uGrade * color.rgb, 0.0, 1.0), color.a);
}
