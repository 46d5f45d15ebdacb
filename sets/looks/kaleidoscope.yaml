# A kaleidoscope. Under its mirrors, burning pieces of several pictures tumble past.
version: 1
look: {energy: 0.6}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.35
  effects:
    - {name: kaleidoscope, shader: kaleidoscope, inputs: {sides: 8}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0, fly_unit: beats, fly_surge: 0.3}

layers:
  - name: kaleidoscope
    playlist: pictures
    shape: polygon
    sides: 4
    wrap: true
    copies: 10
    depth_ratio: 1.16
    item_step: 1
    orbit_x: 1.3
    orbit_y: 0.9
    orbit_step: 137.5
    rotation_step: 50
    aspect: 1
    scale: 0.42
    size: 1
    pad: 0.6
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.72
    lift: 1
    deepen: 0.4
    saturation: 1.5
    glow_auto: 1
    glow_width: 0.006
    shadow: 0.9
    shadow_width: 0.18

  - name: kaleidoscope-under
    playlist: pictures
    item: 2
    hold_beats: 16
    fade_beats: 4
    shape: none
    depth: 9
    scale: 10.5
    brightness: 0.35
    lift: 1
    deepen: 0.7
    saturation: 1.5

modulators:
  kaleidoscope-flare: {shape: envelope, to: /layer/kaleidoscope/glow, attack: 30ms, release: 400ms}
  kaleidoscope-turn: {shape: saw, to: /camera/roll, depth: 180, period: 64 bars}
  kaleidoscope-phrase: {to: /master/fx/kaleidoscope/zoom, depth: -0.25, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/kaleidoscope-flare/depth: [0, 0.42, 0.55]}}
  2: {name: Glow, value: 0.5, to: {/layer/kaleidoscope/glow: [0, 0.8, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.5, 2], /master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/kaleidoscope/wobble: [0, 0.15, 1],
      /master/fx/kaleidoscope/wander: [0, 0.4, 1]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/kaleidoscope/zoom: [0.5, 1, 2.5]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/master/fx/kaleidoscope/middle/x: 0.2, /master/fx/kaleidoscope/middle/y: 0.5, /master/mirror: left}
    - {/master/fx/kaleidoscope/middle/x: 0.5, /master/fx/kaleidoscope/middle/y: 1}
    - {/master/fx/kaleidoscope/middle/x: 0.8, /master/fx/kaleidoscope/middle/y: 0.6}
    - {/master/fx/kaleidoscope/middle/x: 0, /master/fx/kaleidoscope/middle/y: 1, /master/mirror: left}
    - {/master/fx/kaleidoscope/middle/x: 0.18, /master/fx/kaleidoscope/middle/y: 0.35}
    - {}
  /master/fx/kaleidoscope/sides: [6, 12, 4, 8, 16]
  pieces:
    - {/layer/kaleidoscope/sides: 3}
    - {/layer/kaleidoscope/shape: circle, /layer/kaleidoscope/scale: 0.33}
    - {/layer/kaleidoscope/shape: star, /layer/kaleidoscope/sides: 5, /layer/kaleidoscope/scale: 0.55}
