# A failing signal. The picture is cut on every bar, and torn on every beat.
version: 1
look: {energy: 0.9}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.25
  effects:
    - {name: glitch, shader: glitch}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: static
    playlist: pictures
    hold_beats: 4
    fade_beats: 0.01
    shape: none
    drift: 0.5
    brightness_auto: 1
    saturation: 1.4

modulators:
  static-hit: {shape: envelope, to: /master/fx/glitch/amount, attack: 0, release: 300ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/static-hit/depth: [0, 0.45, 0.8]}}
  2: {name: Glow, value: 0.5, to: {/layer/static/brightness: [0.3, 0.6, 1.3]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 0.3, 1], /layer/static/hold_beats: [16, 4, 2]}}
  4: {name: Chaos, value: 0.5, to: {/master/fx/glitch/amount: [0, 0.4, 0.9]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/glitch/size: [0, 0.5, 1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
