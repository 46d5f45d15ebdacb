# One large portal, two smaller ones behind it, and a dim backdrop. Scripts and stored scenes that were made for a folder
# know these layers by name. So a command to one brings the look on, and with its macros at rest it is the set `starter`.
version: 1
look: {recall_on_command: true}

master:
  background: "#07070f"
  effects: [{name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}]
camera: {parallax: 0.25}

playlists:
  photos: {items: [../pictures/landscapes], hold: 9s, fade: 2.5s}

layers:
  - name: front
    playlist: photos
    aspect: 1.5           # Pictures are cropped to this shape, never stretched.
    scale: 0.78
    size: 0.86
    radius: 0.35
    wobble: 0.4           # How torn the edge is.
    fog_color: "#07070f"

  - name: left
    playlist: photos
    item: 2               # One picture ahead of the front.
    shape: circle
    aspect: 1
    depth: 1              # Farther away, so smaller and slower to shift.
    x: -2.6
    y: 0.95
    scale: 0.85
    wobble: 0.45
    fog_color: "#ff8a4a"
    fog_density: 0.6
    time_offset: 11

  - name: right
    playlist: photos
    item: 3
    shape: circle
    aspect: 1
    depth: 1.4
    x: 3.15
    y: -1.15
    scale: 1
    wobble: 0.45
    fog_color: "#4ab8ff"
    fog_density: 0.6
    time_offset: 23

  - name: backdrop
    playlist: photos
    depth: 6
    scale: 8
    wobble: 1
    inner_fade: -0.5
    outer_fade: 0.4
    fog_density: 0
    opacity: 0.22
    speed: 0.4

modulators:
  starter-pulse: {shape: envelope, to: [/layer/front/glow, /layer/left/glow, /layer/right/glow], attack: 40ms, release: 450ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/starter-pulse/depth: [0, 0, 1.5]}}
  2: {name: Glow, value: 0.5, to: {/master/brightness: [0.4, 1, 1.2], /master/bloom: [0, 0, 0.8]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 1, 4]}}
  4: {name: Chaos, value: 0.5, to: {/layer/front/wobble: [0, 0.4, 1.2], /layer/left/wobble: [0, 0.45, 1.2],
                                    /layer/right/wobble: [0, 0.45, 1.2]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/front/scale: [0.4, 0.78, 1.2]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}

vary:
  places:
    - {/layer/front/x: -0.85, /layer/front/aspect: 1.1, /layer/left/x: 1.4, /layer/right/x: 3.3}
    - {/layer/front/y: 0.4, /layer/front/aspect: 2.2, /layer/left/y: -1.1, /layer/right/y: -1.35}
    - {/layer/front/x: 0.85, /layer/front/aspect: 1.1, /layer/right/x: -2}
  /layer/front/shape: [circle, box]
