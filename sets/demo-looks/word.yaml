# The demo's opening. The word is cut out of a wall, and the flight steers through its widest letter.
version: 1

master:
  bloom: 0.45
  effects: [{name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}]
camera: {adapt: true, parallax: 0, z: 1.5}

playlists:
  walls: {items: [../pictures/nebulae]}

layers:
  - name: word
    image: ../pictures/textures/amethyst.jpg
    shape: mask
    mask: {text: portalvj}
    font: DejaVu Sans Bold
    invert: true
    depth: 0.3
    aspect: 2
    pad: 4
    size: 0.95
    noise_scale: 3
    inner_fade: 0
    outer_fade: 0
    fog_density: 0
    clean_edge: true
    brightness: 0.16
    glow_color: "#ff8a30"
    glow_width: 0.004
    shadow: 0.5
    shadow_width: 0.03

  - name: word-rings
    playlist: walls
    shape: circle
    invert: true
    copies: 3
    depth: 1.9
    depth_ratio: 1.3
    item_step: 1
    aspect: 1.6
    scale: 2.6
    pad: 1.2
    size: 0.62
    wobble: 0.3
    noise_scale: 1.2
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.65
    glow: 1.1
    glow_auto: 1
    glow_width: 0.006
    shadow: 0.5

  - name: word-beyond
    image: ../pictures/nebulae/lagoon.jpg
    shape: none
    depth: 30
    scale: 32
    drift: 1
    brightness: 1.1

modulators:
  word-flight: {shape: saw, to: /camera/z, depth: 1.5, unit: bars}   # From 0 to 3, so it passes the word after 3.5 bars.
  word-pulse: {shape: envelope, to: /layer/word/glow, attack: 30ms, release: 450ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/word-pulse/depth: [0, 0.15, 1]}}
  2: {name: Glow, value: 0.5, to: {/layer/word/glow: [0, 0.9, 2.5], /master/rays: [0, 0.4, 0.8]}}
  3: {name: Speed, value: 0.5, to: {/mod/word-flight/rate: [0, 0.125, 0.5]}}
  4: {name: Chaos, value: 0.5, to: {/layer/word/wobble: [0, 0.015, 0.1]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/word/scale: [0.5, 0.85, 1.2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
