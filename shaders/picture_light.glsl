// The colour that a picture's glow should have: its leading hue, made vivid. A grey picture gives white.
//
// A mean of all colours would be mud. So a first round over a coarse grid finds the direction on the colour wheel that
// the picture leans to, and a second averages only the colours near that direction. Every step is continuous, so the
// light of a clip changes as smoothly as the clip.
vec3 lightOf(sampler2D picture) {
    const int side = 6;
    ivec2 size = textureSize(picture, 0);
    float level = log2(float(max(size.x, size.y)) / 12.0);
    vec3 leaning = vec3(0.0);
    float colorfulness = 0.0;
    for (int turn = 0; turn < 2; ++turn) {
        vec3 sum = vec3(0.0);
        for (int index = 0; index < side * side; ++index) {
            vec3 color = textureLod(picture, (vec2(index % side, index / side) + 0.5) / float(side), level).rgb;
            vec3 chroma = color - dot(color, vec3(1.0 / 3.0));
            float strength = length(chroma);
            float agreement = turn == 0 ? 1.0 : pow(max(dot(chroma, leaning) / (strength + 1e-4), 0.0) + 0.01, 4.0);
            sum += chroma * strength * agreement;
            if (turn == 0) colorfulness += strength / float(side * side);
        }
        leaning = sum / (length(sum) + 1e-9);
    }
    float least = min(leaning.r, min(leaning.g, leaning.b));
    float most = max(leaning.r, max(leaning.g, leaning.b));
    vec3 pure = (leaning - least) / (most - least + 1e-6);
    return mix(vec3(1.0), pure, 0.88 * smoothstep(0.004, 0.03, colorfulness));
}
