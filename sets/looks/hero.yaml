# One still picture, whole and uncropped. Its own colours light the wall behind it, and stream from it on the beat.
version: 1
look: {energy: 0.1}

playlists:
  pictures: {items: [../pictures/landscapes], order: shuffle}

master:
  natural: 1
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
    lift: 0.5

  - name: hero-wall
    playlist: pictures
    hold_beats: 32
    fade_beats: 6
    shape: none
    depth: 9
    scale: 10.5
    brightness: 0.28
    lift: 1
    deepen: 0.7
    saturation: 1.8

modulators:
  hero-pulse: {shape: envelope, to: [/master/rays, /layer/hero-wall/brightness], period: 2 beats, attack: 120ms,
      release: 900ms}
  hero-float: {to: /layer/hero/rotation, period: 12 bars}
  hero-phrase: {to: /camera/z, depth: 0.07, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/hero-pulse/depth: [0, 0.12, 0.25]}}
  2: {name: Glow, value: 0.5, to: {/master/bloom: [0, 0.2, 0.8], /master/rays: [0, 0.1, 0.6]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 0.6, 3]}}
  4: {name: Chaos, value: 0.5, to: {/mod/hero-float/depth: [0, 0, 12], /layer/hero-wall/drift: [0, 1, 3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/hero/scale: [0.5, 0.88, 1.3]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/layer/hero/aspect: 1.3, /camera/shift_x: -0.52, /camera/shift_y: 0.15, /camera/zoom: 0.62}
    - {/layer/hero/aspect: 1.3, /camera/shift_x: -0.56, /camera/shift_y: 0, /camera/zoom: 0.54, /master/mirror: left}
    - {/layer/hero/aspect: 1.6, /camera/shift_x: 0, /camera/shift_y: 0.42, /camera/zoom: 0.56}
    - {/layer/hero/aspect: 1.3, /camera/shift_x: 0.52, /camera/shift_y: 0.1, /camera/zoom: 0.62}
    - {/layer/hero/fit: cover, /layer/hero/drift: 0.3, /camera/zoom: 1.2, /layer/hero/depth: -0.13}
  window:
    - {}
    - {/layer/hero/shape: box, /layer/hero/fit: cover, /layer/hero/size: 0.95, /layer/hero/radius: 0.05,
       /layer/hero/wobble: 0.25, /layer/hero/noise_scale: 2, /layer/hero/fog_density: 0, /layer/hero/clean_edge: true,
           /layer/hero/inner_fade: -0.01, /layer/hero/outer_fade: 0.01, /layer/hero/glow: 0.9, /layer/hero/glow_auto: 1}
