# Along a winding hall with a polished floor. The pictures stand to the left and right in turn, and come out of the dark.
version: 1
look: {energy: 0.45}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.25
  haze: 0.12
  effects:
    - {name: floor, shader: water, inputs: {horizon: 0.4, ripple: 0.04}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.4, parallax: 0}

layers:
  - name: gallery
    playlist: pictures
    wrap: true
    copies: 8
    depth: 0.25
    y: 0.42
    depth_ratio: 1.4
    item_step: 1
    orbit_x: 1.55           # Half a turn from each to the next puts them left and right.
    orbit_step: 180
    aspect: 0.95
    size: 0.95
    radius: 0
    noise_scale: 2.5
    inner_fade: -0.006
    outer_fade: 0.006
    fog_density: 0
    clean_edge: true
    brightness: 0.78
    brightness_auto: 1
    glow_auto: 1
    glow_width: 0.005
    shadow: 0.8

modulators:
  gallery-pulse: {shape: envelope, to: /layer/gallery/glow, attack: 30ms, release: 500ms, spread: 0.125}
  gallery-wind: {to: /camera/bend_x, depth: 0.5, period: 8 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/gallery-pulse/depth: [0, 0.5, 0.9]}}
  2: {name: Glow, value: 0.5, to: {/layer/gallery/glow: [0, 0.45, 2]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/gallery/wobble: [0, 0, 0.5], /master/fx/floor/ripple: [0, 0.04, 0.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/gallery/scale: [0.4, 0.66, 1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
