# Low between a floor and a ceiling of lit tiles. There is only one tile, and the effect repeats it.
version: 1
look: {energy: 0.7}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.5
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
    size: 0.74
    radius: 0.06
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.85
    lift: 1
    deepen: 0.8
    saturation: 1.6
    glow_auto: 0.7
    glow_color: "#20c0ff"
    glow_width: 0.012

modulators:
  corridor-travel: {shape: saw, to: /master/fx/corridor/travel, depth: 1, unit: bars}
  corridor-bank: {to: /master/fx/corridor/bank, period: 8 bars}
  corridor-pulse: {shape: envelope, to: [/master/fx/corridor/dawn, /layer/corridor/glow], attack: 30ms, release: 400ms}
  corridor-phrase: {to: /master/fx/corridor/height, depth: 0.25, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/corridor-pulse/depth: [0, 0.15, 0.19]}}
  2: {name: Glow, value: 0.5, to: {/layer/corridor/glow: [0, 1.5, 2.8], /master/fx/corridor/dawn: [0.1, 0.9, 2]}}
  3: {name: Speed, value: 0.5, to: {/mod/corridor-travel/rate: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/mod/corridor-bank/depth: [0, 12, 70], /layer/corridor/wobble: [0, 0, 0.4]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/corridor/height: [1.4, 0.7, 0.3]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/master/fx/corridor/middle/x: 0.5, /master/fx/corridor/middle/y: 0.78}
    - {/master/fx/corridor/middle/x: 0.22, /master/fx/corridor/middle/y: 0.5, /master/fx/corridor/bank: 78,
       /master/mirror: left}
    - {/master/fx/corridor/middle/x: 0.8, /master/fx/corridor/middle/y: 0.6, /master/fx/corridor/bank: -25}
    - {/master/fx/corridor/middle/x: 0.2, /master/fx/corridor/middle/y: 0.7, /master/fx/corridor/bank: 35,
       /master/mirror: left}
    - {/master/fx/corridor/bank: 78}
  tile:
    - {/layer/corridor/shape: circle}
    - {/layer/corridor/shape: polygon, /layer/corridor/sides: 4, /layer/corridor/size: 0.9}
    - {/layer/corridor/shape: polygon, /layer/corridor/sides: 6, /layer/corridor/size: 0.8}
    - {}
