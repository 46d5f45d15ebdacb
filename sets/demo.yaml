# The demo: a flight on the beat. Tap Space in time with the music, and press Enter on the one.
# F1 to F4 recall its scenes; until you press O, the autopilot walks them.
version: 1

master: {background: "#04020a"}
tempo: {bpm: 120}
camera:
  fly: 0.5            # One gate every two beats,
  fly_unit: beats     # locked to them,
  fly_surge: 0.45     # with a push as each arrives.
  parallax: 0.2
autopilot: {on: true, bars: 8}

playlists:
  walls: {items: [pictures/nebulae, pictures/textures], order: shuffle, fade: 1 bar}
  space: {items: [pictures/nebulae], fade: 1 bar}
  views: {items: [pictures/landscapes], hold: 4 bars, fade: 1 bar}

layers:
  - name: gates
    playlist: walls
    invert: true
    wrap: true          # Gates that pass the camera come back at the far end, with the next picture.
    shape: circle
    copies: 4
    depth_ratio: 1.55
    item_step: 1
    rotation_step: 25
    aspect: 1.6
    scale: 2
    pad: 1.2
    size: 0.62
    wobble: 0.3
    noise_scale: 1.2
    inner_fade: -0.03
    outer_fade: 0.01
    outer_edge: 0.09
    fog_density: 1.25
    fog_color: "#05020c"

  - name: beyond        # Where the flight is heading.
    playlist: views
    shape: circle
    depth: 6
    scale: 3.4
    size: 1
    fog_color: "#05020c"

modulators:
  # A flash of light runs down the tunnel on every beat.
  pulse: {shape: envelope, to: /layer/gates/brightness, depth: 0.55, period: 1 beat, attack: 40ms, release: 450ms, spread: 0.12}
  sway: {shape: sine, to: /camera/x, depth: 0.2, period: 8 bars}
  bob: {shape: sine, to: /camera/y, depth: 0.1, period: 6 bars}

scenes:
  cave:
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/fog_color: "#05020c", /layer/gates/fog_density: 1.25,
             /layer/gates/wobble: 0.3, /layer/gates/hue: 0, /camera/fly: 0.5, /master/trails: 0}
  embers:
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/fog_color: "#380500", /layer/gates/fog_density: 1.5,
             /layer/gates/wobble: 0.45, /layer/gates/hue: 0, /camera/fly: 0.5, /master/trails: 0}
  drift:
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: space, /layer/gates/fog_color: "#060420", /layer/gates/fog_density: 1,
             /layer/gates/wobble: 0.55, /layer/gates/hue: -30, /camera/fly: 0.25, /master/trails: 0}
  rush:
    fade: 1 bar
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/fog_color: "#000000", /layer/gates/fog_density: 1.6,
             /layer/gates/wobble: 0.2, /layer/gates/hue: 0, /camera/fly: 1, /master/trails: 0.25}
