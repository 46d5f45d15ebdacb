# A row of slanted panes in the dark. On each beat the light leaps to the next ones, which jump forward.
version: 1
look: {energy: 0.55}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.5
  natural: 1
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0.1}

layers:
  - name: panes
    playlist: pictures
    hold_beats: 8
    fade_beats: 1.5
    copies: 13              # Enough for a 32:9 wall. A narrower output shows the middle ones.
    depth_ratio: 1          # All at one distance, so the stack is a row.
    item_step: 1
    x: -4.32
    x_step: 0.72
    rotation: -12
    aspect: 0.34
    size: 0.95
    radius: 0.01
    noise_scale: 2
    inner_fade: -0.005
    outer_fade: 0.005
    fog_density: 0
    clean_edge: true
    drift: 0.5
    brightness: 0.2
    lift: 1
    deepen: 0.2
    saturation: 0.7         # A pane of vivid orange would count as a red flash each time that it is lit.
    glow_auto: 1
    glow_width: 0.005
    shadow: 0.7
    shadow_width: 0.1

modulators:
  # `spread` makes each pane lag the one before: by half a cycle, so that neighbours move opposite ways,
  panes-slide: {shape: sine, to: /layer/panes/y, period: 2 bars, spread: 0.5}
  # or by a beat, so that the light steps along the row.
  panes-step: {shape: envelope, to: /layer/panes/glow, period: 1 bar, attack: 20ms, release: 900ms, spread: 0.25}
  panes-light: {shape: envelope, to: /layer/panes/brightness, depth: 0.65, period: 1 bar, attack: 20ms,
      release: 2s, spread: 0.25}
  panes-jump: {shape: envelope, to: /layer/panes/depth, period: 1 bar, attack: 20ms, release: 900ms, spread: 0.25}
  panes-phrase: {to: /layer/panes/rotation, depth: 16, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/panes-step/depth: [0, 0.8, 1], /mod/panes-slide/depth: [0, 0.06, 0.07],
      /mod/panes-jump/depth: [0, -0.015, -0.018]}}
  2: {name: Glow, value: 0.5, to: {/layer/panes/glow: [0, 0.6, 2.2]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 1, 4], /layer/panes/hold_beats: [32, 8, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/panes/wobble: [0, 0, 0.4], /layer/panes/rotation_step: [0, 0, 8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/panes/scale: [0.55, 0.88, 1.4]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_y: 0.52, /camera/zoom: 0.52, /layer/panes/copies: 21, /layer/panes/x: -7.2}
    - {/master/mirror: left, /layer/panes/rotation: -32, /layer/panes/copies: 6, /layer/panes/x: -3.6,
       /camera/shift_x: -0.53}
    - {/camera/roll: 28, /camera/zoom: 0.62, /camera/shift_y: 0.35, /layer/panes/copies: 21, /layer/panes/x: -7.2}
    - {/master/mirror: top_left, /camera/shift_x: -0.45, /camera/shift_y: 0.55, /camera/zoom: 0.55,
       /layer/panes/rotation: 30, /layer/panes/copies: 9, /layer/panes/x: -5.76}
    - {/layer/panes/copies: 6, /layer/panes/x: 0, /camera/shift_x: 0.42, /layer/panes/depth_ratio: 1.04}
    - {/layer/panes/aspect: 0.16, /layer/panes/x_step: 0.4, /layer/panes/copies: 21, /layer/panes/x: -4,
       /camera/zoom: 1.2}
  /layer/panes/radius: {choices: [0.01, 0.16]}
  chase:
    - {}
    - {/mod/panes-step/spread: -0.25, /mod/panes-light/spread: -0.25, /mod/panes-jump/spread: -0.25}
    - {/mod/panes-slide/spread: 0.125}
