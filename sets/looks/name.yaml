# A flight through the act's name, which is cut out of a dark wall. The name is the words of the act's title, or else
# what the act is called. The autopilot plays this look only in an act whose title has words.
version: 1
look: {energy: 0.65}

playlists:
  pictures: {items: [../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0, z: 1.2}

layers:
  - name: name-wall
    playlist: pictures
    hold_beats: 32
    fade_beats: 2
    shape: mask
    mask_from: name
    invert: true
    depth: 1.15
    scale: 1.6
    aspect: 1.9
    pad: 6
    noise_scale: 4
    inner_fade: 0
    outer_fade: 0
    fog_density: 0
    clean_edge: true
    lift: 1
    glow_auto: 1
    brightness: 0.14
    deepen: 0.7
    glow_width: 0.003

  - name: name-rings
    playlist: pictures
    item: 3
    shape: circle
    invert: true
    copies: 3
    depth: 3.2
    depth_ratio: 1.35
    item_step: 1
    aspect: 1.6
    scale: 3.6
    pad: 4
    size: 0.7
    wobble: 0.3
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 1.2
    lift: 1
    glow: 1.2
    glow_auto: 1
    glow_width: 0.008
    shadow: 0.4

  - name: name-beyond
    image: plain
    shape: none
    depth: 200
    scale: 210
    brightness: 0.85

modulators:
  # The camera passes the wall near the end of each round, and the next wall then fades in.
  name-flight: {shape: saw, to: /camera/z, depth: 1.2, unit: bars, restart: true}
  name-return: {shape: envelope, to: /layer/name-wall/opacity, depth: -1, unit: bars, attack: 0, release: 1.5s,
      restart: true}
  name-pulse: {shape: envelope, to: /layer/name-wall/glow, period: 2 beats, attack: 30ms, release: 700ms}
  name-turn: {shape: saw, to: /layer/name-rings/rotation, depth: 180, period: 32 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/name-pulse/depth: [0, 0.35, 0.5]}}
  2: {name: Glow, value: 0.5, to: {/layer/name-wall/glow: [0, 0.9, 2.5], /master/rays: [0, 0.2, 0.8]}}
  3: {name: Speed, value: 0.5, to: {/mod/name-flight/rate: [0, 0.125, 0.5], /mod/name-return/rate: [0, 0.125, 0.5]}}
  4: {name: Chaos, value: 0.5, to: {/layer/name-wall/wobble: [0, 0.012, 0.1]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/name-wall/size: [0.5, 0.9, 1.2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: 0, /camera/shift_y: 0.5}
    - {/camera/shift_x: -0.3, /camera/shift_y: 0.35, /camera/zoom: 0.75, /camera/roll: -10}
    - {/camera/shift_x: 0, /camera/shift_y: 0.55, /camera/zoom: 0.85, /camera/roll: 5}
    - {/camera/shift_x: 0.3, /camera/shift_y: 0.35, /camera/zoom: 0.75, /camera/roll: 10}
    - {/camera/zoom: 1.15}
  rings:
    - {/layer/name-rings/shape: polygon, /layer/name-rings/sides: 3, /layer/name-rings/size: 1.1}
    - {/layer/name-rings/shape: star, /layer/name-rings/sides: 8, /layer/name-rings/size: 1}
    - {}
