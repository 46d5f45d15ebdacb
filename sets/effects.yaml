# Lesson 8: effects. The three portals show one picture, each through effects of its own. The master's effects then work on
# the whole frame: R and T raise macros 1 and 2, and Shift lowers them. `portalvj list shaders` names all that there are.
version: 1

master:
  bloom: 0.25
  effects:                  # At `mix` 0 an effect costs nothing, so it can wait here for its moment.
    - {name: echo, shader: echo, mix: 0}
    - {name: glitch, shader: glitch, mix: 0}

playlists:
  views: {items: [pictures/landscapes], hold: 4 bars, fade: 1 bar, transition: ripple}

layers:
  - &portal
    name: mirrors
    playlist: views
    shape: circle
    aspect: 1
    x: -1.15
    scale: 0.56
    size: 0.95
    wobble: 0.1
    inner_fade: -0.01
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    glow: 0.6
    glow_auto: 1
    glow_width: 0.01
    # A layer's effect changes the picture, and leaves the window alone.
    effects: [{name: kaleidoscope, shader: kaleidoscope, inputs: {sides: 6}}]

  # Effects run in their order. Swap these two, and the dots are bent too.
  - {<<: *portal, name: dots, x: 0, effects: [displacement, {name: dots, shader: pixelate, inputs: {rows: 24, dots: 1}}]}
  - {<<: *portal, name: colours, x: 1.15, effects: [{name: palette, shader: palette-map}]}

# Each input of a shader has an address, so modulators, macros, scenes and controllers reach it.
modulators:
  turn: {shape: saw, to: /layer/mirrors/fx/kaleidoscope/angle, depth: 180, period: 16 bars}
  kick: {shape: envelope, to: /layer/colours/fx/palette/shift, depth: 0.1, attack: 30ms, release: 400ms}

macros:
  1: {name: Echo, to: {/master/fx/echo/mix: [0, 1]}}
  2: {name: Glitch, to: {/master/fx/glitch/mix: [0, 1]}}
