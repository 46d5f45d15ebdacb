// The main function around a performer's fragment shader. In its last pass it also does all that the host has to do
// with the result, which spares a pass over every pixel. shader_instance.cpp sets the uniforms.
uniform float pvj_plainAbove;  // a pixel with more alpha than this needs none of the next three
uniform sampler2D pvj_dry;    // the picture under an effect: straight alpha, and of the target's size
uniform float pvj_wetShare;   // below 1, the result is mixed with that
uniform vec3 pvj_finish;      // x: 1 to premultiply; y: gain; z: the least alpha
uniform bool pvj_dithers;

vec4 pvj_gl_FragData[1];
out vec4 pvj_fragment;

void pvj_zeroGlobals();
void pvj_draw();

void main() {
    pvj_gl_FragColor = vec4(0.0);
    pvj_zeroGlobals();
    pvj_draw();
    vec4 color = pvj_gl_FragColor;
    // Every step counts against an effect of ten, so an opaque pixel of an unmixed effect skips them. The target then
    // clamps it. Either way of clamping turns NaN into 0.
    if (!(color.a > pvj_plainAbove)) {
        color = clamp(color, 0.0, 1.0);
        if (pvj_wetShare < 1.0) {
            vec4 dry = texelFetch(pvj_dry, ivec2(gl_FragCoord.xy), 0);
            float alpha = mix(dry.a, color.a, pvj_wetShare);
            color = vec4(mix(dry.rgb, color.rgb, pvj_wetShare * color.a / (alpha + 1e-6)), alpha);
        }
        color = vec4(color.rgb * (mix(1.0, color.a, pvj_finish.x) * pvj_finish.y), max(color.a, pvj_finish.z));
    }
    if (pvj_dithers) color.rgb += pvj_dither();
    pvj_fragment = color;
}
