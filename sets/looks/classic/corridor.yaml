# Low between a floor and a ceiling of lit tiles. There is only one tile, and the effect repeats it.
version: 1
look: {energy: 0.7}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.35
  effects:
    - {name: corridor, shader: corridor}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0}

layers:
  - name: corridor
    playlist: pictures
    hold_beats: 8
    fade_beats: 1
    aspect: 1
    size: 0.92
    radius: 0.06
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.42
    brightness_auto: 1
    saturation: 1.3
    glow_auto: 1
    glow_width: 0.01

modulators:
  corridor-travel: {shape: saw, to: /master/fx/corridor/travel, depth: 1, unit: bars}
  corridor-bank: {to: /master/fx/corridor/bank, period: 8 bars}
  corridor-pulse: {shape: envelope, to: [/master/fx/corridor/dawn, /layer/corridor/glow], attack: 30ms, release: 400ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/corridor-pulse/depth: [0, 0.2, 0.3]}}
  2: {name: Glow, value: 0.5, to: {/layer/corridor/glow: [0, 0.5, 2], /master/fx/corridor/dawn: [0.1, 0.7, 2]}}
  3: {name: Speed, value: 0.5, to: {/mod/corridor-travel/rate: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/mod/corridor-bank/depth: [0, 12, 70], /layer/corridor/wobble: [0, 0, 0.4]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/corridor/height: [1.2, 0.6, 0.25]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
