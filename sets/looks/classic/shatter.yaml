# A pane of glass, struck on every beat. Its pieces fly apart, and light shows in the cracks.
version: 1
look: {energy: 0.9}

playlists:
  pictures: {items: [../../pictures/landscapes, ../../pictures/nebulae, ../../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  effects:
    - {name: shatter, shader: shatter}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: shatter
    playlist: pictures
    hold_beats: 8
    fade_beats: 2
    shape: none
    drift: 0.5
    brightness: 0.72
    brightness_auto: 1
    saturation: 1.1

modulators:
  shatter-hit: {shape: envelope, to: [/master/fx/shatter/burst, /master/fx/shatter/glow], attack: 30ms, release: 400ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/shatter-hit/depth: [0, 0.14, 0.22]}}
  2: {name: Glow, value: 0.5, to: {/master/fx/shatter/glow: [0.1, 0.7, 3]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 1, 6], /layer/shatter/hold_beats: [32, 8, 2]}}
  4: {name: Chaos, value: 0.5, to: {/master/fx/shatter/burst: [0, 0.5, 1.3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/shatter/pieces: [28, 12, 6]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
