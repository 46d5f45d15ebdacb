# Blots of the pictures well up, tear and fold over a mirror, as ink does in a folded sheet. No edge burns.
version: 1
look: {energy: 0.6}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.25
  haze: 0.3
  mirror: left
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.4, parallax: 0, shift_x: -0.45}

layers:
  - name: ink
    playlist: pictures
    shape: circle
    wrap: true
    copies: 3
    depth: 0.35
    depth_ratio: 1.4
    item_step: 1
    orbit_x: 0.55
    orbit_y: 0.5
    orbit_step: 137.5
    rotation_step: 70
    aspect: 1
    size: 0.42
    pad: 1.2
    noise_scale: 0.8
    speed: 1.2
    inner_fade: -0.006
    outer_fade: 0.006
    fog_density: 0
    clean_edge: true
    brightness: 1.25
    lift: 1
    deepen: 0.2
    saturation: 1.3

modulators:
  ink-well: {shape: envelope, to: /layer/ink/size, period: 2 beats, attack: 70ms, release: 800ms, spread: 0.5}
  ink-phrase: {to: /layer/ink/wobble, depth: 0.5, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/ink-well/depth: [0, 0.05, 0.065]}}
  2: {name: Glow, value: 0.5, to: {/layer/ink/brightness: [0.5, 1.25, 1.9]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/ink/wobble: [0.7, 1.65, 3.2]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/ink/scale: [0.6, 1.1, 2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.65, /layer/ink/orbit_x: 0.2}
    - {/master/mirror: top_left, /camera/shift_x: -0.52, /camera/shift_y: 0.45, /camera/zoom: 0.85}
    - {/camera/shift_x: -0.25, /camera/shift_y: 0.55, /layer/ink/orbit_x: 1, /layer/ink/orbit_y: 0.15}
    - {/master/mirror: top, /camera/shift_x: 0.55, /camera/shift_y: 0.22}
    - {/camera/shift_x: -0.12, /camera/zoom: 0.75}
  /layer/ink/noise_scale: [0.5, 1.5]
  /layer/ink/shape: [circle, star]
