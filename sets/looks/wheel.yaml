# Rings of dark hexagons turn against each other round a lit one. A beam of light runs round them on the beat.
version: 1
look: {energy: 0.6}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.55
  rays: 0.25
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
    lift: 1
    deepen: 0.5
    glow_auto: 1
    glow_width: 0.014
    shadow: 0.8
  - {<<: *wheel, name: wheel-ring, item: 2, item_step: 1, copies: 8, depth: 0.05, depth_ratio: 1, orbit_x: 0.85,
     orbit_y: 0.85, orbit_step: 45, rotation_step: 45, scale: 0.28, brightness: 0.12}
  - {<<: *wheel, name: wheel-rim, item: 2, item_step: 1, copies: 12, depth: 0.6, depth_ratio: 1, orbit_x: 2.4,
     orbit_y: 2.4, orbit_step: 30, rotation_step: 30, scale: 0.58, brightness: 0.08}
  - {<<: *wheel, name: wheel-far, item: 2, item_step: 1, copies: 16, depth: 1.2, depth_ratio: 1, orbit_x: 5.4,
     orbit_y: 5.4, orbit_step: 22.5, rotation_step: 22.5, scale: 1, brightness: 0.05, glow: 0.3}

modulators:
  wheel-turn: {shape: saw, to: [/layer/wheel-ring/orbit_angle, /layer/wheel-ring/rotation,
      /layer/wheel-far/orbit_angle, /layer/wheel-far/rotation], depth: 180, unit: bars}
  wheel-back: {shape: saw, to: [/layer/wheel-rim/orbit_angle, /layer/wheel-rim/rotation], depth: -180, unit: bars}
  wheel-chase: {shape: envelope, to: [/layer/wheel-ring/glow, /layer/wheel-rim/glow, /layer/wheel-far/glow],
      period: 1 bar, attack: 30ms, release: 700ms, spread: 0.25}
  wheel-light: {shape: envelope, to: [/layer/wheel-ring/brightness, /layer/wheel-rim/brightness,
      /layer/wheel-far/brightness], depth: 0.7, period: 1 bar, attack: 30ms, release: 1.4s, spread: 0.25}
  wheel-kick: {shape: envelope, to: /layer/wheel/scale, attack: 40ms, release: 350ms}
  wheel-phrase: {to: [/layer/wheel-ring/depth, /layer/wheel-rim/depth], depth: -0.12, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/wheel-chase/depth: [0, 1.2, 1.6], /mod/wheel-kick/depth: [0, 0.02, 0.04]}}
  2: {name: Glow, value: 0.5, to: {/layer/wheel/glow: [0, 1, 2.5], /layer/wheel-ring/glow: [0, 0.6, 2],
      /layer/wheel-rim/glow: [0, 0.5, 2]}}
  3: {name: Speed, value: 0.5, to: {/mod/wheel-turn/rate: [0, 0.0625, 0.5], /mod/wheel-back/rate: [0, 0.03125, 0.25]}}
  4: {name: Chaos, value: 0.5, to: {/layer/wheel/wobble: [0, 0, 0.7], /layer/wheel-ring/wobble: [0, 0, 0.7],
      /layer/wheel-rim/wobble: [0, 0, 0.7]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/wheel/scale: [0.25, 0.5, 0.9]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.6, /camera/shift_y: 0, /camera/zoom: 0.62, /master/mirror: left}
    - {/camera/shift_x: 0.62, /camera/shift_y: 0.2}
    - {/camera/shift_x: 0, /camera/shift_y: -1, /camera/zoom: 1.1, /layer/wheel/visible: false}
    - {/camera/shift_x: -0.62, /camera/shift_y: -0.2}
    - {/camera/shift_x: 0, /camera/shift_y: 0.85, /camera/zoom: 0.9}
    - {/layer/wheel/visible: false, /camera/zoom: 1.25}
  shape:
    - {/layer/wheel/sides: 3, /layer/wheel-ring/sides: 3, /layer/wheel-rim/sides: 3, /layer/wheel-far/sides: 3}
    - {/layer/wheel/shape: circle, /layer/wheel-ring/shape: circle, /layer/wheel-rim/shape: circle,
       /layer/wheel-far/shape: circle}
    - {/layer/wheel/sides: 4, /layer/wheel-ring/sides: 4, /layer/wheel-rim/sides: 4, /layer/wheel-far/sides: 4}
    - {/layer/wheel/shape: star, /layer/wheel-ring/shape: star, /layer/wheel-rim/shape: star,
       /layer/wheel-far/shape: star}
    - {}
