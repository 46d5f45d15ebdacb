# A flight through burning rings. Each ring is a picture with a torn hole in it, and the next is seen through that.
version: 1
look: {energy: 0.65}

playlists:
  pictures: {items: [../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  haze: 0.12
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.45, focus: 2, blur: 0.3}

layers:
  - name: cavern
    playlist: pictures
    shape: circle
    invert: true
    wrap: true              # A ring that passes the camera comes back at the far end, with the next picture.
    copies: 4
    depth_ratio: 1.55
    item_step: 1
    rotation_step: 25
    aspect: 1.6
    scale: 2
    pad: 1.2
    noise_scale: 1.2
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.36        # Dim, so that the burning edge has something to light.
    brightness_auto: 1
    saturation: 1.2
    glow_auto: 1
    glow_width: 0.004
    shadow: 0.75
    shadow_width: 0.25

  - name: cavern-end        # Where the flight is heading.
    playlist: pictures
    item: 7
    hold_beats: 16
    fade_beats: 4
    shape: circle
    aspect: 1
    depth: 6
    scale: 3
    size: 1
    brightness_auto: 1
    drift: 0.5

modulators:
  # A flash runs down the tunnel on every beat.
  cavern-pulse: {shape: envelope, to: /layer/cavern/glow, attack: 40ms, release: 450ms, spread: 0.12}
  cavern-sway: {to: /camera/bend_x, depth: 0.55, period: 8 bars}
  cavern-bob: {to: /camera/bend_y, depth: 0.3, period: 6 bars}
  cavern-lean: {to: /camera/roll, depth: -14, period: 8 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/cavern-pulse/depth: [0, 0.35, 0.55]}}
  2: {name: Glow, value: 0.5, to: {/layer/cavern/glow: [0.2, 1, 2.6], /master/rays: [0, 0.25, 0.6]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/cavern/wobble: [0, 0.32, 0.9]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/cavern/size: [0.35, 0.62, 0.9]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
