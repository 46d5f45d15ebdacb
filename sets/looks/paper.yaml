# Through sheets of torn paper, each in the shadow of the one before. It needs no pictures, and no edge burns.
version: 1
look: {energy: 0.55}

master:
  bloom: 0.2
  haze: 0.7
  haze_color: "#ffffff"
  background: "#ffffff"
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.4}

layers:
  - name: paper
    image: plain
    shape: circle
    invert: true
    wrap: true
    copies: 7
    depth_ratio: 1.36
    aspect: 1.6
    scale: 2
    pad: 3
    radius: 0.1
    noise_scale: 0.6
    speed: 0.6
    time_step: 0.8
    rotation_step: 8
    inner_fade: -0.001
    outer_fade: 0.001
    fog_density: 0
    clean_edge: true
    inputs: {color: "#303030"}
    shadow: 1
    shadow_width: 0.2

modulators:
  paper-ripple: {shape: envelope, to: /layer/paper/size, attack: 60ms, release: 420ms, spread: 0.09}
  paper-sway: {to: /camera/bend_x, depth: 0.5, period: 8 bars}
  paper-bob: {to: /camera/bend_y, depth: 0.3, period: 6 bars}
  paper-phrase: {to: /layer/paper/wobble, depth: 0.1, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/paper-ripple/depth: [0, 0.012, 0.02]}}
  2: {name: Glow, value: 0.5, to: {/layer/paper/brightness: [0.3, 1, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/paper/wobble: [0.05, 0.24, 0.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/paper/size: [0.35, 0.6, 0.9]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.58, /camera/shift_y: 0.1}
    - {/camera/shift_x: 0.58, /camera/shift_y: 0.22}
    - {/camera/shift_x: 0, /camera/shift_y: 0.62, /camera/zoom: 0.9}
    - {/camera/shift_x: 0.7, /camera/shift_y: -0.45, /camera/zoom: 1.1}
    - {/camera/shift_x: -0.75, /camera/shift_y: 0.6, /camera/zoom: 1.1}
    - {/camera/zoom: 0.8}
  shape:
    - {/layer/paper/shape: polygon, /layer/paper/sides: 3, /layer/paper/scale: 3, /layer/paper/shadow_width: 0.1}
    - {/layer/paper/noise_scale: 1.5}
    - {/layer/paper/shape: box}
    - {/layer/paper/shape: star, /layer/paper/sides: 5, /layer/paper/star_waist: 0.7, /layer/paper/scale: 2.6,
       /layer/paper/shadow_width: 0.12}
    - {}
  /layer/paper/rotation_step: [-14, 14]
