# A picture sets like the sun over a lake. The same picture, far out of focus, is the sky.
version: 1
look: {energy: 0.2}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.45
  natural: 1
  effects:
    - {name: water, shader: water, inputs: {horizon: 0.33}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, blur: 3}

layers:
  - name: lake
    playlist: pictures
    hold_beats: 32
    fade_beats: 8
    shape: circle
    y: 0.1
    aspect: 1
    size: 0.95
    pad: 1
    radius: 0
    noise_scale: 2.5
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    drift: 0.4
    lift: 1
    glow_auto: 1
    glow_width: 0.012

  - name: lake-sky
    playlist: pictures
    hold_beats: 32
    fade_beats: 8
    shape: none
    depth: 9
    scale: 10.5
    drift: 1
    brightness: 0.35
    lift: 1
    deepen: 0.7
    saturation: 1.8

modulators:
  lake-pulse: {shape: envelope, to: [/layer/lake/glow, /master/fx/water/ripple], period: 2 beats, attack: 150ms,
      release: 900ms}
  lake-phrase: {to: /layer/lake/y, depth: -0.25, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/lake-pulse/depth: [0, 0.4, 0.9]}}
  2: {name: Glow, value: 0.5, to: {/layer/lake/glow: [0, 0.9, 2.5]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 0.7, 3]}}
  4: {name: Chaos, value: 0.5, to: {/layer/lake/wobble: [0, 0.05, 0.6], /master/fx/water/ripple: [0.05, 0.45, 1.2]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/lake/scale: [0.4, 0.75, 1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.55, /camera/shift_y: 0}
    - {/camera/shift_x: -0.58, /camera/shift_y: 0.05, /camera/zoom: 0.72, /master/mirror: left}
    - {/camera/shift_x: 0.55, /camera/shift_y: 0.1, /camera/zoom: 1.05}
    - {/camera/shift_x: 0, /camera/shift_y: 0.36, /camera/zoom: 0.65, /master/fx/water/horizon: 0.5}
    - {/camera/zoom: 1.25}
  shape:
    - {}
    - {/layer/lake/shape: polygon, /layer/lake/sides: 3, /layer/lake/size: 1.2}
    - {/layer/lake/shape: box, /layer/lake/aspect: 0.7}
    - {/layer/lake/shape: polygon, /layer/lake/sides: 4, /layer/lake/size: 1.1}
