# A field of small portals, which float past like lanterns. Two stacks stand on two ellipses round the path.
version: 1
look: {energy: 0.3}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  haze: 0.1
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: bars, focus: 1.6, blur: 0.3, parallax: 0.3}

layers:
  - &lanterns               # This names the values, and <<: below reuses them.
    name: lanterns
    playlist: pictures
    aspect: 0.72
    radius: 0.4
    wrap: true
    copies: 9
    depth_ratio: 1.2
    item_step: 1
    orbit_x: 1.35
    orbit_y: 0.75
    orbit_step: 137.5       # At this angle no two ever stand behind each other.
    pad: 1.5
    size: 0.9
    inner_fade: -0.012
    outer_fade: 0.012
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    saturation: 1.2
    glow_auto: 1
    glow_width: 0.012
  - {<<: *lanterns, name: lanterns-far, item: 6, depth: 0.8, copies: 14, depth_ratio: 1.1, orbit_x: 3.7, orbit_y: 2, orbit_angle: 70, time_offset: 20}

modulators:
  lanterns-pulse: {shape: envelope, to: [/layer/lanterns/glow, /layer/lanterns-far/glow], period: 2 beats, attack: 120ms, release: 900ms, spread: 0.25}
  lanterns-sway: {to: /camera/x, depth: 0.35, period: 12 bars}
  lanterns-lean: {to: /camera/roll, depth: 7, period: 16 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/lanterns-pulse/depth: [0, 0.9, 2]}}
  2: {name: Glow, value: 0.5, to: {/layer/lanterns/glow: [0, 0.5, 2.5], /layer/lanterns-far/glow: [0, 0.5, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 1, 8]}}
  4: {name: Chaos, value: 0.5, to: {/layer/lanterns/wobble: [0, 0, 0.8], /layer/lanterns-far/wobble: [0, 0, 0.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/lanterns/scale: [0.2, 0.48, 0.75],
                                   /layer/lanterns-far/scale: [0.15, 0.36, 0.6]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
