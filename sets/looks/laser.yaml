# Only the outlines of the picture are left, mirrored, and light streams outwards from them.
version: 1
look: {energy: 0.9}

playlists:
  pictures: {items: [../pictures/landscapes, ../pictures/nebulae, ../pictures/textures], order: shuffle}

master:
  bloom: 0.4
  effects:
    - {name: mirror, shader: mirror}
    - {name: outlines, shader: edge-glow, inputs: {ownColor: 0.85}}
    - {name: split, shader: rgb-split, inputs: {amount: 0.02, radial: 1}}
camera: {parallax: 0}

layers:
  - name: laser
    playlist: pictures
    hold_beats: 4
    fade_beats: 0.25
    shape: none
    drift: 0.8
    brightness_auto: 1
    saturation: 1.6

modulators:
  laser-hit: {shape: envelope, to: /master/rays, attack: 10ms, release: 380ms}
  laser-kick: {shape: envelope, to: /layer/laser/zoom, attack: 40ms, release: 400ms}

macros:
  1: {name: Energy, value: 0.5, to: {/mod/laser-hit/depth: [0, 0.5, 1], /mod/laser-kick/depth: [0, 0.04, 0.15]}}
  2: {name: Glow, value: 0.5, to: {/master/fx/outlines/glow: [0.5, 1.6, 4], /master/rays: [0, 0.5, 1]}}
  3: {name: Speed, value: 0.5, to: {/master/speed: [0, 2, 6], /layer/laser/hold_beats: [16, 4, 2]}}
  4: {name: Chaos, value: 0.5, to: {/layer/laser/drift: [0, 0.8, 3]}}
  5: {name: Colour, value: 0.5, to: {/master/hue: [-180, 0, 180]}}
  6: {name: Size, value: 0.5, to: {/layer/laser/zoom: [1, 1, 3], /master/fx/outlines/picture: [0, 0.08, 0.08]}}
  7: {name: Dream, to: {/master/trails: [0, 0.6], /master/trail_zoom: [0, 0.5]}}
  8: {name: Split, to: {/master/fx/split/mix: [0, 1]}}
