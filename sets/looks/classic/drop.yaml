# The hardest look. Stars burst from the middle, each a new picture, and flare on every beat.
version: 1
look: {energy: 1}

playlists:
  pictures: {items: [../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.35
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.45}

layers:
  - name: drop
    playlist: pictures
    shape: star
    sides: 8
    invert: true
    wrap: true
    copies: 4
    depth_ratio: 1.9
    item_step: 1
    rotation_step: 22.5     # Half a point, so that the points of each stand in the gaps of the last.
    aspect: 1.6
    scale: 1.9
    pad: 2
    inner_fade: -0.004
    outer_fade: 0.004
    fog_density: 0
    clean_edge: true
    brightness: 0.25
    brightness_auto: 1
    saturation: 1.2
    glow_auto: 1
    glow_width: 0.003
    shadow: 0.9
    shadow_width: 0.2

modulators:
  drop-hit: {shape: envelope, to: /layer/drop/glow, attack: 10ms, release: 300ms}
  drop-punch: {shape: envelope, to: /layer/drop/star_waist, attack: 30ms, release: 350ms}
  drop-spin: {shape: saw, to: /camera/roll, depth: 180, period: 16 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/drop-hit/depth: [0, 0.25, 0.4], /mod/drop-punch/depth: [0, 0.06, 0.09]}}
  2: {name: Glow, value: 0.5, to: {/layer/drop/glow: [0.2, 0.8, 2.5], /master/rays: [0, 0.15, 0.9]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/drop/star_waist: [0.9, 0.55, 0.3], /layer/drop/wobble: [0, 0.03, 0.3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/drop/size: [0.6, 1, 1.4]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
