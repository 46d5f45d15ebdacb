# Six hexagons turn round a seventh, and a wider ring turns against them. A light runs round on the beat.
version: 1
look: {energy: 0.6}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.35
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, focus: 1, blur: 0.4}

layers:
  - &wheel
    name: wheel
    playlist: pictures
    hold_beats: 8
    fade_beats: 1.5
    shape: polygon
    sides: 6
    aspect: 1
    size: 1
    pad: 1
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    glow_auto: 1
    glow_width: 0.012
    shadow: 0.8
  - {<<: *wheel, name: wheel-ring, item: 2, item_step: 1, copies: 8, depth: 0.05, depth_ratio: 1, orbit_x: 0.8, orbit_y: 0.8, orbit_step: 45, scale: 0.28, brightness: 0.75}
  - {<<: *wheel, name: wheel-rim, item: 2, item_step: 1, copies: 12, depth: 0.6, depth_ratio: 1, orbit_x: 2.4, orbit_y: 2.4, orbit_step: 30, scale: 0.6, brightness: 0.4}

modulators:
  wheel-turn: {shape: saw, to: /layer/wheel-ring/orbit_angle, depth: 180, unit: bars}
  wheel-back: {shape: saw, to: /layer/wheel-rim/orbit_angle, depth: -180, unit: bars}
  wheel-chase: {shape: envelope, to: [/layer/wheel-ring/glow, /layer/wheel-rim/glow], period: 1 bar, attack: 30ms, release: 700ms, spread: 0.25}
  wheel-kick: {shape: envelope, to: /layer/wheel/scale, attack: 40ms, release: 350ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/wheel-chase/depth: [0, 1.4, 3], /mod/wheel-kick/depth: [0, 0.03, 0.1]}}
  2: {name: Glow, value: 0.5, to: {/layer/wheel/glow: [0, 0.8, 2.5], /layer/wheel-ring/glow: [0, 0.4, 2],
                                   /layer/wheel-rim/glow: [0, 0.3, 2]}}
  3: {name: Speed, value: 0.5, to: {/mod/wheel-turn/rate: [0, 0.0625, 0.5], /mod/wheel-back/rate: [0, 0.03125, 0.25]}}
  4: {name: Chaos, value: 0.5, to: {/layer/wheel/wobble: [0, 0, 0.7], /layer/wheel-ring/wobble: [0, 0, 0.7],
                                    /layer/wheel-rim/wobble: [0, 0, 0.7]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/wheel/scale: [0.25, 0.5, 0.9]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
