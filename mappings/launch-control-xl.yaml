# Novation Launch Control XL, mk1 and mk2, on factory template 1.
# Colours: 12 off, 13 dim red, 15 red, 28 dim green, 29 dim amber, 60 green, 63 amber.
version: 1
device: Launch Control XL
not_device: HUI
on_connect: ["F0 00 20 29 02 11 77 08 F7"]   # Selects that template, which sends on channel 9.
bindings:
  - {note: 105, channel: 9, to: /shift, mode: hold, feedback: {on: 63, off: 12}}   # Device
  - {cc: 106, channel: 9, to: /bank, step: -1, feedback: {on: 15, off: 13}}        # Left
  - {cc: 107, channel: 9, to: /bank, step: 1, range: [1, 5], feedback: {on: 15, off: 13}}   # Right

  # A strip is a layer: its fader is the opacity, the knob above it the size; the upper button selects, the lower shows.
  - {cc: [77, 78, 79, 80, 81, 82, 83, 84], channel: 9, banks: 4, when: {shift: false}, to: "/slot/#/opacity", takeover: pickup}
  - {cc: [49, 50, 51, 52, 53, 54, 55, 56], channel: 9, banks: 4, when: {shift: false}, to: "/slot/#/size", takeover: pickup}
  - {note: &upper [41, 42, 43, 44, 57, 58, 59, 60], channel: 9, banks: 4, when: {shift: false}, to: "/slot/#/select",
     feedback: {from: "/slot/#/selected", on: 63, off: 29, empty: 12}}
  - {note: &lower [73, 74, 75, 76, 89, 90, 91, 92], channel: 9, banks: 4, when: {shift: false}, to: "/slot/#/visible", mode: toggle,
     feedback: {on: 60, off: 13, empty: 12}}
  # With Shift, the lower button is the next picture, and the upper ones recall.
  - {note: *lower, channel: 9, banks: 4, when: {shift: true}, to: "/slot/#/next", feedback: {on: 60, off: 28, empty: 12}}
  - {note: *upper, channel: 9, when: {shift: true}, to: "/scene/#/recall", feedback: {from: "/scene/#/active", on: 60, off: 29, empty: 12}}

  # The top knobs shape the selected layer.
  - {cc: 13, channel: 9, to: /selected/size, takeover: pickup}
  - {cc: 14, channel: 9, to: /selected/wobble, takeover: pickup}
  - {cc: 15, channel: 9, to: /selected/noise_scale, takeover: pickup}
  - {cc: 16, channel: 9, to: /selected/fog_density, takeover: pickup}
  - {cc: 17, channel: 9, to: /selected/outer_edge, takeover: pickup}
  - {cc: 18, channel: 9, to: /selected/hue, takeover: pickup}
  - {cc: 19, channel: 9, to: /selected/speed, takeover: pickup}
  - {cc: 20, channel: 9, to: /selected/depth, takeover: pickup}
  # The middle knobs place it, colour its fog, and fly.
  - {cc: 29, channel: 9, to: /selected/radius, takeover: pickup}
  - {cc: 30, channel: 9, to: /selected/x, takeover: pickup}
  - {cc: 31, channel: 9, to: /selected/y, takeover: pickup}
  - {cc: 32, channel: 9, to: /selected/scale, takeover: pickup}
  - {cc: 33, channel: 9, to: /selected/rotation, takeover: pickup}
  - {cc: 34, channel: 9, to: /selected/fog_color/hue, takeover: pickup}
  - {cc: 35, channel: 9, to: /selected/fog_color/value, takeover: pickup}
  - {cc: 36, channel: 9, to: /camera/fly, takeover: pickup}

  - {note: 106, channel: 9, to: /master/blackout, mode: toggle, feedback: {on: 63, off: 12}}   # Mute
  - {note: 107, channel: 9, when: {shift: false}, to: /master/freeze, mode: toggle, feedback: {on: 63, off: 12}}     # Solo
  - {note: 108, channel: 9, when: {shift: false}, to: /tempo/tap, feedback: {from: /tempo/pulse, on: 63, off: 12}}   # Record Arm
  - {cc: 104, channel: 9, when: {shift: false}, to: /master/level, step: 0.1, smooth: 200ms}                         # Up
  - {cc: 105, channel: 9, to: /master/level, step: -0.1, smooth: 200ms}                        # Down

  # With Shift, the bottom knobs are the macros, and the last fader brings the cue in.
  - {cc: [49, 50, 51, 52, 53, 54, 55, 56], channel: 9, when: {shift: true}, to: "/macro/#", takeover: pickup}
  - {cc: 84, channel: 9, when: {shift: true}, to: /mix/fader, takeover: pickup}
  - {note: 107, channel: 9, when: {shift: true}, to: /cue/on, mode: toggle, feedback: {on: 63, off: 12}}          # Solo
  - {note: 108, channel: 9, when: {shift: true}, to: /mix/go, feedback: {from: /mix/busy, on: 63, off: 12}}       # Record Arm
  - {cc: 104, channel: 9, when: {shift: true}, to: /cue/controls, mode: toggle}                                   # Up

  # Bank 5 is the night page. The upper buttons have four acts, the next title, no title, the logo and stop.
  - {note: [41, 42, 43, 44], channel: 9, when: {shift: false, bank: 5}, to: /act/start, value: "#", feedback: {on: 60, off: 29, empty: 12}}
  - {note: 57, channel: 9, when: {shift: false, bank: 5}, to: /title/next, feedback: {on: 60, off: 29, empty: 12}}
  - {note: 58, channel: 9, when: {shift: false, bank: 5}, to: /title/hide, feedback: {on: 60, off: 29, empty: 12}}
  - {note: 59, channel: 9, when: {shift: false, bank: 5}, to: /logo/on, mode: toggle, feedback: {on: 60, off: 29, empty: 12}}
  - {note: 60, channel: 9, when: {shift: false, bank: 5}, to: /clip/stop, feedback: {on: 60, off: 29, empty: 12}}
  # The lower ones hold the rack's effects, and the faders bring them in. With Shift the lower ones have eight clips.
  - {note: *lower, channel: 9, when: {shift: false, bank: 5}, to: "/rack/#/hold", mode: hold, feedback: {on: 15, off: 13, empty: 12}}
  - {cc: [77, 78, 79, 80, 81, 82, 83, 84], channel: 9, when: {shift: false, bank: 5}, to: "/rack/#/mix", takeover: pickup}
  - {note: *lower, channel: 9, when: {shift: true, bank: 5}, to: /clip/launch, value: "#", feedback: {on: 60, off: 28, empty: 12}}
