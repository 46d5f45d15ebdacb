# DJ TechTools Midi Fighter Twister, with its factory settings. Channel 1 turns and sets a ring; channel 2 pushes and
# sets a colour: 1 blue, 21 cyan, 43 green, 64 yellow, 85 red. The device's own banks, on its middle side buttons,
# are pages: the first for the selected layer, the second for sixteen layers, the third for recalling looks, the
# fourth for the macros and the mix.
version: 1
device: Midi Fighter Twister
bindings:
  # Page 1. The upper eight knobs shape the selected layer.
  - {cc: 0, channel: 1, to: /selected/size, feedback: true}
  - {cc: 1, channel: 1, to: /selected/wobble, feedback: true}
  - {cc: 2, channel: 1, to: /selected/noise_scale, feedback: true}
  - {cc: 3, channel: 1, to: /selected/fog_density, feedback: true}
  - {cc: 4, channel: 1, to: /selected/outer_edge, feedback: true}
  - {cc: 5, channel: 1, to: /selected/hue, feedback: true}
  - {cc: 6, channel: 1, to: /selected/speed, feedback: true}
  - {cc: 7, channel: 1, to: /selected/depth, feedback: true}
  # The lower eight place it, colour its fog, and fly.
  - {cc: 8, channel: 1, to: /selected/radius, feedback: true}
  - {cc: 9, channel: 1, to: /selected/x, feedback: true}
  - {cc: 10, channel: 1, to: /selected/y, feedback: true}
  - {cc: 11, channel: 1, to: /selected/scale, feedback: true}
  - {cc: 12, channel: 1, to: /selected/rotation, feedback: true}
  - {cc: 13, channel: 1, to: /selected/fog_color/hue, feedback: true}
  - {cc: 14, channel: 1, to: /selected/fog_color/value, feedback: true}
  - {cc: 15, channel: 1, to: /camera/fly, feedback: true}

  # Pushing one of the upper eight selects that layer.
  - {cc: [0, 1, 2, 3, 4, 5, 6, 7], channel: 2, banks: 4, to: "/slot/#/select", feedback: {from: "/slot/#/selected", on: 64, off: 21}}
  - {cc: 8, channel: 2, to: /selected/previous, feedback: {on: 43, off: 1}}
  - {cc: 9, channel: 2, to: /selected/next, feedback: {on: 43, off: 1}}
  - {cc: 10, channel: 2, to: /bank, step: -1}
  - {cc: 11, channel: 2, to: /bank, step: 1}
  - {cc: 12, channel: 2, to: /master/blackout, mode: toggle, feedback: {on: 85, off: 1}}
  - {cc: 13, channel: 2, to: /master/freeze, mode: toggle, feedback: {on: 21, off: 1}}
  - {cc: 14, channel: 2, to: /selected/visible, mode: toggle, feedback: {on: 43, off: 85}}
  - {cc: 15, channel: 2, to: /tempo/tap, feedback: {from: /tempo/pulse, on: 64, off: 1}}

  # Page 2. A knob is a layer's opacity; pushing shows it.
  - {cc: &second [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31], channel: 1, to: "/slot/#/opacity", feedback: true}
  - {cc: *second, channel: 2, to: "/slot/#/visible", mode: toggle, feedback: {on: 43, off: 85}}

  # Page 3. The first knob is the master level.
  - {cc: 32, channel: 1, to: /master/level, feedback: true}
  - {cc: [32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47], channel: 2, to: "/scene/#/recall", feedback: {from: "/scene/#/active", on: 43, off: 64}}

  # Page 4. The upper eight knobs are the macros, and the last one brings the cue in.
  - {cc: [48, 49, 50, 51, 52, 53, 54, 55], channel: 1, to: "/macro/#", feedback: true}
  - {cc: 63, channel: 1, to: /mix/fader, feedback: true}
  - {cc: 60, channel: 2, to: /cue/on, mode: toggle, feedback: {on: 43, off: 1}}
  - {cc: 61, channel: 2, to: /cue/controls, mode: toggle, feedback: {on: 43, off: 1}}
  - {cc: 63, channel: 2, to: /mix/go, feedback: {from: /mix/busy, on: 85, off: 43}}

  # The rest of page 4: pushing one of the upper eight holds that effect of the rack, and the third row has the acts and
  # titles. Its first knob launches the clip that it is turned to.
  - {cc: [48, 49, 50, 51, 52, 53, 54, 55], channel: 2, to: "/rack/#/hold", mode: hold, feedback: {on: 85, off: 1}}
  - {cc: 56, channel: 2, to: /act/previous, feedback: {on: 43, off: 64}}
  - {cc: 57, channel: 2, to: /act/next, feedback: {on: 43, off: 64}}
  - {cc: 58, channel: 2, to: /title/next, feedback: {on: 43, off: 21}}
  - {cc: 59, channel: 2, to: /title/hide, feedback: {on: 43, off: 21}}
  - {cc: 62, channel: 2, to: /logo/on, mode: toggle, feedback: {on: 43, off: 1}}
  - {cc: 56, channel: 1, to: /clip/launch}
  # On page 3, the lower eight knobs bring the rack's effects in.
  - {cc: [40, 41, 42, 43, 44, 45, 46, 47], channel: 1, to: "/rack/#/mix", feedback: true}
