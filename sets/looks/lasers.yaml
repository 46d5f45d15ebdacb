# Fans of beams that cut through drifting smoke, and open on the beat. It needs no pictures.
version: 1
look: {energy: 0.95}

master:
  bloom: 0.7
  mirror: left
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - &lasers
    name: lasers            # Each beam is a very thin window, and the fan is a stack of them.
    image: plain
    copies: 9
    depth_ratio: 1
    x: -1.1
    y: -1.05
    rotation: -70
    rotation_step: 10
    aspect: 0.01
    size: 8
    radius: 0
    wobble: 0
    inner_fade: -0.08       # So far in that the two long edges meet in one line.
    outer_fade: -0.08
    noise_scale: 0.5
    speed: 4
    fog_density: 0
    clean_edge: true
    blend: add
    inputs: {color: "#000000"}
    glow_color: "#10ff60"
    glow_width: 0.0022
  - {<<: *lasers, name: lasers-back, copies: 7, x: -0.6, y: 1.05, rotation: -10, rotation_step: 9,
     glow_color: "#2060ff"}

  - name: lasers-smoke
    image: plain
    shape: circle
    depth: 0.5
    x: -1
    scale: 2
    aspect: 1
    size: 0.5
    pad: 1
    wobble: 1.8
    noise_scale: 0.9
    inner_fade: -0.7
    outer_fade: 0.25
    fog_density: 0
    clean_edge: true
    blend: add
    opacity: 0.5
    inputs: {color: "#2070b0"}

modulators:
  lasers-open: {shape: envelope, to: [/layer/lasers/rotation_step, /layer/lasers-back/rotation_step],
      period: 2 beats, attack: 80ms, release: 800ms}
  lasers-chase: {shape: envelope, to: [/layer/lasers/glow, /layer/lasers-back/glow], attack: 20ms,
      release: 350ms, spread: 0.11}
  lasers-sweep: {to: /layer/lasers/rotation, unit: bars}
  lasers-cross: {to: /layer/lasers-back/rotation, unit: bars, phase: 0.3}
  lasers-phrase: {to: /layer/lasers/x, depth: -0.5, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/lasers-open/depth: [0, 0.3, 0.45], /mod/lasers-chase/depth: [0, 0.5, 0.8]}}
  2: {name: Glow, value: 0.5, to: {/layer/lasers/glow: [0.2, 1.1, 2.5], /layer/lasers-back/glow: [0.2, 1.1, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/mod/lasers-sweep/rate: [0, 0.125, 1], /mod/lasers-cross/rate: [0, 0.0625, 1],
      /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/mod/lasers-sweep/depth: [0, 14, 50], /mod/lasers-cross/depth: [0, 22, 50]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/lasers/glow_width: [0.001, 0.0022, 0.008],
      /layer/lasers-back/glow_width: [0.001, 0.0022, 0.008]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  rig:
    - {/layer/lasers/x: -1.7, /layer/lasers/y: 0.25, /layer/lasers/rotation: -120, /layer/lasers-back/visible: false,
       /master/mirror: top_left}
    - {/layer/lasers/y: 1.05, /layer/lasers/x: -1.3, /layer/lasers/rotation: -20, /layer/lasers-back/x: -0.3}
    - {/layer/lasers/x: -1, /layer/lasers/y: 0.1, /layer/lasers/copies: 12, /layer/lasers/rotation_step: 15,
       /layer/lasers-back/visible: false}
    - {/master/mirror: none, /layer/lasers/x: -1.2, /layer/lasers-back/x: 1.4, /layer/lasers-back/rotation: -75}
    - {/layer/lasers/x: -0.9, /layer/lasers/rotation: -20, /layer/lasers-back/x: 0, /layer/lasers-back/rotation: -70}
  colours:
    - {/layer/lasers/glow_color: "#ff1830", /layer/lasers-back/glow_color: "#ffffff"}
    - {/layer/lasers/glow_color: "#20d0ff", /layer/lasers-back/glow_color: "#e020ff"}
    - {}
