# Korg nanoKONTROL2, in CC mode. For the lights, set LED Mode to External in Korg's editor.
# A list of controls is a row, and # counts along it. With `banks`, bank 2 goes on from 9.
version: 1
device: nanoKONTROL2
bindings:
  - {cc: 46, to: /shift, mode: hold, feedback: true}   # Cycle
  - {cc: 58, to: /bank, step: -1}   # Track left
  - {cc: 59, to: /bank, step: 1, range: [1, 5]}   # Track right

  # A strip is a layer: its fader is the opacity, S selects, M shows, R is the next picture.
  - {cc: [0, 1, 2, 3, 4, 5, 6, 7], banks: 4, when: {shift: false}, to: "/slot/#/opacity", takeover: pickup}
  - {cc: [32, 33, 34, 35, 36, 37, 38, 39], banks: 4, when: {shift: false}, to: "/slot/#/select", feedback: {from: "/slot/#/selected"}}
  - {cc: [32, 33, 34, 35, 36, 37, 38, 39], banks: 4, when: {shift: true}, to: "/slot/#/solo", mode: toggle, feedback: true}
  - {cc: [48, 49, 50, 51, 52, 53, 54, 55], banks: 4, to: "/slot/#/visible", mode: toggle, feedback: true}
  - {cc: [64, 65, 66, 67, 68, 69, 70, 71], banks: 4, when: {shift: false}, to: "/slot/#/next", feedback: true}
  - {cc: [64, 65, 66, 67, 68, 69, 70, 71], when: {shift: true}, to: "/scene/#/recall", feedback: {from: "/scene/#/active"}}

  # The eight knobs shape the selected layer.
  - {cc: 16, when: {shift: false}, to: /selected/size, takeover: pickup}
  - {cc: 17, when: {shift: false}, to: /selected/wobble, takeover: pickup}
  - {cc: 18, when: {shift: false}, to: /selected/noise_scale, takeover: pickup}
  - {cc: 19, when: {shift: false}, to: /selected/fog_density, takeover: pickup}
  - {cc: 20, when: {shift: false}, to: /selected/outer_edge, takeover: pickup}
  - {cc: 21, when: {shift: false}, to: /selected/hue, takeover: pickup}
  - {cc: 22, when: {shift: false}, to: /selected/speed, takeover: pickup}
  - {cc: 23, when: {shift: false}, to: /selected/depth, takeover: pickup}
  # With Shift they place it, colour its fog, and fly.
  - {cc: 16, when: {shift: true}, to: /selected/radius, takeover: pickup}
  - {cc: 17, when: {shift: true}, to: /selected/x, takeover: pickup}
  - {cc: 18, when: {shift: true}, to: /selected/y, takeover: pickup}
  - {cc: 19, when: {shift: true}, to: /selected/scale, takeover: pickup}
  - {cc: 20, when: {shift: true}, to: /selected/rotation, takeover: pickup}
  - {cc: 21, when: {shift: true}, to: /selected/fog_color/hue, takeover: pickup}
  - {cc: 22, when: {shift: true}, to: /selected/fog_color/value, takeover: pickup}
  - {cc: 23, when: {shift: true}, to: /camera/fly, takeover: pickup}

  - {cc: 42, to: /master/blackout, mode: toggle, feedback: true}   # Stop
  - {cc: 45, when: {shift: false}, to: /master/freeze, mode: toggle, feedback: true}     # Record
  - {cc: 41, when: {shift: false}, to: /tempo/tap, feedback: {from: /tempo/pulse}}       # Play
  - {cc: 60, when: {shift: false}, to: /tempo/downbeat}                                  # Marker set
  - {cc: 61, to: /scene/previous}
  - {cc: 62, to: /scene/next}
  - {cc: 43, to: /master/level, step: -0.1, smooth: 200ms}         # Rewind
  - {cc: 44, to: /master/level, step: 0.1, smooth: 200ms}          # Forward

  # With Shift, the faders are the macros. In bank 1 the last one brings the cue in instead.
  - {cc: [0, 1, 2, 3, 4, 5, 6], when: {shift: true}, to: "/macro/#", takeover: pickup}
  - {cc: 7, when: {shift: true, bank: 1}, to: /mix/fader, takeover: pickup}
  - {cc: 7, when: {shift: true, bank: 2}, to: /macro/8, takeover: pickup}
  - {cc: 45, when: {shift: true}, to: /cue/on, mode: toggle, feedback: true}      # Record
  - {cc: 60, when: {shift: true}, to: /cue/controls, mode: toggle}                # Marker set
  - {cc: 41, when: {shift: true}, to: /mix/go, feedback: {from: /mix/busy}}       # Play

  # Bank 5 is the night page. S has four acts, the next title, no title, the logo and stop. R has eight clips.
  - {cc: [32, 33, 34, 35], when: {bank: 5}, to: /act/start, value: "#", feedback: true}
  - {cc: 36, when: {bank: 5}, to: /title/next, feedback: true}
  - {cc: 37, when: {bank: 5}, to: /title/hide, feedback: true}
  - {cc: 38, when: {bank: 5}, to: /logo/on, mode: toggle, feedback: true}
  - {cc: 39, when: {bank: 5}, to: /clip/stop, feedback: true}
  - {cc: [64, 65, 66, 67, 68, 69, 70, 71], when: {shift: false, bank: 5}, to: /clip/launch, value: "#", feedback: true}
  # M holds the rack's effects, and with Shift latches them. The faders bring them in.
  - {cc: &rack [48, 49, 50, 51, 52, 53, 54, 55], when: {shift: false, bank: 5}, to: "/rack/#/hold", mode: hold, feedback: {from: "/rack/#/latch"}}
  - {cc: *rack, when: {shift: true, bank: 5}, to: "/rack/#/latch", mode: toggle, feedback: true}
  - {cc: [0, 1, 2, 3, 4, 5, 6, 7], when: {shift: false, bank: 5}, to: "/rack/#/mix", takeover: pickup}
