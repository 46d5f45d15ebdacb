# The hardest and the brightest look. Blazing stars burst from the far end, each a new picture, and flare on every beat.
version: 1
look: {energy: 1}

playlists:
  pictures: {items: [../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.6
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.2}

layers:
  - name: drop
    playlist: pictures
    shape: star
    sides: 8
    invert: true
    wrap: true
    copies: 5
    depth_ratio: 1.65
    item_step: 1
    rotation_step: 22.5     # Half a point, so that the points of each stand in the gaps of the last.
    aspect: 1.6
    scale: 1.9
    pad: 4
    inner_fade: -0.004
    outer_fade: 0.004
    fog_density: 0
    clean_edge: true
    brightness: 1
    lift: 1
    deepen: 0.7
    saturation: 1.4
    glow_auto: 1
    glow_width: 0.006
    shadow: 1
    shadow_width: 0.18

  - name: drop-core
    image: plain
    shape: circle
    aspect: 1
    depth: 20
    scale: 8
    pad: 0.2
    wobble: 0
    fog_density: 0
    clean_edge: true

modulators:
  drop-hit: {shape: envelope, to: /layer/drop/glow, attack: 10ms, release: 300ms}
  drop-punch: {shape: envelope, to: /layer/drop/star_waist, attack: 10ms, release: 350ms}
  drop-spin: {shape: saw, to: /camera/roll, depth: 180, period: 64 bars}
  drop-phrase: {to: /layer/drop/star_waist, depth: -0.12, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/drop-hit/depth: [0, 0.2, 0.23], /mod/drop-punch/depth: [0, 0.006, 0.007]}}
  2: {name: Glow, value: 0.5, to: {/layer/drop/glow: [0.2, 2, 3.2], /master/rays: [0, 0.3, 0.9]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/drop/star_waist: [0.9, 0.6, 0.3], /layer/drop/wobble: [0, 0.03, 0.3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/drop/size: [0.6, 1, 1.4]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.58, /camera/shift_y: 0, /camera/zoom: 0.8, /master/mirror: left}
    - {/camera/shift_x: 0.58, /camera/shift_y: 0.22}
    - {/camera/shift_x: 0, /camera/shift_y: 0.62, /camera/zoom: 0.95}
    - {/camera/shift_x: -0.6, /camera/shift_y: 0.52, /camera/zoom: 0.6, /master/mirror: top_left}
    - {/camera/shift_x: -0.6, /camera/shift_y: -0.15}
    - {/camera/zoom: 1.15}
  points:
    - {/layer/drop/sides: 5, /layer/drop/rotation_step: 36}
    - {/layer/drop/sides: 10, /layer/drop/rotation_step: 18}
    - {/layer/drop/sides: 4, /layer/drop/rotation_step: 12}
    - {/layer/drop/sides: 6, /layer/drop/rotation_step: 0}
    - {}
  /mod/drop-spin/depth: {choices: [180, -180]}
