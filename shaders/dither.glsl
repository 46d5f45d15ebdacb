// An even, fine pattern for the way down to 8 bits. It stays under half a step, so that a flat colour comes out
// exact and black stays black.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) * (0.74 / 255.0) - 0.37 / 255.0;
}
