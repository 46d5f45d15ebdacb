# Down the middle of two strands of small portals, which wind round each other. A spark runs along them on the beat.
version: 1
look: {energy: 0.8}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.6
  haze: 0.06
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0, focus: 1.8, blur: 0.35}

layers:
  - &helix
    name: helix
    playlist: pictures
    hold_beats: 16
    fade_beats: 2
    shape: circle
    wrap: true
    copies: 28
    depth_ratio: 1.08
    orbit_x: 1
    orbit_y: 1
    orbit_step: 19
    rotation_step: 19
    aspect: 1
    size: 0.95
    radius: 0
    pad: 0.4
    inner_fade: -0.02
    outer_fade: 0.02
    fog_density: 0
    clean_edge: true
    brightness: 0.8
    lift: 1
    deepen: 0.5
    glow_auto: 1
    glow_width: 0.014
  - {<<: *helix, name: helix-twin, item: 4, orbit_angle: 180}

modulators:
  helix-spark: {shape: envelope, to: [/layer/helix/glow, /layer/helix-twin/glow], period: 2 beats, attack: 20ms,
      release: 450ms, spread: 0.06}
  helix-turn: {shape: saw, to: /camera/roll, depth: 180, period: 32 bars}
  helix-sway: {to: /camera/bend_x, depth: 0.4, period: 8 bars}
  helix-phrase: {to: [/layer/helix/orbit_y, /layer/helix-twin/orbit_y], depth: 0.45, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/helix-spark/depth: [0, 1.1, 1.3]}}
  2: {name: Glow, value: 0.5, to: {/layer/helix/glow: [0, 0.8, 2.5], /layer/helix-twin/glow: [0, 0.8, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 6]}}
  4: {name: Chaos, value: 0.5, to: {/layer/helix/wobble: [0, 0, 0.9], /layer/helix-twin/wobble: [0, 0, 0.9]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/helix/scale: [0.08, 0.19, 0.35], /layer/helix-twin/scale: [0.08, 0.19, 0.35]}}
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
  beads:
    - {/layer/helix/shape: polygon, /layer/helix-twin/shape: polygon, /layer/helix/sides: 3, /layer/helix-twin/sides: 3}
    - {/layer/helix/shape: box, /layer/helix-twin/shape: box, /layer/helix/aspect: 2.2, /layer/helix-twin/aspect: 2.2,
       /layer/helix/size: 0.5, /layer/helix-twin/size: 0.5}
    - {/layer/helix/orbit_step: 125, /layer/helix-twin/orbit_step: 125}
    - {/layer/helix/shape: polygon, /layer/helix-twin/shape: polygon, /layer/helix/sides: 4,
       /layer/helix-twin/sides: 4, /layer/helix/orbit_step: -26, /layer/helix-twin/orbit_step: -26}
    - {/layer/helix/orbit_step: -19, /layer/helix-twin/orbit_step: 19}
