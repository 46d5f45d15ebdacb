# A pane of glass, struck on every beat. Its pieces fly apart, and light shows in the cracks.
version: 1
look: {energy: 0.9}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.45
  effects:
    - {name: shatter, shader: shatter, inputs: {pieces: 14, web: true}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: shatter
    playlist: pictures
    hold_beats: 8
    fade_beats: 2
    shape: none
    drift: 0.5
    brightness: 0.85
    lift: 1
    deepen: 0.6
    saturation: 1.2

modulators:
  shatter-hit: {shape: envelope, to: [/master/fx/shatter/burst, /master/fx/shatter/glow], attack: 30ms, release: 400ms}
  shatter-phrase: {to: /master/fx/shatter/burst, depth: 0.2, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/shatter-hit/depth: [0, 0.1, 0.15]}}
  2: {name: Glow, value: 0.5, to: {/master/fx/shatter/glow: [0.1, 1.1, 3]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 1, 6], /layer/shatter/hold_beats: [32, 8, 2]}}
  4: {name: Chaos, value: 0.5, to: {/master/fx/shatter/burst: [0, 0.3, 1.1]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/shatter/zoom: [1, 1, 3]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/master/fx/shatter/middle/x: 0.2, /master/fx/shatter/middle/y: 0.55, /master/mirror: left}
    - {/master/fx/shatter/middle/x: 0.8, /master/fx/shatter/middle/y: 0.65}
    - {/master/fx/shatter/middle/x: 0.5, /master/fx/shatter/middle/y: 0.9}
    - {/master/fx/shatter/middle/x: 0.17, /master/fx/shatter/middle/y: 0.3}
    - {/master/fx/shatter/middle/x: 0.2, /master/fx/shatter/middle/y: 0.78, /master/mirror: top_left}
    - {}
  /master/fx/shatter/pieces: [11, 26]
