# The slowest look. Pictures have no edge here. They gather as clouds, drift past each other, and dissolve.
version: 1
look: {energy: 0.05}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.3
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: bars, parallax: 0.3}

layers:
  - name: mist
    playlist: pictures
    shape: circle
    wrap: true
    copies: 3
    depth_ratio: 1.45
    item_step: 1
    orbit_x: 1.1
    orbit_y: 0.35
    orbit_step: 137.5
    aspect: 1.5
    pad: 1.3
    size: 0.62
    noise_scale: 1.7
    speed: 0.5
    inner_fade: -0.4
    outer_fade: 0.22
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    saturation: 1.2

modulators:
  mist-breath: {shape: envelope, to: /layer/mist/size, period: 1 bar, attack: 400ms, release: 1.6s, spread: 0.25}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/mist-breath/depth: [0, 0.12, 0.3]}}
  2: {name: Glow, value: 0.5, to: {/layer/mist/brightness: [0.4, 1, 1.5]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/mist/wobble: [0.3, 1.3, 2.2]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/mist/scale: [0.8, 1.4, 2.2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
