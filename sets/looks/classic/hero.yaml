# One still picture, whole and uncropped. Its own colours light the wall behind it, and stream from it on the beat.
version: 1
look: {energy: 0.1}

playlists:
  pictures: {items: [../../pictures/landscapes], order: shuffle}

master:
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {blur: 4}

layers:
  - name: hero
    playlist: pictures
    hold_beats: 32
    fade_beats: 6
    shape: none
    fit: contain
    brightness_auto: 0.5

  - name: hero-wall
    playlist: pictures
    hold_beats: 32
    fade_beats: 6
    shape: none
    depth: 9
    scale: 10.5
    brightness: 0.3
    brightness_auto: 1
    saturation: 1.5

modulators:
  hero-pulse: {shape: envelope, to: [/master/rays, /layer/hero-wall/brightness], period: 2 beats, attack: 120ms, release: 900ms}
  hero-float: {to: /layer/hero/rotation, period: 12 bars}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/hero-pulse/depth: [0, 0.12, 0.25]}}
  2: {name: Glow, value: 0.5, to: {/master/bloom: [0, 0.2, 0.8], /master/rays: [0, 0.1, 0.6]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 0.6, 3]}}
  4: {name: Chaos, value: 0.5, to: {/mod/hero-float/depth: [0, 0, 12], /layer/hero-wall/drift: [0, 1, 3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/hero/scale: [0.5, 0.88, 1.3]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
