/*{
    "ISFVSN": "2",
    "DESCRIPTION": "One even colour, for portals that need no picture",
    "CREDIT": "portalvj",
    "PORTALVJ_SOLID": true,
    "INPUTS": [
        {"NAME": "color", "TYPE": "color", "DEFAULT": [1, 1, 1, 1], "LABEL": "colour"}
    ]
}*/

void main() {
    gl_FragColor = vec4(color.rgb, 1.0);
}
