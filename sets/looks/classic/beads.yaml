# The picture as a wall of round lamps. A wave leaves the middle on every second beat.
version: 1
look: {energy: 0.75}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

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
    drift: 0.5
    brightness_auto: 1
    saturation: 1.9

modulators:
  beads-travel: {shape: saw, to: /master/fx/beads/travel, depth: 1, unit: bars}

macros:
  1: {name: Energy, value: 0.5, to: {/master/fx/beads/wave: [0, 0.5, 0.7]}}
  2: {name: Glow, value: 0.5, to: {/layer/beads/brightness: [0.5, 1.15, 1.8]}}
  3: {name: Speed, value: 0.5, to: {/mod/beads-travel/rate: [0, 1, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/beads/drift: [0, 0.5, 3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/beads/rows: [70, 26, 10]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
