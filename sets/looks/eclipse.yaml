# A black sun in a corona of torn fog. It needs no pictures, and suits black and white.
version: 1
look: {energy: 0.35}

master:
  bloom: 0.3
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0.2}

layers:
  - name: eclipse
    image: plain
    shape: circle
    aspect: 1
    size: 0.8
    pad: 1
    wobble: 0
    inner_fade: -0.003
    outer_fade: 0.003
    fog_density: 0
    clean_edge: true
    brightness: 0
    glow_color: "#ffb060"
    glow_width: 0.006
    scale: 0.7

  - name: eclipse-corona
    image: plain
    shape: circle
    aspect: 1
    depth: 0.02
    copies: 2
    depth_ratio: 1.01
    scale: 0.7
    scale_step: 0.3
    size: 0.72
    pad: 2
    noise_scale: 1.2
    speed: 1.5
    rotation_step: 70
    inner_fade: -0.25
    outer_fade: 0.3
    fog_density: 0
    clean_edge: true
    blend: add
    inputs: {color: "#f05a10"}
    opacity: 0.8

modulators:
  eclipse-pulse: {shape: envelope, to: /layer/eclipse-corona/size, period: 2 beats, attack: 120ms,
      release: 900ms, spread: 0.15}
  eclipse-phrase: {to: /layer/eclipse/x, depth: 0.07, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/eclipse-pulse/depth: [0, 0.06, 0.12]}}
  2: {name: Glow, value: 0.5, to: {/layer/eclipse/glow: [0, 1.3, 3], /master/rays: [0, 0.04, 0.8]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/eclipse-corona/wobble: [0.2, 1.7, 3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/camera/z: [-0.6, 0, 0.35]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.56, /camera/shift_y: 0.1}
    - {/camera/shift_x: 0, /camera/shift_y: 0.75, /camera/zoom: 1.1}
    - {/camera/shift_x: -0.6, /camera/shift_y: 0.05, /camera/zoom: 0.72, /master/mirror: left}
    - {/camera/shift_x: 0.7, /camera/shift_y: 0.3, /camera/zoom: 1.4}
    - {/camera/shift_x: 0, /camera/shift_y: -1, /camera/zoom: 1.9}
    - {/camera/zoom: 1.2}
  shape:
    - {}
    - {/layer/eclipse/shape: polygon, /layer/eclipse/sides: 3, /layer/eclipse/size: 1.1,
       /layer/eclipse-corona/shape: polygon, /layer/eclipse-corona/sides: 3, /layer/eclipse-corona/size: 0.95}
    - {/layer/eclipse-corona/noise_scale: 2}
    - {/layer/eclipse/shape: polygon, /layer/eclipse/sides: 4, /layer/eclipse/size: 0.95,
       /layer/eclipse-corona/shape: polygon, /layer/eclipse-corona/sides: 4, /layer/eclipse-corona/size: 0.85}
    - {/layer/eclipse-corona/shape: star, /layer/eclipse-corona/sides: 12, /layer/eclipse-corona/size: 1}
