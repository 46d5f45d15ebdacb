# The picture as a wall of round lamps. A wave runs through them on every second beat.
version: 1
look: {energy: 0.75}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.45
  effects:
    - {name: beads, shader: beads}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: beads
    playlist: pictures
    hold_beats: 8
    fade_beats: 2
    shape: none
    pad: 1
    inner_fade: -0.2
    outer_fade: 0.1
    fog_density: 0
    clean_edge: true
    drift: 0.5
    lift: 1
    deepen: 0.4
    saturation: 1.45

modulators:
  beads-travel: {shape: saw, to: /master/fx/beads/travel, depth: 1, unit: bars}
  beads-phrase: {to: /master/fx/beads/rows, depth: -5, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/master/fx/beads/wave: [0, 0.24, 0.27]}}
  2: {name: Glow, value: 0.5, to: {/layer/beads/brightness: [0.5, 1.3, 1.9]}}
  3: {name: Speed, value: 0.5, to: {/mod/beads-travel/rate: [0, 1, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/beads/drift: [0, 0.5, 3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/beads/rows: [70, 28, 10]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/layer/beads/shape: circle, /layer/beads/invert: true, /layer/beads/size: 0.55, /layer/beads/y: -0.45,
       /layer/beads/scale: 1.4}
    - {/layer/beads/shape: circle, /layer/beads/aspect: 1, /layer/beads/size: 1, /layer/beads/scale: 1.25,
       /camera/shift_x: 0.6}
    - {/layer/beads/shape: box, /layer/beads/aspect: 2.4, /layer/beads/size: 0.9, /layer/beads/scale: 0.85,
       /camera/shift_y: 0.7}
    - {/master/mirror: left, /layer/beads/shape: polygon, /layer/beads/sides: 4, /layer/beads/aspect: 1,
       /layer/beads/size: 1.05, /camera/shift_x: -0.6}
    - {/layer/beads/shape: polygon, /layer/beads/sides: 3, /layer/beads/aspect: 1, /layer/beads/size: 1.5,
       /layer/beads/rotation: -90, /layer/beads/scale: 1.3, /camera/shift_x: -0.7}
    - {/master/mirror: left}
  wave:
    - {/master/fx/beads/middle/x: 0.5, /master/fx/beads/middle/y: 0}
    - {/master/fx/beads/middle/x: 0, /master/fx/beads/middle/y: 1}
    - {/mod/beads-travel/depth: -1}
    - {/master/fx/beads/middle/x: 1, /master/fx/beads/middle/y: 0.5}
    - {}
