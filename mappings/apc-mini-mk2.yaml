# Akai APC mini mk2, on its Control port. Channel 7 lights a pad at full brightness.
# Pad colours: 1 grey, 5 red, 9 amber, 21 green, 45 blue, 53 purple.
version: 1
device: APC mini mk2
not_device: Notes
channel: 1   # In drum mode the pads send the side buttons' notes, on channel 10.
on_connect: ["F0 47 7F 4F 62 00 01 00 F7"]   # Leaves the drum and note modes.
bindings:
  - {note: 122, to: /shift, mode: hold}

  # A column is a layer. From the bottom: opacity, select, show, solo, invert, next picture, previous picture.
  - {cc: [48, 49, 50, 51, 52, 53, 54, 55], banks: 4, when: {shift: false}, to: "/slot/#/opacity", takeover: pickup}
  - {note: [100, 101, 102, 103, 104, 105, 106, 107], banks: 4, to: "/slot/#/select", feedback: {from: "/slot/#/selected", on: 1}}
  - {note: [0, 1, 2, 3, 4, 5, 6, 7], banks: 4, to: "/slot/#/visible", mode: toggle, feedback: {channel: 7, on: 21, off: 5}}
  - {note: [8, 9, 10, 11, 12, 13, 14, 15], banks: 4, to: "/slot/#/solo", mode: toggle, feedback: {channel: 7, on: 9}}
  - {note: [16, 17, 18, 19, 20, 21, 22, 23], banks: 4, to: "/slot/#/invert", mode: toggle, feedback: {channel: 7, on: 5}}
  - {note: [24, 25, 26, 27, 28, 29, 30, 31], banks: 4, to: "/slot/#/next", feedback: {channel: 7, on: 21, off: 1}}
  - {note: [32, 33, 34, 35, 36, 37, 38, 39], banks: 4, to: "/slot/#/previous", feedback: {channel: 7, on: 21}}

  # The sixth row: four banks, the mix page, then tempo.
  - {note: [40, 41, 42, 43], to: /bank, value: "#", feedback: {channel: 7, on: 21, off: 1}}
  - {note: 44, to: /bank, value: 5, feedback: {channel: 7, on: 21, off: 5}}
  - {note: 45, to: /tempo/half, feedback: {channel: 7, on: 21}}
  - {note: 46, to: /tempo/double, feedback: {channel: 7, on: 21}}
  - {note: 47, to: /tempo/downbeat, feedback: {channel: 7, on: 21, off: 5}}

  # The top two rows are sixteen scenes; with Shift they store.
  - {note: [56, 57, 58, 59, 60, 61, 62, 63, 48, 49, 50, 51, 52, 53, 54, 55], when: {shift: false}, to: "/scene/#/recall", feedback: {from: "/scene/#/active", channel: 7, on: 21, off: 9}}
  - {note: [56, 57, 58, 59, 60, 61, 62, 63, 48, 49, 50, 51, 52, 53, 54, 55], when: {shift: true}, to: /scene/store, value: "#", feedback: {from: "/scene/#/active", channel: 7, on: 5, off: 5}}

  # With Shift, the faders shape the selected layer.
  - {cc: 48, when: {shift: true}, to: /selected/size, takeover: pickup}
  - {cc: 49, when: {shift: true}, to: /selected/wobble, takeover: pickup}
  - {cc: 50, when: {shift: true}, to: /selected/noise_scale, takeover: pickup}
  - {cc: 51, when: {shift: true}, to: /selected/fog_density, takeover: pickup}
  - {cc: 52, when: {shift: true}, to: /selected/outer_edge, takeover: pickup}
  - {cc: 53, when: {shift: true}, to: /selected/hue, takeover: pickup}
  - {cc: 54, when: {shift: true}, to: /selected/speed, takeover: pickup}
  - {cc: 55, when: {shift: true}, to: /selected/depth, takeover: pickup}

  # The right-hand column, from the top.
  - {note: 112, to: /master/blackout, mode: toggle, feedback: {on: 2}}
  - {note: 113, to: /master/freeze, mode: toggle, feedback: {on: 2}}
  - {note: 114, to: /autopilot/on, mode: toggle, feedback: {on: 1}}
  - {note: 115, to: /cue/on, mode: toggle, feedback: {on: 1}}
  - {note: 116, to: /cue/controls, mode: toggle, feedback: {on: 1}}
  - {note: 117, to: /mix/go, feedback: {from: /mix/busy, on: 1}}
  - {note: 119, to: /tempo/tap, feedback: {from: /tempo/pulse, on: 1}}
  - {cc: 56, banks: 4, when: {shift: false}, to: /master/level, takeover: pickup}
  - {cc: 56, when: {shift: true}, to: /camera/fly, takeover: pickup}

  # On the mix page the faders are the macros, and the last one brings the cue in.
  - {cc: [48, 49, 50, 51, 52, 53, 54, 55], when: {shift: false, bank: 5}, to: "/macro/#", takeover: pickup}
  - {cc: 56, when: {shift: false, bank: 5}, to: /mix/fader, takeover: pickup}

  # The mix page's pads, from the fifth row down: acts, titles and 24 clips, which Shift shows full screen.
  - {note: [32, 33, 34, 35, 36, 37], when: {bank: 5}, to: /act/start, value: "#", feedback: {channel: 7, on: 21, off: 45}}
  - {note: 38, when: {bank: 5}, to: /logo/on, mode: toggle, feedback: {channel: 7, on: 21, off: 5}}
  - {note: 39, when: {bank: 5}, to: /clip/stop, feedback: {channel: 7, on: 21, off: 5}}
  - {note: [24, 25, 26, 27, 28, 29, 30], when: {bank: 5}, to: /title/show, value: "#", feedback: {channel: 7, on: 21, off: 53}}
  - {note: 31, when: {bank: 5}, to: /title/hide, feedback: {channel: 7, on: 21, off: 5}}
  - {note: &clips [16, 17, 18, 19, 20, 21, 22, 23, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7],
     when: {shift: false, bank: 5}, to: /clip/launch, value: "#", feedback: {channel: 7, on: 21, off: 1}}
  - {note: *clips, when: {shift: true, bank: 5}, to: /clip/full, value: "#", feedback: {channel: 7, on: 5, off: 1}}
  # Its round buttons hold the rack's effects, and with Shift latch them.
  - {note: &rack [100, 101, 102, 103, 104, 105, 106, 107], when: {shift: false, bank: 5}, to: "/rack/#/hold", mode: hold, feedback: {from: "/rack/#/latch", on: 1}}
  - {note: *rack, when: {shift: true, bank: 5}, to: "/rack/#/latch", mode: toggle, feedback: {on: 1}}
