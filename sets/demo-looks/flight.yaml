# The demo's flight, which its first four scenes vary. A command to one of its layers brings it on.
version: 1
look: {recall_on_command: true}

master:
  background: "#04020a"
  bloom: 0.4
  rays: 0.3
  haze: 0.12
  haze_color: "#04020a"
  effects: [{name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}]
camera:
  fly: 0.5            # One gate every two beats,
  fly_unit: beats     # locked to them,
  fly_surge: 0.45     # with a push as each arrives.
  parallax: 0.2
  focus: 2            # The second gate is sharp, and the one that rushes past is soft.
  blur: 0.3

playlists:
  walls: {items: [../pictures/nebulae, ../pictures/textures], order: shuffle, fade: 1 bar}
  space: {items: [../pictures/nebulae], fade: 1 bar}
  views: {items: [../pictures/landscapes], hold: 4 bars, fade: 1 bar}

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
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    fog_color: "#05020c"
    clean_edge: true
    brightness: 0.45    # Dim, so that the burning edge has something to light.
    glow: 1.1
    glow_color: "#ff7a20"
    glow_auto: 1        # Each gate burns in the colour of its own picture.
    glow_width: 0.006
    shadow: 0.75
    shadow_width: 0.25

  - name: beyond        # Where the flight is heading.
    playlist: views
    shape: circle
    depth: 6
    scale: 3.4
    size: 1
    fog_color: "#05020c"
    brightness: 1.25
    drift: 0.5

modulators:
  # A flash of light runs down the tunnel on every beat.
  pulse: {shape: envelope, to: [/layer/gates/brightness, /layer/gates/glow], depth: 0.4, period: 1 beat, attack: 40ms, release: 450ms, spread: 0.12}
  # The path winds, and the camera leans into it.
  sway: {shape: sine, to: /camera/bend_x, depth: 0.55, period: 8 bars}
  bob: {shape: sine, to: /camera/bend_y, depth: 0.3, period: 6 bars}
  lean: {shape: sine, to: /camera/roll, depth: -14, period: 8 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/pulse/depth: [0, 0.3, 0.7]}}
  2: {name: Glow, value: 0.5, to: {/layer/gates/glow: [0.2, 1.1, 2.6]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/gates/wobble: [0, 0.3, 1]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/gates/size: [0.35, 0.62, 0.9]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
