# Through a crack in one wall of pictures after another, towards daylight. No edge burns, but fog lies along it.
version: 1
look: {energy: 0.7}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.3
  background: "#1850c0"
  effects:
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {adapt: true, fly_unit: beats, fly_surge: 0.1}

layers:
  - name: rift
    playlist: pictures
    invert: true
    wrap: true
    copies: 4
    depth_ratio: 1.7
    item_step: 1
    aspect: 25
    scale: 1.6
    pad: 10
    zoom: 0.16
    radius: 0
    noise_scale: 0.8
    speed: 0.5
    rotation: -28
    orbit_y: 0.12
    orbit_step: 137.5
    inner_fade: -0.03
    outer_fade: 0
    fog_color: "#ffffff"
    fog_density: 0
    brightness: 0.55
    lift: 1
    deepen: 0.7
    saturation: 1.3
    shadow: 0.9
    shadow_width: 0.2

  - name: rift-fog
    image: plain
    depth: 2.6
    aspect: 25
    scale: 1.6
    size: 0.38
    pad: 1
    radius: 0.3
    wobble: 1.2
    noise_scale: 1.3
    speed: 3
    rotation: -28
    inner_fade: -0.5
    outer_fade: 0.15
    fog_density: 0
    clean_edge: true
    blend: screen
    inputs: {color: "#ffffff"}

modulators:
  rift-pulse: {shape: envelope, to: /layer/rift-fog/size, period: 2 beats, attack: 40ms, release: 750ms}
  rift-wind: {to: /camera/bend_x, depth: 0.2, period: 8 bars}
  rift-phrase: {to: /camera/roll, depth: 22, period: 32 bars, restart: true}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/rift-pulse/depth: [0, 0.04, 0.05]}}
  2: {name: Glow, value: 0.5, to: {/master/rays: [0, 0.12, 0.6]}}
  3: {name: Speed, value: 0.5, to: {/camera/fly: [0, 0.25, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/rift/wobble: [0.05, 0.5, 1.3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/rift/size: [0.3, 0.45, 0.8]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  framing:
    - {/camera/shift_x: -0.5, /camera/shift_y: 0.2, /master/mirror: left}
    - {/camera/shift_x: 0, /camera/shift_y: 0.55, /camera/roll: -28}
    - {/camera/shift_x: 0.55, /camera/shift_y: 0.1, /camera/roll: 110}
    - {/camera/shift_x: -0.55, /camera/shift_y: 0.5, /camera/zoom: 0.7, /camera/roll: 110, /master/mirror: top_left}
    - {/camera/shift_x: -0.55, /camera/shift_y: 0}
    - {/camera/roll: -28}
  walls:
    - {/layer/rift/noise_scale: 0.4}
    - {/layer/rift/noise_scale: 1.5}
    - {/layer/rift/rotation_step: 9}
    - {/layer/rift/rotation_step: 60}
    - {}
