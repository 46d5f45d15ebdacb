# Akai MIDImix, with its factory settings.
version: 1
device: MIDI Mix
bindings:
  - {note: 27, to: /shift, mode: hold}   # Solo
  - {note: 25, when: {shift: false}, to: /bank, step: -1, feedback: {from: /master/blackout}}
  - {note: 26, when: {shift: false}, to: /bank, step: 1, range: [1, 5], feedback: {from: /tempo/pulse}}
  - {note: 25, when: {shift: true}, to: /master/blackout, mode: toggle, feedback: true}
  - {note: 26, when: {shift: true}, to: /tempo/tap, feedback: {from: /tempo/pulse}}

  # A strip is a layer: its fader is the opacity, the knob above it the size, Mute shows, Rec Arm selects.
  - {cc: [19, 23, 27, 31, 49, 53, 57, 61], banks: 4, when: {shift: false}, to: "/slot/#/opacity", takeover: pickup}
  - {cc: [18, 22, 26, 30, 48, 52, 56, 60], banks: 4, when: {shift: false}, to: "/slot/#/size", takeover: pickup}
  - {note: [1, 4, 7, 10, 13, 16, 19, 22], banks: 4, to: "/slot/#/visible", mode: toggle, feedback: true}
  - {note: [3, 6, 9, 12, 15, 18, 21, 24], banks: 4, when: {shift: false}, to: "/slot/#/select", feedback: {from: "/slot/#/selected"}}
  # With Solo held, Mute sends other notes: the next picture. Rec Arm then recalls.
  - {note: [2, 5, 8, 11, 14, 17, 20, 23], banks: 4, to: "/slot/#/next"}
  - {note: [3, 6, 9, 12, 15, 18, 21, 24], when: {shift: true}, to: "/scene/#/recall", feedback: {from: "/scene/#/active"}}

  # The top knobs shape the selected layer.
  - {cc: 16, to: /selected/size, takeover: pickup}
  - {cc: 20, to: /selected/wobble, takeover: pickup}
  - {cc: 24, to: /selected/noise_scale, takeover: pickup}
  - {cc: 28, to: /selected/fog_density, takeover: pickup}
  - {cc: 46, to: /selected/outer_edge, takeover: pickup}
  - {cc: 50, to: /selected/hue, takeover: pickup}
  - {cc: 54, to: /selected/speed, takeover: pickup}
  - {cc: 58, to: /selected/depth, takeover: pickup}
  # The middle knobs place it, colour its fog, and fly.
  - {cc: 17, to: /selected/radius, takeover: pickup}
  - {cc: 21, to: /selected/x, takeover: pickup}
  - {cc: 25, to: /selected/y, takeover: pickup}
  - {cc: 29, to: /selected/scale, takeover: pickup}
  - {cc: 47, to: /selected/rotation, takeover: pickup}
  - {cc: 51, to: /selected/fog_color/hue, takeover: pickup}
  - {cc: 55, to: /selected/fog_color/value, takeover: pickup}
  - {cc: 59, to: /camera/fly, takeover: pickup}

  - {cc: 62, when: {shift: false}, to: /master/level, takeover: pickup}

  # With Solo held, the faders are the macros, and the master fader brings the cue in.
  - {cc: [19, 23, 27, 31, 49, 53, 57, 61], when: {shift: true}, to: "/macro/#", takeover: pickup}
  - {cc: 62, when: {shift: true}, to: /mix/fader, takeover: pickup}
  # No button is left, so the last three bottom knobs stand in: each acts as it is turned past its middle.
  - {cc: 52, when: {shift: true}, to: /cue/on}
  - {cc: 56, when: {shift: true}, to: /cue/controls}
  - {cc: 60, when: {shift: true}, to: /mix/go}

  # Bank 5 is the night page. Rec Arm has four acts, the next title, no title, the logo and stop.
  - {note: [3, 6, 9, 12], when: {shift: false, bank: 5}, to: /act/start, value: "#", feedback: true}
  - {note: 15, when: {shift: false, bank: 5}, to: /title/next, feedback: true}
  - {note: 18, when: {shift: false, bank: 5}, to: /title/hide, feedback: true}
  - {note: 21, when: {shift: false, bank: 5}, to: /logo/on, mode: toggle, feedback: true}
  - {note: 24, when: {shift: false, bank: 5}, to: /clip/stop, feedback: true}
  # Mute holds the rack's effects, and the faders bring them in. With Solo held, Mute has eight clips.
  - {note: [1, 4, 7, 10, 13, 16, 19, 22], when: {bank: 5}, to: "/rack/#/hold", mode: hold, feedback: true}
  - {cc: [19, 23, 27, 31, 49, 53, 57, 61], when: {shift: false, bank: 5}, to: "/rack/#/mix", takeover: pickup}
  - {note: [2, 5, 8, 11, 14, 17, 20, 23], when: {bank: 5}, to: /clip/launch, value: "#"}
