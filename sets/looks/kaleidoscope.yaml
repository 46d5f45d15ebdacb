# A kaleidoscope. Under it lies a picture with a burning tear in it, whose line gives the pattern its drawing.
version: 1
look: {energy: 0.6}

playlists:
  pictures: {items: [../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.35
  effects:
    - {name: kaleidoscope, shader: kaleidoscope, inputs: {wander: 0.4}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: kaleidoscope
    playlist: pictures
    hold_beats: 16
    fade_beats: 2
    shape: circle
    invert: true
    aspect: 1.5
    pad: 3
    size: 0.55
    noise_scale: 1.6
    speed: 0.5
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness: 0.6
    brightness_auto: 1
    saturation: 1.35
    glow_auto: 1
    shadow: 0.7

  - name: kaleidoscope-under
    playlist: pictures
    item: 2
    hold_beats: 16
    fade_beats: 2
    shape: none
    depth: 1
    scale: 2
    brightness_auto: 1
    saturation: 1.35

modulators:
  kaleidoscope-pulse: {shape: envelope, to: /master/fx/kaleidoscope/zoom, attack: 60ms, release: 450ms}
  kaleidoscope-flare: {shape: envelope, to: /layer/kaleidoscope/glow, attack: 30ms, release: 400ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/kaleidoscope-pulse/depth: [0, 0.04, 0.15],
                                     /mod/kaleidoscope-flare/depth: [0, 0.6, 1.5]}}
  2: {name: Glow, value: 0.5, to: {/layer/kaleidoscope/glow: [0, 0.9, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/kaleidoscope/wobble: [0.1, 0.8, 1.5],
                                    /master/fx/kaleidoscope/sides: [3, 8, 16]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/master/fx/kaleidoscope/zoom: [0.6, 1.2, 2.5]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
