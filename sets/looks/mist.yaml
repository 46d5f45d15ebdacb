# The slowest look. Pictures open in banks of lit fog, drift past each other, and dissolve.
version: 1
look: {energy: 0.05}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  haze: 0.1
  natural: 1
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: bars, parallax: 0.3}

layers:
  - name: mist
    playlist: pictures
    shape: circle
    wrap: true
    copies: 3
    depth_ratio: 1.7
    item_step: 1
    depth: 0.3
    orbit_x: 1.1
    orbit_y: 0.3
    orbit_step: 170
    aspect: 1.3
    pad: 1.3
    size: 0.62
    noise_scale: 1.3
    speed: 0.5
    inner_fade: -0.07
    outer_fade: 0.05
    fog_color: "#4090ff"
    fog_density: 0.7
    outer_edge: 0.4
    clean_edge: true
    lift: 1
    deepen: 0.25
    saturation: 1.2
    shadow: 1
    shadow_width: 0.4

modulators:
  mist-breath: {shape: envelope, to: /layer/mist/size, period: 1 bar, attack: 400ms, release: 1.6s, spread: 0.25}
  mist-phrase: {to: /layer/mist/outer_edge, depth: 0.3, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/mist-breath/depth: [0, 0.06, 0.2]}}
  2: {name: Glow, value: 0.5, to: {/layer/mist/brightness: [0.4, 1.05, 1.5]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/mist/wobble: [0.2, 0.7, 1.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/mist/scale: [0.8, 1.25, 2.2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/layer/mist/orbit_x: 1.5, /layer/mist/orbit_step: 180, /layer/mist/copies: 4, /layer/mist/depth_ratio: 1.4}
    - {/camera/shift_x: 0.45, /camera/shift_y: 0.1, /layer/mist/orbit_x: 0.6}
    - {/camera/shift_x: 0, /camera/shift_y: 0.45, /camera/zoom: 0.85}
    - {/layer/mist/orbit_x: 1.7, /layer/mist/orbit_y: 0.9, /layer/mist/orbit_step: 137.5, /layer/mist/copies: 6,
       /layer/mist/depth_ratio: 1.25, /camera/zoom: 0.7}
    - {/camera/shift_x: -0.45, /camera/shift_y: 0, /layer/mist/orbit_x: 0.6}
  /layer/mist/fog_color: ["#f040c0", "#20d0e0", "#9060ff"]
  /layer/mist/noise_scale: [0.8, 2]
