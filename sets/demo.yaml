# The demo: a flight on the beat. Tap Space in time with the music, and press Enter on the one.
# F1 to F4 recall its scenes; until you press O, the autopilot walks them.
version: 1

master: {background: "#04020a", bloom: 0.4, rays: 0.3, haze: 0.12, haze_color: "#04020a"}
tempo: {bpm: 120}
camera:
  fly: 0.5            # One gate every two beats,
  fly_unit: beats     # locked to them,
  fly_surge: 0.45     # with a push as each arrives.
  parallax: 0.2
  focus: 2            # The second gate is sharp, and the one that rushes past is soft.
  blur: 0.3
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
  1: {name: Burn, value: 0.25, to: {/layer/gates/glow: [0.6, 2.6], /master/bloom: [0.3, 0.7]}}
  2: {name: Tear, value: 0.3, to: {/layer/gates/wobble: [0, 1], /layer/gates/noise_scale: [0.9, 1.9]}}
  3: {name: Twist, value: 0.5, to: {/layer/gates/rotation_step: [5, 45], /mod/lean/depth: [0, -28]}}
  4: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.4], /camera/blur: [0.3, 0.9]}}

scenes:
  cave:
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/shape: circle, /layer/gates/size: 0.62, /layer/gates/wobble: 0.3,
             /layer/gates/glow_auto: 1, /camera/fly: 0.5, /master/rays: 0.3, /master/trails: 0}
  embers:
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/shape: circle, /layer/gates/size: 0.62, /layer/gates/wobble: 0.55,
             /layer/gates/glow_auto: 0, /layer/gates/glow_color: "#ff5a10", /camera/fly: 0.5, /master/rays: 0.5,
             /master/trails: 0}
  drift:
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: space, /layer/gates/shape: star, /layer/gates/sides: 7, /layer/gates/star_waist: 0.78,
             /layer/gates/size: 0.75, /layer/gates/wobble: 0.16, /layer/gates/glow_auto: 0,
             /layer/gates/glow_color: "#30a0ff", /camera/fly: 0.25, /master/rays: 0.4, /master/trails: 0}
  rush:
    fade: 1 bar
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/shape: polygon, /layer/gates/sides: 3, /layer/gates/size: 0.95,
             /layer/gates/wobble: 0.06, /layer/gates/glow_auto: 1, /camera/fly: 1, /master/rays: 0.3, /master/trails: 0.2}
