# The picture as the height lines of a map. The lines climb by one in every two beats.
version: 1
look: {energy: 0.4}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.5
  effects:
    - {name: contours, shader: contours}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: contours
    playlist: pictures
    hold_beats: 16
    fade_beats: 6
    shape: none
    drift: 0.6
    brightness_auto: 1
    saturation: 1.3

modulators:
  contours-climb: {shape: saw, to: /master/fx/contours/travel, depth: 1, unit: bars}
  contours-pulse: {shape: envelope, to: /master/fx/contours/glow, attack: 40ms, release: 450ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/contours-pulse/depth: [0, 0.5, 1.2]}}
  2: {name: Glow, value: 0.5, to: {/master/fx/contours/glow: [0.3, 1.1, 2.6]}}
  3: {name: Speed, value: 0.5, to: {/mod/contours-climb/rate: [0, 0.5, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/master/fx/contours/lines: [4, 13, 36]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/contours/zoom: [1, 1, 3], /master/fx/contours/picture: [0, 0.25, 0.25]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
