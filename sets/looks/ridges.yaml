# Low over ranges of torn mountains, with fog in the valleys. It needs no pictures, and suits black and white.
version: 1
look: {energy: 0.25}

master:
  bloom: 0.35
  haze: 0.13
  haze_color: "#ff9070"
  background: "#14062c"
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {fly_unit: bars, parallax: 0.2}

layers:
  - name: ridges
    image: plain
    wrap: true
    copies: 4
    depth_ratio: 1.8
    y: -3.12
    scale: 2.6
    aspect: 14
    size: 0.95
    pad: 1
    radius: 0
    noise_scale: 0.5
    speed: 0.05
    time_step: 40
    inner_fade: -0.001
    outer_fade: 0.001
    inputs: {color: "#04020c"}
    fog_color: "#ffa080"
    outer_edge: 0.2
    clean_edge: true

  - name: ridges-sky
    image: plain
    depth: 20
    y: -6
    scale: 21
    aspect: 14
    size: 0.5
    pad: 1
    wobble: 0.4
    inner_fade: -0.5
    outer_fade: 0.9
    fog_density: 0
    clean_edge: true
    inputs: {color: "#c02880"}

  - name: ridges-sun
    image: plain
    shape: circle
    aspect: 1
    depth: 10.5
    y: 2.4
    scale: 6
    pad: 1
    wobble: 0
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    noise_scale: 0
    glow: 3
    glow_width: 0.015
    glow_color: "#ffd890"
    inputs: {color: "#fff0c8"}

modulators:
  ridges-pulse: {shape: envelope, to: /master/rays, period: 2 beats, attack: 150ms, release: 900ms}
  ridges-sway: {to: /camera/x, depth: 0.6, period: 16 bars}
  ridges-phrase: {to: /layer/ridges-sun/y, depth: 2, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/ridges-pulse/depth: [0, 0.1, 0.2]}}
  2: {name: Glow, value: 0.5, to: {/layer/ridges/fog_density: [0, 0.22, 0.8], /master/rays: [0, 0.15, 0.6]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/ridges/wobble: [0.1, 0.6, 1.3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/ridges-sun/scale: [2, 4.6, 9]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.54}
    - {/camera/shift_x: 0.54, /camera/shift_y: 0.25}
    - {/master/mirror: left, /camera/shift_x: -0.58, /camera/roll: 14}
    - {/camera/shift_x: 0.58, /camera/shift_y: -0.25, /camera/roll: -6}
    - {/camera/shift_y: 0.3}
  /layer/ridges/noise_scale: [0.3, 0.6]
  sun:
    - {}
    - {/layer/ridges-sun/shape: polygon, /layer/ridges-sun/sides: 3}
    - {/layer/ridges-sun/shape: polygon, /layer/ridges-sun/sides: 4}
