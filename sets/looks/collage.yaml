# Scraps torn from the pictures, with white paper at their edges, tumble past and cast shadows. No edge burns.
version: 1
look: {energy: 0.5}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.1
  haze: 0.22
  natural: 1
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.6, focus: 1.4, blur: 0.5}

layers:
  - name: collage
    playlist: pictures
    wrap: true
    copies: 14
    depth_ratio: 1.12
    item_step: 1
    orbit_x: 1.8
    orbit_y: 1.15
    orbit_step: 137.5
    rotation: -8
    aspect: 1.25
    size: 0.78
    radius: 0
    pad: 0.6
    noise_scale: 0.9
    speed: 0
    inner_fade: -0.004
    outer_fade: 0.004
    fog_density: 0
    clean_edge: true
    lift: 1
    deepen: 0.1
    glow: 1.6
    glow_width: 0.003
    shadow: 0.9
    shadow_width: 0.25

modulators:
  collage-tumble: {to: /layer/collage/rotation, period: 8 bars, spread: 0.382}
  collage-hop: {shape: envelope, to: /layer/collage/size, period: 2 beats, attack: 50ms, release: 500ms, spread: 0.5}
  collage-phrase: {to: /layer/collage/orbit_angle, depth: 40, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/collage-hop/depth: [0, 0.025, 0.035]}}
  2: {name: Glow, value: 0.5, to: {/layer/collage/brightness: [0.5, 1, 1.4]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/collage/wobble: [0.05, 0.3, 0.9], /mod/collage-tumble/depth: [0, 18, 60]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/collage/scale: [0.3, 0.56, 1]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/layer/collage/orbit_x: 2.3, /layer/collage/orbit_y: 0.5, /layer/collage/orbit_step: 170}
    - {/camera/shift_x: 0, /camera/shift_y: 0.62, /camera/zoom: 0.8, /layer/collage/orbit_y: 0.4}
    - {/camera/shift_x: 0.55, /camera/shift_y: 0.1, /layer/collage/orbit_x: 1}
    - {/camera/shift_x: -0.62, /camera/shift_y: 0, /camera/zoom: 0.7, /layer/collage/orbit_x: 0.9, /master/mirror: left}
    - {/camera/shift_x: -0.55, /camera/shift_y: 0, /layer/collage/orbit_x: 1, /layer/collage/orbit_step: 40}
  scraps:
    - {/layer/collage/aspect: 0.45}
    - {/layer/collage/shape: circle, /layer/collage/aspect: 1}
    - {/layer/collage/aspect: 2.2, /layer/collage/size: 0.5}
    - {/layer/collage/shape: polygon, /layer/collage/sides: 3, /layer/collage/size: 1.2, /layer/collage/aspect: 1}
