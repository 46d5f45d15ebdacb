# Behringer X-Touch Mini, in MC mode, where its knobs are endless. A ring takes 32 plus the lights to fill.
version: 1
device: X-TOUCH MINI
channel: 1   # In standard mode it sends the same numbers, with other meanings, on channel 11.
on_connect: ["B0 7F 01"]   # Switches to MC mode.
bindings:
  - {note: 85, to: /shift, mode: hold, feedback: true}   # Layer B
  - {note: 84, when: {shift: false}, to: /bank, step: 1}   # Layer A
  - {note: 84, when: {shift: true}, to: /bank, step: -1}

  # A column is a layer: pushing its knob selects it, and the button under it shows it.
  - {note: [32, 33, 34, 35, 36, 37, 38, 39], banks: 4, when: {shift: false}, to: "/slot/#/select"}
  - {note: [32, 33, 34, 35, 36, 37, 38, 39], banks: 4, when: {shift: true}, to: "/slot/#/next"}
  - {note: &upper [89, 90, 40, 41, 42, 43, 44, 45], banks: 4, when: {shift: false}, to: "/slot/#/visible", mode: toggle, feedback: true}
  - {note: *upper, when: {shift: true}, to: "/scene/#/recall", feedback: {from: "/scene/#/active"}}

  # The eight knobs shape the selected layer.
  - {cc: 16, banks: 4, when: {shift: false}, to: /selected/size, encoder: sign_bit, feedback: {cc: 48, range: [33, 43]}}
  - {cc: 17, banks: 4, when: {shift: false}, to: /selected/wobble, encoder: sign_bit, feedback: {cc: 49, range: [33, 43]}}
  - {cc: 18, banks: 4, when: {shift: false}, to: /selected/noise_scale, encoder: sign_bit, feedback: {cc: 50, range: [33, 43]}}
  - {cc: 19, banks: 4, when: {shift: false}, to: /selected/fog_density, encoder: sign_bit, feedback: {cc: 51, range: [33, 43]}}
  - {cc: 20, banks: 4, when: {shift: false}, to: /selected/outer_edge, encoder: sign_bit, feedback: {cc: 52, range: [33, 43]}}
  - {cc: 21, banks: 4, when: {shift: false}, to: /selected/hue, encoder: sign_bit, feedback: {cc: 53, range: [33, 43]}}
  - {cc: 22, banks: 4, when: {shift: false}, to: /selected/speed, encoder: sign_bit, feedback: {cc: 54, range: [33, 43]}}
  - {cc: 23, banks: 4, when: {shift: false}, to: /selected/depth, encoder: sign_bit, feedback: {cc: 55, range: [33, 43]}}
  # With Shift they place it, colour its fog, and fly.
  - {cc: 16, when: {shift: true}, to: /selected/radius, encoder: sign_bit, feedback: {cc: 48, range: [33, 43]}}
  - {cc: 17, when: {shift: true}, to: /selected/x, encoder: sign_bit, feedback: {cc: 49, range: [33, 43]}}
  - {cc: 18, when: {shift: true}, to: /selected/y, encoder: sign_bit, feedback: {cc: 50, range: [33, 43]}}
  - {cc: 19, when: {shift: true}, to: /selected/scale, encoder: sign_bit, feedback: {cc: 51, range: [33, 43]}}
  - {cc: 20, when: {shift: true}, to: /selected/rotation, encoder: sign_bit, feedback: {cc: 52, range: [33, 43]}}
  - {cc: 21, when: {shift: true}, to: /selected/fog_color/hue, encoder: sign_bit, feedback: {cc: 53, range: [33, 43]}}
  - {cc: 22, when: {shift: true}, to: /selected/fog_color/value, encoder: sign_bit, feedback: {cc: 54, range: [33, 43]}}
  - {cc: 23, when: {shift: true}, to: /camera/fly, encoder: sign_bit, feedback: {cc: 55, range: [33, 43]}}

  - {pitch_bend: true, channel: 9, banks: 4, when: {shift: false}, to: /master/level, takeover: pickup, smooth: 50ms}
  - {pitch_bend: true, channel: 9, when: {shift: true}, to: /selected/opacity, takeover: pickup, smooth: 50ms}

  # The lower row, from the left.
  - {note: 87, to: /selected/invert, mode: toggle, feedback: true}
  - {note: 88, to: /selected/solo, mode: toggle, feedback: true}
  - {note: 91, to: /selected/previous, feedback: true}
  - {note: 92, when: {shift: false}, to: /selected/next, feedback: true}
  - {note: 86, when: {shift: false}, to: /autopilot/on, mode: toggle, feedback: true}
  - {note: 93, to: /master/blackout, mode: toggle, feedback: true}   # Stop
  - {note: 94, when: {shift: false}, to: /tempo/tap, feedback: {from: /tempo/pulse}}       # Play
  - {note: 95, when: {shift: false}, to: /master/freeze, mode: toggle, feedback: true}     # Record

  # With Shift, the lower row has the cue, and its fifth button turns the mix page on and off.
  - {note: 92, when: {shift: true}, to: /cue/controls, mode: toggle, feedback: true}
  - {note: 86, when: {shift: true}, to: /bank, mode: toggle, value: 5, feedback: true}
  - {note: 94, when: {shift: true}, to: /mix/go, feedback: {from: /mix/busy}}      # Play
  - {note: 95, when: {shift: true}, to: /cue/on, mode: toggle, feedback: true}     # Record

  # On the mix page the knobs are the macros, and the fader brings the cue in.
  - {cc: 16, when: {shift: false, bank: 5}, to: /macro/1, encoder: sign_bit, feedback: {cc: 48, range: [33, 43]}}
  - {cc: 17, when: {shift: false, bank: 5}, to: /macro/2, encoder: sign_bit, feedback: {cc: 49, range: [33, 43]}}
  - {cc: 18, when: {shift: false, bank: 5}, to: /macro/3, encoder: sign_bit, feedback: {cc: 50, range: [33, 43]}}
  - {cc: 19, when: {shift: false, bank: 5}, to: /macro/4, encoder: sign_bit, feedback: {cc: 51, range: [33, 43]}}
  - {cc: 20, when: {shift: false, bank: 5}, to: /macro/5, encoder: sign_bit, feedback: {cc: 52, range: [33, 43]}}
  - {cc: 21, when: {shift: false, bank: 5}, to: /macro/6, encoder: sign_bit, feedback: {cc: 53, range: [33, 43]}}
  - {cc: 22, when: {shift: false, bank: 5}, to: /macro/7, encoder: sign_bit, feedback: {cc: 54, range: [33, 43]}}
  - {cc: 23, when: {shift: false, bank: 5}, to: /macro/8, encoder: sign_bit, feedback: {cc: 55, range: [33, 43]}}
  - {pitch_bend: true, channel: 9, when: {shift: false, bank: 5}, to: /mix/fader, takeover: pickup, smooth: 50ms}

  # There the upper buttons have four acts, the next title, no title, the logo and stop.
  - {note: [89, 90, 40, 41], when: {shift: false, bank: 5}, to: /act/start, value: "#", feedback: true}
  - {note: 42, when: {shift: false, bank: 5}, to: /title/next, feedback: true}
  - {note: 43, when: {shift: false, bank: 5}, to: /title/hide, feedback: true}
  - {note: 44, when: {shift: false, bank: 5}, to: /logo/on, mode: toggle, feedback: true}
  - {note: 45, when: {shift: false, bank: 5}, to: /clip/stop, feedback: true}
  # Pushing a knob holds one of the rack's effects, and with Shift launches one of eight clips.
  - {note: &pushes [32, 33, 34, 35, 36, 37, 38, 39], when: {shift: false, bank: 5}, to: "/rack/#/hold", mode: hold}
  - {note: *pushes, when: {shift: true, bank: 5}, to: /clip/launch, value: "#"}
