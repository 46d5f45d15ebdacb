# One still picture, nearly whole, in a frame that smoulders. Its own colours light the wall behind it.
version: 1
look: {energy: 0.1}

playlists:
  pictures: {items: [../pictures/landscapes], order: shuffle}

master:
  bloom: 0.2
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {blur: 4}

layers:
  - name: hero
    playlist: pictures
    hold_beats: 32
    fade_beats: 6
    size: 0.93
    radius: 0.12
    noise_scale: 2.2
    inner_fade: -0.006
    outer_fade: 0.006
    fog_density: 0
    clean_edge: true
    drift: 0.3
    brightness_auto: 0.6
    glow_auto: 1
    glow_width: 0.004
    shadow: 0.85
    shadow_width: 0.15

  - name: hero-wall
    playlist: pictures
    hold_beats: 32
    fade_beats: 6
    shape: none
    depth: 9
    scale: 10.5
    brightness: 0.35
    brightness_auto: 1
    saturation: 1.5

modulators:
  hero-pulse: {shape: envelope, to: /layer/hero/glow, attack: 80ms, release: 500ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/hero-pulse/depth: [0, 0.9, 1.8]}}
  2: {name: Glow, value: 0.5, to: {/layer/hero/glow: [0, 0.7, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 0.6, 3]}}
  4: {name: Chaos, value: 0.5, to: {/layer/hero/wobble: [0, 0.16, 0.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/hero/scale: [0.5, 0.84, 1.15]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
