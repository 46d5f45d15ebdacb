# The picture as the height lines of a map. The lines climb by one in every two beats.
version: 1
look: {energy: 0.4}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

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
    pad: 1
    wobble: 0.5
    inner_fade: -0.35
    outer_fade: 0.1
    fog_density: 0
    clean_edge: true
    drift: 0.6
    lift: 1
    saturation: 1.3

modulators:
  contours-climb: {shape: saw, to: /master/fx/contours/travel, depth: 1, unit: bars}
  contours-pulse: {shape: envelope, to: /master/fx/contours/glow, attack: 40ms, release: 450ms}
  contours-phrase: {to: /master/fx/contours/lines, depth: 5, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/contours-pulse/depth: [0, 0.4, 0.8]}}
  2: {name: Glow, value: 0.5, to: {/master/fx/contours/glow: [0.3, 1.3, 2.6]}}
  3: {name: Speed, value: 0.5, to: {/mod/contours-climb/rate: [0, 0.5, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/master/fx/contours/lines: [4, 11, 36]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/contours/zoom: [1, 1, 3], /master/fx/contours/picture: [0, 0.15, 0.25]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/layer/contours/shape: circle, /layer/contours/invert: true, /layer/contours/size: 0.55,
       /layer/contours/y: -0.45, /layer/contours/scale: 1.4}
    - {/layer/contours/shape: circle, /layer/contours/aspect: 1, /layer/contours/size: 1, /layer/contours/scale: 1.25,
       /camera/shift_x: 0.6}
    - {/layer/contours/shape: box, /layer/contours/aspect: 2.4, /layer/contours/size: 0.9, /layer/contours/scale: 0.85,
       /camera/shift_y: 0.7}
    - {/master/mirror: left, /layer/contours/shape: polygon, /layer/contours/sides: 4, /layer/contours/aspect: 1,
       /layer/contours/size: 1.05, /camera/shift_x: -0.6}
    - {/layer/contours/shape: polygon, /layer/contours/sides: 3, /layer/contours/aspect: 1, /layer/contours/size: 1.5,
       /layer/contours/rotation: -90, /layer/contours/scale: 1.3, /camera/shift_x: -0.7}
    - {/master/mirror: left}
  /mod/contours-climb/depth: {choices: [1, -1]}
