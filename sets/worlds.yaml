# yaml-language-server: $schema=portalvj.schema.json
# Shaders alone, with no picture files: generators, effects and a transition. docs/shaders.md explains them.
# F1 to F3 recall the scenes.
version: 1

master:
  bloom: 0.25
  effects:
    - {name: echo, shader: echo, mix: 0, inputs: {seconds: 0.6}}
    - {name: split, shader: rgb-split, mix: 0, inputs: {amount: 0.015, radial: 1}}

playlists:
  places: {items: [nebula, caustics, embers, grid], hold: 4 bars, fade: 1 bar, transition: portal}

layers:
  - {name: sky, image: stars, shape: none, depth: 3, scale: 4.4, shader_size: 1080p, inputs: {density: 0.4}}
  - name: gate
    playlist: places
    shader_size: 1080p    # A generator costs by the pixel, and these are soft.
    shape: circle
    aspect: 1
    scale: 0.95
    wobble: 0.3
    outer_edge: 0.2
    glow: 1
    glow_auto: 1
    effects:
      - {name: kal, shader: kaleidoscope, mix: 0, inputs: {sides: 8}}

modulators:
  hit: {to: /master/fx/split/mix, shape: envelope, depth: 1, release: 0.25, "on": false}

scenes:
  plain: {values: {/layer/gate/fx/kal/mix: 0, /master/fx/echo/mix: 0, /mod/hit/on: false}}
  mandala: {values: {/layer/gate/fx/kal/mix: 1, /master/fx/echo/mix: 0, /mod/hit/on: true}}
  dream: {values: {/layer/gate/fx/kal/mix: 1, /master/fx/echo/mix: 1, /mod/hit/on: false}}
