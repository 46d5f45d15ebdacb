# A flight through the act's logo, one behind the other. It is the picture of the act's title, or else the logo of the
# set. With neither, the look shows the act's name, and the autopilot leaves it out.
version: 1
look: {energy: 0.75}

playlists:
  pictures: {items: [../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.45
  haze: 0.04
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0, fly_unit: bars, fly_surge: 0.3}

layers:
  - name: logo-gate
    playlist: pictures
    shape: mask
    mask_from: logo
    wrap: true
    copies: 3
    depth: 0.4
    depth_ratio: 3
    item_step: 1
    aspect: 1.6
    pad: 6
    noise_scale: 4
    inner_fade: 0
    outer_fade: 0
    fog_density: 0
    clean_edge: true
    lift: 1
    glow_auto: 1
    deepen: 0.3
    glow_width: 0.005
    shadow: 0.8
    shadow_width: 0.1

  - name: logo-beyond
    playlist: pictures
    item: 5
    hold_beats: 16
    fade_beats: 4
    shape: none
    depth: 30
    scale: 33
    drift: 1
    brightness: 0.6
    lift: 1
    deepen: 0.8

modulators:
  logo-pulse: {shape: envelope, to: /layer/logo-gate/glow, attack: 30ms, release: 450ms, spread: 0.2}
  logo-phrase: {to: /camera/roll, depth: 8, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/logo-pulse/depth: [0, 0.3, 0.5]}}
  2: {name: Glow, value: 0.5, to: {/layer/logo-gate/glow: [0, 1, 2.5], /master/rays: [0, 0.3, 0.8]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 1]}}
  4: {name: Chaos, value: 0.5, to: {/layer/logo-gate/wobble: [0, 0.012, 0.1]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/logo-gate/size: [0.5, 0.9, 1.2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.5, /camera/shift_y: 0.1, /camera/zoom: 0.8}
    - {/camera/shift_x: 0, /camera/shift_y: 0.5, /camera/zoom: 0.7}
    - {/camera/shift_x: 0.5, /camera/shift_y: 0.2, /camera/zoom: 0.8}
    - {/camera/shift_x: -0.3, /camera/shift_y: 0.45, /camera/zoom: 0.65}
    - {/camera/zoom: 1.15}
  /layer/logo-gate/depth_ratio: [2.4, 4]
