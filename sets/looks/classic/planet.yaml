# A picture as a turning globe, with an atmosphere in its own colour and three moons.
version: 1
look: {energy: 0.3}

playlists:
  pictures: {items: [../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.45
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0.3}

layers:
  - name: planet
    playlist: pictures
    hold_beats: 32
    fade_beats: 8
    shape: circle
    aspect: 1
    size: 0.99
    pad: 1
    rotation: -15
    noise_scale: 3
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    saturation: 1.25
    glow_auto: 1
    glow_width: 0.012
    effects: [{name: globe, shader: globe}]

  - name: planet-moons
    playlist: pictures
    item: 2
    shape: circle
    aspect: 1
    size: 0.99
    pad: 1.5
    wobble: 0
    depth: 0.05
    scale: 0.22
    copies: 3
    depth_ratio: 1.2
    orbit_x: 1.65
    orbit_y: 0.62
    orbit_step: 125
    hue_step: 40
    inner_fade: -0.02
    outer_fade: 0.02
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    glow: 0.4
    glow_auto: 1
    glow_width: 0.02
    effects: [{name: globe, shader: globe}]

  - name: planet-sky        # A picture, torn into wisps, as the nebula behind.
    playlist: pictures
    item: 3
    depth: 9
    scale: 12
    size: 0.5
    radius: 0.5
    rotation: 18
    wobble: 2
    noise_scale: 1.4
    speed: 0.3
    inner_fade: -0.8
    outer_fade: 0.4
    fog_density: 0
    clean_edge: true
    brightness: 0.4
    brightness_auto: 1
    saturation: 1.6
    zoom: 4

modulators:
  planet-turn: {shape: saw, to: [/layer/planet/fx/globe/turn, /layer/planet-moons/fx/globe/turn], depth: 1, unit: bars}
  planet-orbit: {shape: saw, to: /layer/planet-moons/orbit_angle, depth: 180, unit: bars}
  planet-pulse: {shape: envelope, to: /layer/planet/glow, attack: 80ms, release: 500ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/planet-pulse/depth: [0, 0.7, 1.6]}}
  2: {name: Glow, value: 0.5, to: {/layer/planet/glow: [0, 0.6, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/mod/planet-turn/rate: [0, 0.0625, 0.5], /mod/planet-orbit/rate: [0, 0.0625, 0.5]}}
  4: {name: Chaos, value: 0.5, to: {/layer/planet/wobble: [0, 0.02, 0.6]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/planet/scale: [0.4, 0.72, 1.3]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
