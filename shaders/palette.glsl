// Repaints a colour in the frame's palette. palette_texture.cpp makes the texture, which has the palette's colour for
// each tone. This runs for every pixel, so Oklab's six powers are left to that texture.
uniform sampler2D uPalette;
uniform vec2 uPaletteShares;  // x: how far the colour is repainted; y: how far skin and greys are spared
uniform vec3 uPaletteDarkest;

// The code value of the grey that is as light as the colour in Oklab, to within a few hundredths.
float toneOf(vec3 color) {
    return sqrt(dot(color * color, vec3(0.264, 0.632, 0.104)));
}

// Skin of any shade has nearly the same hue, between red and yellow, and is never vivid. The two axes are those of
// Oklab, as straight lines through a middle grey. Vividness is taken relative to the tone, so that a picture keeps its
// colours while its light pulses.
float skinOrGrey(vec3 color) {
    const vec2 SKIN = vec2(0.64, 0.77);
    vec2 axes = vec2(dot(color, vec3(0.33, -0.42, 0.09)), dot(color, vec3(0.14, 0.26, -0.40)));
    float chroma = length(axes);
    float hasHueOfSkin = smoothstep(0.5, 0.75, dot(axes, SKIN) / (chroma + 1e-5));
    float vividness = chroma / (toneOf(color) + 0.01);
    return max(hasHueOfSkin * (1.0 - smoothstep(0.44, 0.6, vividness)), 1.0 - smoothstep(0.04, 0.14, vividness));
}

// The colour is premultiplied, so what is clear stays clear, whatever the palette's darkest colour.
vec4 inPalette(vec4 color) {
    const float TEXELS = 256.0;
    vec3 painted = textureLod(uPalette, vec2((toneOf(color.rgb) * (TEXELS - 1.0) + 0.5) / TEXELS, 0.5), 0.0).rgb;
    painted = max(painted - uPaletteDarkest * (1.0 - color.a), 0.0);
    float share = uPaletteShares.x;
    if (uPaletteShares.y > 0.0) share *= 1.0 - uPaletteShares.y * skinOrGrey(color.rgb);
    vec3 result = mix(color.rgb, painted, share);
    return vec4(result, max(color.a, max(result.r, max(result.g, result.b))));
}
