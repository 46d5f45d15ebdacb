// Frame feedback. Of this frame and the fading last one, whichever stands out more from the background wins, so
// trails are light on a dark background and dark on a light one.
uniform sampler2D uScene, uPrevious;
uniform vec4 uSceneExtent;  // as in canvas.glsl
uniform vec2 uPixel;
uniform vec4 uBackground;
uniform float uKept;    // the share of the last frame that is left
uniform float uShrink;  // 1 / how much it has grown
uniform vec2 uRounding;  // x: another phase in each frame; y: a little less than one step of the target
out vec4 fragment;

void main() {
    vec2 uv = gl_FragCoord.xy * uPixel;
    vec4 now = textureLod(uScene, min(uv * uSceneExtent.xy, uSceneExtent.zw), 0.0) - uBackground;
    vec2 source = (uv - 0.5) * uShrink;
    float kept = max(abs(source.x), abs(source.y)) <= 0.5 ? uKept : 0.0;
    vec4 before = (textureLod(uPrevious, source + 0.5, 0.0) - uBackground) * kept;
    // A slow fade changes a pixel by less than a step. Rounded to the nearest, it would stay for ever.
    float rounding = (fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)) + uRounding.x) - 0.5) * uRounding.y;
    vec4 winner = max(max(now, before), 0.0) + min(min(now, before), 0.0);
    // Where there is no trail, the frame stays exactly as it is.
    fragment = uBackground + winner + rounding * vec4(notEqual(winner, now));
}
