# An endless spiral. There is only one portal, and the effect repeats it.
version: 1
look: {energy: 0.75}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  effects:
    - {name: vortex, shader: vortex, inputs: {arms: 7, twist: 3}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0}

layers:
  - name: vortex
    playlist: pictures
    hold_beats: 8
    fade_beats: 1
    shape: circle
    aspect: 1
    size: 0.85
    radius: 0.1
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.7
    lift: 1
    deepen: 0.6
    saturation: 1.3
    glow_auto: 1
    glow_width: 0.012

modulators:
  vortex-travel: {shape: saw, to: /master/fx/vortex/travel, depth: 1, unit: bars}
  vortex-turn: {shape: saw, to: /master/fx/vortex/angle, depth: 180, period: 32 bars}
  vortex-pulse: {shape: envelope, to: /layer/vortex/glow, attack: 30ms, release: 400ms}
  vortex-phrase: {to: /layer/vortex/rotation, depth: 45, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/vortex-pulse/depth: [0, 0.3, 0.5]}}
  2: {name: Glow, value: 0.5, to: {/layer/vortex/glow: [0, 0.9, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/mod/vortex-travel/rate: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/vortex/wobble: [0, 0, 0.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/vortex/scale: [0.5, 0.95, 1.1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/master/fx/vortex/middle/x: 0.22, /master/fx/vortex/middle/y: 0.5, /master/mirror: left}
    - {/master/fx/vortex/middle/x: 0.8, /master/fx/vortex/middle/y: 0.62}
    - {/master/fx/vortex/middle/x: 0.5, /master/fx/vortex/middle/y: 0.85}
    - {/master/fx/vortex/middle/x: 0.2, /master/fx/vortex/middle/y: 0.35}
    - {/master/fx/vortex/middle/x: 0.2, /master/fx/vortex/middle/y: 0.78, /master/mirror: top_left}
    - {}
  cell:
    - {/layer/vortex/shape: polygon, /layer/vortex/sides: 3, /layer/vortex/size: 1}
    - {/layer/vortex/shape: box, /layer/vortex/size: 0.66}
    - {/layer/vortex/shape: star, /layer/vortex/sides: 4, /layer/vortex/size: 1}
    - {/layer/vortex/shape: polygon, /layer/vortex/sides: 6, /layer/vortex/size: 0.92}
    - {}
  /master/fx/vortex/arms: [7, 13]
  /master/fx/vortex/twist: [-4, 0, 2, 5]
