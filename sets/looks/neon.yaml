# A run through triangles of light, one in every two beats. The pictures are dark but for where the light falls on them.
version: 1
look: {energy: 0.85}

playlists:
  pictures: {items: [../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.5
  haze: 0.1
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.2}

layers:
  - name: neon
    playlist: pictures
    shape: polygon
    sides: 3
    invert: true
    wrap: true
    copies: 5
    depth_ratio: 1.58
    item_step: 1
    aspect: 1.6
    scale: 1.8
    pad: 3
    radius: 0
    inner_fade: -0.004
    outer_fade: 0.004
    fog_density: 0
    clean_edge: true
    brightness: 0.13
    lift: 1
    deepen: 0.5
    glow_color: "#20c0ff"   # A little of this stays, so that grey pictures have a colour too.
    glow_auto: 0.85
    glow_width: 0.005

modulators:
  # Every other triangle flares on one beat, and the rest on the next.
  neon-pulse: {shape: envelope, to: /layer/neon/glow, period: 2 beats, attack: 20ms, release: 450ms, spread: 0.5}
  neon-twitch: {shape: envelope, to: /layer/neon/rotation, period: 2 beats, attack: 120ms, release: 800ms,
      spread: 0.125, on: false}
  neon-roll: {to: /camera/roll, depth: 40, period: 16 bars}
  neon-sway: {to: /camera/bend_x, depth: 0.3, period: 4 bars}
  neon-phrase: {to: /layer/neon/depth_ratio, depth: -0.17, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/neon-pulse/depth: [0, 0.35, 0.42], /mod/neon-twitch/depth: [0, 2, 2.5]}}
  2: {name: Glow, value: 0.5, to: {/layer/neon/glow: [0.3, 1, 2.6]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/neon/rotation_step: [0, 7, 30], /layer/neon/wobble: [0, 0, 0.25]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/neon/size: [0.5, 0.95, 1.4]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.58, /camera/shift_y: 0, /camera/zoom: 0.62, /master/mirror: left}
    - {/camera/shift_x: 0.58, /camera/shift_y: 0.22}
    - {/camera/shift_x: 0, /camera/shift_y: 0.62, /camera/zoom: 0.77}
    - {/camera/shift_x: -0.6, /camera/shift_y: 0.52, /camera/zoom: 0.46, /master/mirror: top_left}
    - {/camera/shift_x: -0.6, /camera/shift_y: -0.15}
    - {/camera/zoom: 1.15}
  shape:
    - {}
    - {/layer/neon/sides: 4, /layer/neon/scale: 1.5}
    - {/layer/neon/sides: 6, /layer/neon/scale: 1.3}
    - {/layer/neon/shape: box, /layer/neon/scale: 1}
    - {/layer/neon/shape: circle, /layer/neon/scale: 1.1, /layer/neon/orbit_x: 0.25, /layer/neon/orbit_y: 0.25,
       /layer/neon/orbit_step: 50}
  beat:
    - {}
    - {/mod/neon-pulse/on: false, /mod/neon-twitch/on: true}
