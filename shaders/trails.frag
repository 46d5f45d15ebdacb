// Frame feedback. Of this frame and the fading last one, whichever stands out more from the background wins, so
// trails are light on a dark background and dark on a light one.
uniform sampler2D uScene, uPrevious;
uniform vec2 uSceneExtent;
uniform vec4 uBackground;
uniform float uKept;  // the share of the last frame that is left
uniform float uZoom;  // how much it has grown

in vec2 vUv;
out vec4 fragment;

void main() {
    vec2 lastTexel = uSceneExtent - 0.5 / vec2(textureSize(uScene, 0));
    vec4 now = textureLod(uScene, min(vUv * uSceneExtent, lastTexel), 0.0) - uBackground;
    vec2 source = (vUv - 0.5) / uZoom;
    float inside = step(max(abs(source.x), abs(source.y)), 0.5);
    vec4 before = (textureLod(uPrevious, source + 0.5, 0.0) - uBackground) * uKept * inside;
    fragment = uBackground + max(max(now, before), 0.0) + min(min(now, before), 0.0);
}
