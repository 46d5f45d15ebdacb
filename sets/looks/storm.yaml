# Into a thundercloud, whose bolts strike in turn on the beat. It needs no pictures, and suits black and white.
version: 1
look: {energy: 0.85}

master:
  bloom: 0.5
  haze: 0.08
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.2}

layers:
  - name: storm             # Each bolt is the torn edge of a window that has no width.
    image: plain
    wrap: true
    blend: add
    copies: 3
    depth: 0.15
    depth_ratio: 1.5
    orbit_x: 1.4
    orbit_step: 137.5
    scale: 1.25
    aspect: 0.02
    size: 3
    pad: 10
    radius: 0
    noise_scale: 0.9
    speed: 3
    rotation_step: 172
    inner_fade: -0.002
    outer_fade: 0.002
    fog_density: 0
    clean_edge: true
    inputs: {color: "#000000"}
    glow_color: "#80a0ff"
    glow_width: 0.0024

  - name: storm-clouds
    image: plain
    shape: circle
    wrap: true
    copies: 2
    depth: 1.6
    depth_ratio: 1.5
    orbit_x: 2
    orbit_y: 1
    orbit_step: 137.5
    scale: 1.5
    aspect: 1
    size: 0.55
    pad: 1
    wobble: 1.5
    noise_scale: 0.8
    inner_fade: -0.45
    outer_fade: 0.1
    fog_density: 0
    clean_edge: true
    inputs: {color: "#5060d0"}
    brightness: 0.5

modulators:
  storm-strike: {shape: envelope, to: /layer/storm/glow, period: 1 bar, attack: 15ms, release: 900ms, spread: 0.25}
  storm-sheet: {shape: envelope, to: /layer/storm-clouds/brightness, period: 1 bar, attack: 15ms, release: 900ms,
      spread: 0.25}
  storm-phrase: {to: /camera/roll, depth: 18, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/storm-strike/depth: [0, 1.1, 1.3], /mod/storm-sheet/depth: [0, 0.25, 0.3]}}
  2: {name: Glow, value: 0.5, to: {/layer/storm/glow: [0, 0.8, 2]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2], /master/speed: [0, 0.25, 3]}}
  4: {name: Chaos, value: 0.5, to: {/layer/storm/wobble: [0.2, 0.45, 1.6]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/storm-clouds/scale: [0.8, 1.3, 2.4]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.6, /camera/shift_y: 0, /camera/zoom: 0.8, /master/mirror: left}
    - {/camera/shift_x: 0, /camera/shift_y: 0.55, /camera/roll: 80}
    - {/camera/shift_x: 0.55, /camera/shift_y: 0.1, /camera/roll: -20}
    - {/camera/shift_x: -0.5, /camera/shift_y: 0.5, /camera/roll: 45, /master/mirror: top_left}
    - {/camera/shift_x: -0.55, /camera/shift_y: 0, /camera/zoom: 0.9, /camera/roll: 15}
    - {/camera/zoom: 0.85}
  bolts:
    - {/layer/storm/noise_scale: 1.6}
    - {/layer/storm/orbit_x: 0.9, /layer/storm/rotation_step: 67}
    - {/layer/storm/noise_scale: 0.55}
    - {}
