# Faster than light. Streaks in the colours of one picture race past, and stretch on the beat.
version: 1
look: {energy: 0.9}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.45
  effects:
    - {name: streaks, shader: streaks}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, parallax: 0}

layers:
  - name: warp
    playlist: pictures
    hold_beats: 8
    fade_beats: 1
    shape: polygon
    sides: 4
    aspect: 1
    size: 0.95
    pad: 1.2
    noise_scale: 3
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    lift: 1
    deepen: 0.3
    saturation: 1.3
    glow: 1
    glow_auto: 1
    glow_width: 0.01

modulators:
  warp-travel: {shape: saw, to: /master/fx/streaks/travel, depth: 1, unit: bars}
  warp-hit: {shape: envelope, to: /master/fx/streaks/tail, attack: 30ms, release: 400ms}
  warp-bend: {to: /master/fx/streaks/swirl, period: 16 bars}
  warp-phrase: {to: /layer/warp/rotation, depth: 45, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/warp-hit/depth: [0, 0.2, 0.35]}}
  2: {name: Glow, value: 0.5, to: {/master/fx/streaks/glow: [0.3, 1.2, 2.5], /layer/warp/glow: [0.2, 1, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/mod/warp-travel/rate: [0, 0.5, 2]}}
  4: {name: Chaos, value: 0.5, to: {/mod/warp-bend/depth: [0, 0.35, 2], /layer/warp/wobble: [0, 0, 0.7]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/warp/scale: [0.25, 0.66, 1.1], /master/fx/streaks/radius: [0.1, 0.25, 0.43]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.6, /camera/shift_y: 0, /camera/zoom: 0.85, /master/fx/streaks/middle/x: 0.2,
       /master/fx/streaks/middle/y: 0.5, /master/mirror: left}
    - {/camera/shift_x: 0.6, /camera/shift_y: 0.25, /master/fx/streaks/middle/x: 0.8,
       /master/fx/streaks/middle/y: 0.625}
    - {/camera/shift_x: 0, /camera/shift_y: 0.6, /camera/zoom: 0.75, /master/fx/streaks/middle/x: 0.5,
       /master/fx/streaks/middle/y: 0.8}
    - {/camera/shift_x: -0.6, /camera/shift_y: -0.2, /master/fx/streaks/middle/x: 0.2, /master/fx/streaks/middle/y: 0.4}
    - {/camera/shift_x: -0.64, /camera/shift_y: 0.54, /camera/zoom: 0.75, /master/fx/streaks/middle/x: 0.18,
       /master/fx/streaks/middle/y: 0.77, /master/mirror: top_left}
    - {/camera/zoom: 1.15}
  shape:
    - {/layer/warp/shape: circle, /layer/warp/size: 0.78}
    - {/layer/warp/sides: 3, /layer/warp/size: 1.15}
    - {/layer/warp/sides: 6, /layer/warp/size: 0.85}
    - {/layer/warp/shape: star, /layer/warp/sides: 8, /layer/warp/star_waist: 0.7}
    - {}
  /master/fx/streaks/swirl: [-1, 0, 0.9]
