# Along a winding hall with a polished floor. Pictures come out of the dark, and light runs down the arches on the beat.
version: 1
look: {energy: 0.45}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  haze: 0.1
  natural: 1
  effects:
    - {name: floor, shader: water, inputs: {horizon: 0.4, ripple: 0.04}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0, parallax: 0, focus: 2, blur: 0.5}

layers:
  - name: gallery
    playlist: pictures
    wrap: true
    copies: 8
    depth: 0.45
    y: 0.42
    depth_ratio: 1.4
    item_step: 1
    orbit_x: 1.55           # Half a turn from each to the next puts them left and right.
    orbit_step: 180
    aspect: 0.95
    size: 0.95
    radius: 0
    noise_scale: 2.5
    inner_fade: -0.006
    outer_fade: 0.006
    fog_density: 0
    clean_edge: true
    lift: 1
    deepen: 0.15
    glow_auto: 1
    glow_width: 0.005

  - name: gallery-arches
    image: plain
    wrap: true
    copies: 4
    depth: 0.48
    depth_ratio: 1.96
    y: 0.2
    scale: 1.9
    aspect: 1.5
    size: 0.95
    radius: 0
    wobble: 0
    invert: true
    pad: 0
    blend: add              # Black adds nothing, so only the line of light is seen.
    inputs: {color: "#000000"}
    inner_fade: -0.002
    outer_fade: 0.002
    fog_density: 0
    clean_edge: true
    glow_color: "#60c0ff"
    glow_width: 0.0015

modulators:
  gallery-pulse: {shape: envelope, to: /layer/gallery-arches/glow, period: 2 beats, attack: 30ms, release: 600ms,
      spread: 0.125}
  gallery-wind: {to: /camera/bend_x, depth: 0.5, period: 8 bars}
  gallery-phrase: {to: /layer/gallery/orbit_x, depth: 0.35, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/gallery-pulse/depth: [0, 0.9, 1.3]}}
  2: {name: Glow, value: 0.5, to: {/layer/gallery/glow: [0, 0.6, 2], /layer/gallery-arches/glow: [0, 0.7, 2]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/gallery/wobble: [0, 0, 0.5], /master/fx/floor/ripple: [0, 0.04, 0.8]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/gallery/scale: [0.4, 0.66, 1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: 0.55, /camera/zoom: 0.8, /layer/gallery/orbit_x: 1}
    - {/camera/shift_y: -0.25, /master/fx/floor/horizon: 0.27, /camera/zoom: 1.25}
    - {/camera/shift_x: -0.55, /camera/zoom: 0.8, /layer/gallery/orbit_x: 1}
    - {/master/fx/floor/mix: 0, /layer/gallery/orbit_step: 60, /layer/gallery/orbit_y: 1.1, /layer/gallery/y: 0,
       /layer/gallery/depth_ratio: 1.17, /layer/gallery/copies: 16}
    - {/camera/shift_y: 0.2, /master/fx/floor/horizon: 0.5}
  shape:
    - {/layer/gallery/aspect: 1.35}
    - {/layer/gallery/shape: circle, /layer/gallery-arches/shape: circle, /layer/gallery-arches/scale: 2.6}
    - {/layer/gallery/aspect: 0.55, /layer/gallery-arches/shape: polygon, /layer/gallery-arches/sides: 3,
       /layer/gallery-arches/scale: 3.6}
