# Along a winding row of pictures, which hang to the left and right in turn and come out of the dark.
version: 1
look: {energy: 0.45}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.25
  haze: 0.12
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.6, focus: 1.3, blur: 0.12}

layers:
  - name: gallery
    playlist: pictures
    wrap: true
    copies: 6
    depth: 0.25
    depth_ratio: 1.42
    item_step: 1
    orbit_x: 1.75           # Half a turn from each to the next puts them left and right.
    orbit_y: 0.8
    orbit_angle: 20
    orbit_step: 180
    aspect: 1.3
    size: 0.95
    radius: 0.04
    noise_scale: 2.5
    inner_fade: -0.006
    outer_fade: 0.006
    fog_density: 0
    clean_edge: true
    brightness_auto: 0.8
    glow_auto: 1
    glow_width: 0.005
    shadow: 0.8

  - name: gallery-end       # A cloud of colour at the far end.
    playlist: pictures
    item: 12
    hold_beats: 16
    fade_beats: 8
    depth: 9
    scale: 13
    size: 0.7
    radius: 0.7
    wobble: 1
    inner_fade: -0.7
    outer_fade: 0.4
    fog_density: 0
    clean_edge: true
    brightness: 0.9
    zoom: 5
    brightness_auto: 1
    saturation: 2

modulators:
  gallery-pulse: {shape: envelope, to: /layer/gallery/glow, attack: 30ms, release: 500ms, spread: 0.125}
  gallery-wind: {to: /camera/bend_x, depth: 0.9, period: 8 bars}
  gallery-rise: {to: /camera/bend_y, depth: 0.35, period: 6 bars}
  gallery-lean: {to: /camera/roll, period: 8 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/gallery-pulse/depth: [0, 0.6, 1.6]}}
  2: {name: Glow, value: 0.5, to: {/layer/gallery/glow: [0, 0.45, 2]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/gallery/wobble: [0, 0.03, 0.5], /mod/gallery-lean/depth: [0, -5, -30]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/gallery/scale: [0.4, 0.68, 1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
