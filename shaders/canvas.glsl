// A canvas as the audience is to see it: mirrored, with its bloom, under the master's grade, and in the palette.
// canvas.cpp sets the uniforms. It needs palette.glsl before it.
uniform sampler2D uScene, uBloom;
uniform vec4 uSceneExtent;  // xy: the part of the texture that was drawn; zw: the middle of its last texel
uniform mat3 uGrade;
uniform vec2 uMirror;  // 1 for an axis that is mirrored, and otherwise so far away that the mirror image never counts

vec4 canvasAt(vec2 uv) {
    uv = vec2(min(uv.x, uMirror.x - uv.x), max(uv.y, uMirror.y - uv.y));
    vec4 color = textureLod(uScene, min(uv * uSceneExtent.xy, uSceneExtent.zw), 0.0);
#if BLOOM
    // Light is the square of a code value here and in bloom.frag. That is close to sRGB, and cheap for every pixel.
    vec3 light = color.rgb * color.rgb;
    vec3 lit = sqrt(light + textureLod(uBloom, uv, 0.0).rgb * (1.0 - light));
    color = vec4(lit, max(color.a, max(lit.r, max(lit.g, lit.b))));
#endif
    color.rgb = clamp(uGrade * color.rgb, 0.0, 1.0);
#if PALETTE
    color = inPalette(color);
#endif
    return color;
}
